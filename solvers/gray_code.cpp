// A loop that works each move out from its number k = 1, 2, 3, ... It needs no stack.
//
// Which disk? Count the zeros at the end of k in binary, and add one. That is the bit which changes
// at step k of the Gray code: 1, 2, 1, 3, 1, 2, 1, 4, ... So every odd k moves disk 1.
//
// Which pegs? The moves take the three pairs of pegs in turn. Odd disks travel one way round the
// pegs and even disks the other, which gives the direction.
//
// Odd and even k, and three pairs, repeat after six moves. The loop makes those six.
#include <cstdint>

#include "solvers/core/output.hpp"

namespace hanoi {
namespace {

// A pair of pegs, as disk 1's move between them and its reverse. It is a plain array, and the
// function is inlined by force, so that the loop makes no call even at -O0.
using Pair = Move[2];  // NOLINT(modernize-avoid-c-arrays)

[[gnu::always_inline]] inline void put_even_move(std::uint64_t k, const Pair& pair, Output& out) {
  const int zeros = __builtin_ctzll(k);
  out.put(pair[zeros & 1], zeros);  // the same pegs, for a disk that is `zeros` sizes larger
}

}  // namespace

Output gray_code(const Puzzle& puzzle, Output out) {
  PROBE_CALL(out);
  // Disk 1 goes round a, b, c. In an odd tower it goes to the target first.
  const Peg a = puzzle.from;
  const Peg b = puzzle.disks % 2 == 1 ? puzzle.to : third_peg(a, puzzle.to);
  const Peg c = third_peg(a, b);
  const Pair ab{{1, a, b}, {1, b, a}};
  const Pair ca{{1, c, a}, {1, a, c}};
  const Pair bc{{1, b, c}, {1, c, b}};

  // The last move is the first or the third of its six.
  const std::uint64_t last = move_count(puzzle.disks);
  for (std::uint64_t k = 0;; k += 6) {
    out.put(ab[0]);
    if (k + 1 == last) return out;
    put_even_move(k + 2, ca, out);
    out.put(bc[0]);
    if (k + 3 == last) return out;
    put_even_move(k + 4, ab, out);
    out.put(ca[0]);
    put_even_move(k + 6, bc, out);
  }
}

}  // namespace hanoi
