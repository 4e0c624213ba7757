// The recursion as a C++23 generator. Each call is a coroutine whose frame is on the heap, and
// elements_of passes a nested call's moves straight to the loop that consumes them.
#include <version>

#ifdef __cpp_lib_generator
#include <generator>

#include "solvers/core/output.hpp"

namespace hanoi {
namespace {

std::generator<Move> generate_moves(int disks, Peg from, Peg to, Peg spare,
                                    [[maybe_unused]] Output out) {
  PROBE_CALL(out);
  if (disks > 1) co_yield std::ranges::elements_of(generate_moves(disks - 1, from, spare, to, out));
  co_yield Move(disks, from, to);
  if (disks > 1) co_yield std::ranges::elements_of(generate_moves(disks - 1, spare, to, from, out));
}

}  // namespace

Output std_generator(const Puzzle& puzzle, Output out) {
  for (const Move move :
       generate_moves(puzzle.disks, puzzle.from, puzzle.to, spare_peg(puzzle), out)) {
    out.put(move);
  }
  return out;
}

}  // namespace hanoi
#endif
