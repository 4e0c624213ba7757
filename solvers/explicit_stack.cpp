// The recursion's work, done by a loop over a stack of its own.
//
// A frame is a tower whose top part is on its way to the spare peg. Popping it moves its largest
// disk, and the top part then becomes the current tower. Nothing is left to do after that second
// half, so it needs no frame.
#include <vector>

#include "solvers/core/output.hpp"

namespace hanoi {
namespace {

struct Frame {
  int disks;
  Peg from;
  Peg to;
  Peg spare;
};

}  // namespace

Output explicit_stack(const Puzzle& puzzle, Output out) {
  PROBE_CALL(out);
  std::vector<Frame> stack(static_cast<std::size_t>(puzzle.disks));  // a frame for each disk
  Frame* const bottom = stack.data();
  Frame* top = bottom;

  // The current tower. Frames are copied a field at a time, which is much faster at -O0.
  int disks = puzzle.disks;
  Peg from = puzzle.from;
  Peg to = puzzle.to;
  Peg spare = spare_peg(puzzle);
  while (true) {
    for (; disks > 1; --disks, ++top) {
      PROBE_PUSH(out);
      top->disks = disks;
      top->from = from;
      top->to = to;
      top->spare = spare;
      to = top->spare;
      spare = top->to;
    }
    out.move(1, from, to);
    if (top == bottom) return out;

    PROBE_POP(out);
    --top;
    out.move(top->disks, top->from, top->to);
    disks = top->disks - 1;
    from = top->spare;
    to = top->to;
    spare = top->from;
  }
}

}  // namespace hanoi
