// The recursion, tuned by hand as gray_code.cpp tunes the loop.
//
// Nearly all calls of the plain recursion are for very small towers. Here the 15 moves of a
// four-disk tower are written out as the base case, which leaves one call for every eight moves.
#include "solvers/recursion.hpp"

namespace hanoi {
namespace {

Output move_tower(int disks, Peg from, Peg to, Peg spare, Output out) {
  PROBE_CALL(out);
  if (disks > 4) {
    out = move_tower(disks - 1, from, spare, to, out);
    out.move(disks, from, to);
    return move_tower(disks - 1, spare, to, from, out);
  }
  out.move(1, from, spare);
  out.move(2, from, to);
  out.move(1, spare, to);
  out.move(3, from, spare);
  out.move(1, to, from);
  out.move(2, to, spare);
  out.move(1, from, spare);
  out.move(4, from, to);
  out.move(1, spare, to);
  out.move(2, spare, from);
  out.move(1, to, from);
  out.move(3, spare, to);
  out.move(1, from, spare);
  out.move(2, from, to);
  out.move(1, spare, to);
  return out;
}

}  // namespace

Output recursive_unrolled(const Puzzle& puzzle, Output out) {
  const Peg spare = spare_peg(puzzle);
  // A tower that is smaller than the base case takes the plain recursion.
  return puzzle.disks < 4 ? towers(puzzle.disks, puzzle.from, puzzle.to, spare, out)
                          : move_tower(puzzle.disks, puzzle.from, puzzle.to, spare, out);
}

}  // namespace hanoi
