// The textbook's loop, built with the solvers' flags and writing to their buffer.
#include "solvers/core/output.hpp"

namespace hanoi {

Output textbook_formula(const Puzzle& puzzle, Output out) {
  const std::uint64_t last = move_count(puzzle.disks);
  for (std::uint64_t k = 1; k <= last; ++k) {
    out.move(__builtin_ctzll(k) + 1, static_cast<Peg>((k & (k - 1)) % 3),
             static_cast<Peg>(((k | (k - 1)) + 1) % 3));
  }
  return out;
}

}  // namespace hanoi
