#include "solvers/core/output.hpp"

namespace hanoi {
namespace {

void move_tower(int n, Peg from, Peg to, Peg spare, Output& out) {
  PROBE_CALL(out);  // optional: counts this function's calls and depth
  if (n == 0) return;
  move_tower(n - 1, from, spare, to, out);
  out.move(n, from, to);
  move_tower(n - 1, spare, to, from, out);
}

}  // namespace

Output my_recursion(const Puzzle& puzzle, Output out) {
  move_tower(puzzle.disks, puzzle.from, puzzle.to, spare_peg(puzzle), out);
  return out;
}

}  // namespace hanoi
