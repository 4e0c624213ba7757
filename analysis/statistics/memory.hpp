// How a solver's depth and memory grow with n.
#pragma once

#include <optional>
#include <vector>

#include "analysis/records/records.hpp"

namespace hanoi {

enum class Complexity { constant, linear, exponential };
template <>
inline constexpr auto enum_names<Complexity> = list_names("Θ(1)", "Θ(n)", "Θ(2ⁿ)");

struct MemorySummary {
  std::vector<ProfileRecord> profile;     // of the requested sizes, ascending
  std::optional<ProfileRecord> complete;  // the largest solve that ran to its end
  std::optional<double> stack_bytes_per_disk;
  std::optional<double> heap_bytes_per_disk;  // none for a heap that doubles
  std::optional<Complexity> complexity;       // of stack plus heap
  std::optional<double> overflow_size;        // at which the stack would exceed its limit
  std::optional<int> max_size_in_memory;      // for a heap that doubles
};

MemorySummary analyze_memory(const RunRecords& run, const SolverInfo& solver);

}  // namespace hanoi
