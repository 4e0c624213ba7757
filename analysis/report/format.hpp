// Numbers and names as people read them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "analysis/records/records.hpp"
#include "analysis/statistics/estimate.hpp"

namespace hanoi {

struct TimeUnit {
  std::string_view name;
  double seconds = 1;
};

// Returns the largest unit, from ns to years, that `seconds` has at least one of.
TimeUnit select_time_unit(double seconds);

// "0.0263", "1.50", "584", "21,300"
std::string format_number(double value, int significant_digits = 3);
// "1.48–1.53"
std::string format_interval(const Estimate& estimate);
// "1.50 ms"
std::string format_duration(double seconds);
// "1,073,741,823"
std::string format_integer(std::uint64_t value);
// "1 disk", "3 disks"
std::string format_count(std::uint64_t count, std::string_view noun);
inline std::string format_disks(int disk_count) {
  return format_count(static_cast<std::uint64_t>(disk_count), "disk");
}
// Formats ascending sizes in the syntax of --n: "1..30", "2..30:2", "5,10..12".
std::string format_sizes(std::span<const int> sizes);
// "C++", "Python"
std::string format_language(Language language);
// "towers(3, A, C, B)"
std::string format_call(const TraceStep& step);
// A sentence that names the solver, the size and the cause.
std::string format_failure(const FailureRecord& failure);

}  // namespace hanoi
