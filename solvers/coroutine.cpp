// A generator. The recursion runs on a stack of its own and yields each move to a plain loop, so
// a move costs two switches of stack.
#include <boost/coroutine2/coroutine.hpp>

#include "solvers/core/coroutine_stack.hpp"
#include "solvers/recursion.hpp"

namespace hanoi {
namespace {

using Generator = boost::coroutines2::coroutine<Move>;

struct Channel {
  Generator::push_type& yield;
  Output out;  // for the probe only
};

// One word, so that the compiler can turn the recursion's second call into a loop. After a switch
// of stacks the processor mispredicts every return, so returns are expensive here.
struct Yielder {
  const Channel* channel;

  void move(int disk, Peg from, Peg to) const { channel->yield(Move(disk, from, to)); }
  [[nodiscard]] Probe& probe() const { return channel->out.probe(); }
};

}  // namespace

Output coroutine(const Puzzle& puzzle, Output out) {
  // NOLINTNEXTLINE(misc-const-correctness): reading it resumes it
  Generator::pull_type moves(CoroutineStack{out.stacks()}, [=](Generator::push_type& yield) {
    const Channel channel{yield, out};
    towers(puzzle.disks, puzzle.from, puzzle.to, spare_peg(puzzle), Yielder{&channel});
  });
  for (const Move move : moves) out.put(move);
  return out;
}

}  // namespace hanoi
