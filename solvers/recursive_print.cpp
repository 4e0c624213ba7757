// The classroom program: the recursion prints each move as it finds it. std::endl flushes the
// stream, so every move costs a system call.
#include <ostream>

#include "solvers/recursion.hpp"

namespace hanoi {
namespace {

struct Printer {
  Output out;

  void move(int disk, Peg from, Peg to) const {
    out.text() << "Move disk " << disk << " from rod " << letter(from) << " to rod " << letter(to)
               << std::endl;
  }
  [[nodiscard]] Probe& probe() const { return out.probe(); }
};

}  // namespace

Output recursive_print(const Puzzle& puzzle, Output out) {
  towers(puzzle.disks, puzzle.from, puzzle.to, spare_peg(puzzle), Printer{out});
  return out;
}

}  // namespace hanoi
