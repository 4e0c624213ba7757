// A generator that does nothing but yield, built with the solvers' flags and writing to their
// buffer.
#include <boost/coroutine2/coroutine.hpp>

#include "solvers/core/output.hpp"

namespace hanoi {

Output bare_coroutine(const Puzzle& puzzle, Output out) {
  using Generator = boost::coroutines2::coroutine<Move>;
  // NOLINTNEXTLINE(misc-const-correctness): reading it resumes it
  Generator::pull_type moves([count = move_count(puzzle.disks)](Generator::push_type& yield) {
    for (std::uint64_t k = 0; k < count; ++k) yield(Move(1, Peg::A, Peg::C));
  });
  for (const Move move : moves) out.put(move);
  return out;
}

}  // namespace hanoi
