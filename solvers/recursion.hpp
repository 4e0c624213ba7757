// The recursion, written once for every solver that uses it.
//
// To move a tower, move all but its largest disk to the spare peg, move the largest disk, and move
// the rest back on top of it. One disk is the base case, so n disks take 2^n - 1 calls, and at most
// n of them are open at once.
#pragma once

#include "solvers/core/output.hpp"

namespace hanoi {

// `out` takes the moves. Each call returns it, so that the next move follows the last.
// `static` gives each solver's file a copy of its own, compiled with that file's flags.
template <class Out>
static Out towers(int disks, Peg from, Peg to, Peg spare, Out out) {
  PROBE_CALL(out);
  if (disks == 1) {
    out.move(1, from, to);
    return out;
  }
  out = towers(disks - 1, from, spare, to, out);
  out.move(disks, from, to);
  return towers(disks - 1, spare, to, from, out);
}

}  // namespace hanoi
