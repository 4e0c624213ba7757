// The same recursion again. The build compiles this file with inlining and tail calls off, so
// every call in the source is a real call in the machine code.
#include "solvers/recursion.hpp"

namespace hanoi {

Output recursive_noinline(const Puzzle& puzzle, Output out) {
  return towers(puzzle.disks, puzzle.from, puzzle.to, spare_peg(puzzle), out);
}

}  // namespace hanoi
