// The textbook's Gray-code loop: each move from its number k alone, with two remainders.
//
// Move k takes the disk that the trailing zeros of k give. It goes from peg (k & (k - 1)) % 3 to
// the peg ((k | (k - 1)) + 1) % 3. That carries an odd tower from peg 0 to peg 2, and an even one
// to peg 1.
#include <cstdint>

#include "solvers/core/output.hpp"

namespace hanoi {

Output bit_formula(const Puzzle& puzzle, Output out) {
  PROBE_CALL(out);
  const bool is_odd = puzzle.disks % 2 == 1;
  const Peg spare = spare_peg(puzzle);
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): std::array would add calls at -O0
  const Peg pegs[] = {puzzle.from, is_odd ? spare : puzzle.to, is_odd ? puzzle.to : spare};
  const std::uint64_t last = move_count(puzzle.disks);
  for (std::uint64_t k = 1; k - 1 < last; ++k) {
    out.move(__builtin_ctzll(k) + 1, pegs[(k & (k - 1)) % 3], pegs[((k | (k - 1)) + 1) % 3]);
  }
  return out;
}

}  // namespace hanoi
