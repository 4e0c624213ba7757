// Any move of the shortest solution, from its number alone.
//
// Number the moves from 1, and let b be the lowest set bit of a move's number k. The move takes
// disk log2(b) + 1 from index (k - b) mod 3 to index (k + b) mod 3. Index 0 is where the tower
// starts; it ends on index 2 when the number of disks is odd, and on index 1 when it is even.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "solvers/core/puzzle.hpp"

namespace hanoi {

// The move of `disk` whose number leaves `remainder` when divided by 3.
constexpr Move move_of_disk(const Puzzle& puzzle, int disk, unsigned remainder) {
  const std::array<Peg, 3> pegs = puzzle.disks % 2 == 1
                                      ? std::array{puzzle.from, spare_peg(puzzle), puzzle.to}
                                      : std::array{puzzle.from, puzzle.to, spare_peg(puzzle)};
  const unsigned bit = disk % 2 == 1 ? 1 : 2;  // b mod 3
  return {disk, pegs[(remainder + 3 - bit) % 3], pegs[(remainder + bit) % 3]};
}

// `number` runs from 1 to move_count(puzzle.disks).
constexpr Move nth_move(const Puzzle& puzzle, std::uint64_t number) {
  return move_of_disk(puzzle, std::countr_zero(number) + 1, static_cast<unsigned>(number % 3));
}

}  // namespace hanoi
