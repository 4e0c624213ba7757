// Runs any solver for its moves, and verifies them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "solvers/core/solver.hpp"

namespace hanoi {

// Thrown by a sink to stop a solve early. It is not a std::exception, because it is not an error.
struct StopSolve {};

inline constexpr std::uint64_t all_moves = ~std::uint64_t{0};

using MoveCallback = std::function<void(std::span<const Move>)>;

// Passes on the first `move_limit` moves, and then throws StopSolve.
class LimitedSink final : public MoveSink {
 public:
  LimitedSink(std::uint64_t move_limit, MoveCallback on_moves)
      : remaining_count_(move_limit), on_moves_(std::move(on_moves)) {}

  void consume(std::span<const Move> moves) override {
    if (moves.size() > remaining_count_) moves = moves.first(remaining_count_);
    on_moves_(moves);
    count_moves(moves.size());
  }

  void count_moves(std::uint64_t count) {
    remaining_count_ -= count;
    if (remaining_count_ == 0) throw StopSolve{};
  }

 private:
  std::uint64_t remaining_count_;
  MoveCallback on_moves_;
};

// Gives `on_moves` the first `limit` moves of the timed build, a batch at a time, and then stops
// the solve. A printing solver's moves are read back from its text.
void generate_moves(const Solver& solver, const Puzzle& puzzle, std::uint64_t limit,
                    const MoveCallback& on_moves);

// Returns the first error in the moves of `solver`, if any. With a `limit` below the length of the
// solution, only that many moves are verified.
std::optional<std::string> find_solver_error(const Solver& solver, const Puzzle& puzzle,
                                             std::uint64_t limit = all_moves);

// Formats the error for a solve of `disk_count` disks that made `count` moves.
std::string format_wrong_count(std::uint64_t count, int disk_count);

}  // namespace hanoi
