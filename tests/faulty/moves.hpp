// Right moves, for solvers whose interest lies elsewhere. `static` gives each build its own copy.
#pragma once

#include "solvers/core/nth_move.hpp"
#include "solvers/core/output.hpp"

namespace hanoi {

static inline Output put_first_moves(const Puzzle& puzzle, std::uint64_t count, Output out) {
  for (std::uint64_t k = 0; k < count; ++k) out.put(nth_move(puzzle, k + 1));
  return out;
}

static inline Output all_moves(const Puzzle& puzzle, Output out) {
  return put_first_moves(puzzle, move_count(puzzle.disks), out);
}

}  // namespace hanoi
