// The verdict on a text of moves.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace hanoi {

enum class VerificationStatus {
  right,
  legal,  // a shortest solution, but between other pegs than expected
  wrong,
  cannot_tell,
};

// How many solutions there are of each size.
using SolutionCounts = std::map<int, std::uint64_t>;
std::uint64_t count_solutions(const SolutionCounts& solved);

struct VerificationResult {
  VerificationStatus status = VerificationStatus::cannot_tell;
  std::string reason{};    // without a capital or a full stop
  std::string location{};  // "line 3 ('A -> C')", if one line is at fault
  SolutionCounts solved{};
  std::string route{};   // of the solutions: "from A to C"
  std::string remark{};  // on a route that is only legal: what was expected, and how to accept it
  bool has_ordered_pegs = true;  // otherwise the expected pegs could not be applied

  [[nodiscard]] bool is_solution() const {
    return status == VerificationStatus::right || status == VerificationStatus::legal;
  }
};

struct Line {
  std::uint64_t number = 0;
  std::string_view text;
};

// "line 3 ('A -> C')"
std::string format_line(const Line& line);

// "Right: ...", "Wrong at line ...", "Legal: ..." or "Cannot tell: ...", on one line.
std::string format_verdict(const VerificationResult& result);

// "3 disks", "3 and 4 disks", "1 to 5 disks"
std::string format_solved_sizes(const SolutionCounts& solved);

// Sets the status and the reason from `solved`, `route` and `remark`.
VerificationResult describe_solutions(VerificationResult result);

// Makes `result` wrong if it has solutions, but none for `disk_count`.
VerificationResult require_size(VerificationResult result, int disk_count);

}  // namespace hanoi
