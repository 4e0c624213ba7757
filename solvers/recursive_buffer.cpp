// The recursion into the move buffer, optimized as the compiler sees fit. It may turn the second
// call into a loop and inline the first.
#include "solvers/recursion.hpp"

namespace hanoi {

Output recursive_buffer(const Puzzle& puzzle, Output out) {
  return towers(puzzle.disks, puzzle.from, puzzle.to, spare_peg(puzzle), out);
}

}  // namespace hanoi
