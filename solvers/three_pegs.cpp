// The loop that most students write: keep the three pegs as stacks, and apply the rules.
//
// Between any two pegs only one move is legal: the smaller top disk goes onto the other peg. The
// shortest solution makes that move for the three pairs of pegs in turn. In an odd tower the first
// pair is the source and the target, and in an even one the source and the spare.
#include <array>
#include <cstdint>
#include <stack>
#include <utility>

#include "solvers/core/output.hpp"

namespace hanoi {

Output three_pegs(const Puzzle& puzzle, Output out) {
  PROBE_CALL(out);
  std::array<std::stack<int>, 3> pegs;
  for (int disk = puzzle.disks; disk >= 1; --disk) pegs[index_of(puzzle.from)].push(disk);

  const Peg a = puzzle.from;
  const Peg b = puzzle.disks % 2 == 1 ? puzzle.to : spare_peg(puzzle);
  const Peg c = third_peg(a, b);
  const std::array<std::pair<Peg, Peg>, 3> pairs{{{a, b}, {a, c}, {b, c}}};

  const std::uint64_t moves = move_count(puzzle.disks);
  for (std::uint64_t k = 0; k < moves; ++k) {
    auto [from, to] = pairs[k % 3];
    const std::stack<int>& first = pegs[index_of(from)];
    const std::stack<int>& second = pegs[index_of(to)];
    if (first.empty() || (!second.empty() && second.top() < first.top())) std::swap(from, to);

    const int disk = pegs[index_of(from)].top();
    pegs[index_of(from)].pop();
    pegs[index_of(to)].push(disk);
    out.move(disk, from, to);
  }
  return out;
}

}  // namespace hanoi
