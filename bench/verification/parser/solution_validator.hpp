// Validates the moves of one format. The tracker decides, at any size. The rule checker applies
// the same moves at the expected size, and gives the diagnostic.
#pragma once

#include <cstdint>
#include <optional>

#include "bench/verification/parser/move_format.hpp"
#include "bench/verification/parser/solution_tracker.hpp"
#include "bench/verification/parser/verification_result.hpp"

namespace hanoi {

// In a truncated text, an unfinished solution is not an error.
enum class TextEnding { complete, truncated };

class SolutionValidator {
 public:
  SolutionValidator(const Puzzle& expected, const MoveFormat& format);

  void add_move(ParsedMove move, const Line& line);
  VerificationResult finish(TextEnding ending);

  [[nodiscard]] bool has_error() const { return error_.has_value(); }
  [[nodiscard]] bool is_following() const { return is_following_; }
  [[nodiscard]] const SolutionTracker& get_tracker() const { return tracker_; }

 private:
  [[nodiscard]] bool is_number_of(int number, std::uint64_t move_number) const;
  bool follow_move(const ParsedMove& move);
  bool record_solution();
  void check_rules(ParsedMove move, const Line& line);
  void restart_checker(Peg start);
  [[nodiscard]] VerificationResult create_error(const std::string& reason,
                                                std::string location) const;
  [[nodiscard]] VerificationResult diagnose_error() const;

  Puzzle expected_;
  PegNames pegs_;
  std::optional<DiskNumbering> numbering_;
  SolutionTracker tracker_;
  bool is_following_ = true;
  bool has_all_disks_ = true;
  std::optional<int> smallest_number_;  // in this solution, if the largest disk comes first
  VerificationResult result_;
  std::uint64_t solution_count_ = 0;
  int previous_size_ = 0;
  std::uint64_t single_move_count_ =
      0;                     // of solutions of one disk in a row, where more are expected
  bool has_prefix_ = false;  // a solution that is also the beginning of the expected one
  std::uint64_t last_line_number_ = 0;
  std::optional<VerificationResult> error_;

  std::optional<RuleChecker> checker_;
  std::uint64_t checked_solution_ = 0;
  std::optional<VerificationResult> violation_;  // counts only if the tracker also fails
};

}  // namespace hanoi
