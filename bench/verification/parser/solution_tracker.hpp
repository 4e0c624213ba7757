// Follows moves along the shortest solution, which is unique but for the names of the pegs.
//
// The solution for n disks begins with one for n - 1, so its size need not be known. After
// 2^n - 1 moves it is complete, and a move from its first peg may begin another.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "bench/verification/parser/move_format.hpp"
#include "solvers/core/nth_move.hpp"

namespace hanoi {

class SolutionTracker {
 public:
  // Returns whether `move` continues the solution or begins another. If not, the tracker is of no
  // further use. `is_next_disk` says whether its disk is that of the next move, if that is known.
  bool add_move(const ParsedMove& move, std::optional<bool> is_next_disk = std::nullopt);

  // Ends the current solution, and returns whether it is complete.
  bool close_solution();
  // Returns the solution that has ended since the last call.
  std::optional<Puzzle> take_solved() { return std::exchange(solved_, std::nullopt); }

  [[nodiscard]] std::uint64_t get_move_count() const { return move_count_; }
  [[nodiscard]] bool is_complete() const { return (move_count_ & (move_count_ + 1)) == 0; }
  [[nodiscard]] Peg get_start() const { return first_move_.from; }
  [[nodiscard]] Move get_move(std::uint64_t number) const { return nth_move(first_move_, number); }
  [[nodiscard]] bool is_next(const ParsedMove& move) const {
    const Move next = get_move(move_count_ + 1);
    return move_count_ > 0 && move.from == next.from() && move.to == next.to();
  }

 private:
  void end_solution(std::uint64_t count);

  Puzzle first_move_{1};  // any tower of odd size between these pegs begins in the same way
  std::uint64_t move_count_ = 0;
  bool was_numbered_ = false;
  std::optional<Puzzle> solved_;
};

// Returns how many of `moves` a copy of `tracker` accepts, from the first on.
std::size_t count_accepted(SolutionTracker tracker, std::span<const ParsedMove> moves);

}  // namespace hanoi
