// The textbook's way to remove a recursion: keep what is left to do on a std::stack.
//
// Moving a tower is three tasks: move its top part to the spare peg, move its largest disk, and
// move the top part back onto that. They are pushed in reverse, so that the first is popped first.
#include <stack>

#include "solvers/core/output.hpp"

namespace hanoi {
namespace {

struct Task {
  int disks;
  Peg from;
  Peg to;
  Peg spare;
  bool largest_only;
};

}  // namespace

Output std_stack(const Puzzle& puzzle, Output out) {
  PROBE_CALL(out);
  std::stack<Task> tasks;
  tasks.push({puzzle.disks, puzzle.from, puzzle.to, spare_peg(puzzle), false});
  PROBE_PUSH(out);
  while (!tasks.empty()) {
    const Task task = tasks.top();
    tasks.pop();
    PROBE_POP(out);
    if (task.largest_only || task.disks == 1) {
      out.move(task.disks, task.from, task.to);
    } else {
      tasks.push({task.disks - 1, task.spare, task.to, task.from, false});
      PROBE_PUSH(out);
      tasks.push({task.disks, task.from, task.to, task.spare, true});
      PROBE_PUSH(out);
      tasks.push({task.disks - 1, task.from, task.spare, task.to, false});
      PROBE_PUSH(out);
    }
  }
  return out;
}

}  // namespace hanoi
