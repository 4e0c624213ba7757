// The speed limit: copy, don't compute.
//
// Between any two moves of larger disks, the small tower on top goes from one peg to the next,
// always the same way round. So it has only three solutions, one for each peg that it can stand on.
// Build those three blocks, then copy them out with one move between each pair.
#include <algorithm>
#include <array>
#include <cstdint>

#include "solvers/core/nth_move.hpp"
#include "solvers/core/output.hpp"

namespace hanoi {
namespace {

// Three blocks and the buffer fit the first-level cache together.
constexpr int block_disks = 10;

struct alignas(64) Block {
  std::array<Move, std::size_t{1} << block_disks> moves;
};
using Blocks = std::array<Block, 3>;  // by the peg that the small tower leaves

// Adds a disk at a time: the old block, the new disk's move, then the old block of the spare peg.
void build_blocks(Blocks& blocks, const Puzzle& puzzle, int disks) {
  for (int disk = 1; disk <= disks; ++disk) {
    const std::size_t length = move_count(disk - 1);
    for (unsigned remainder = 0; remainder < 3; ++remainder) {
      const Move move = move_of_disk(puzzle, disk, remainder);
      Move* const block = blocks[index_of(move.from())].moves.data();
      const Move* const rest = blocks[index_of(third_peg(move.from(), move.to()))].moves.data();
      block[length] = move;
      std::copy_n(rest, length, block + length + 1);
    }
  }
}

}  // namespace

Output block_copy(const Puzzle& puzzle, Output out) {
  PROBE_CALL(out);
  const int small = std::min(puzzle.disks, block_disks);
  Blocks blocks;
  build_blocks(blocks, puzzle, small);

  const Puzzle large{puzzle.disks - small, puzzle.from, puzzle.to};
  const std::size_t length = move_count(small);
  Peg small_tower = puzzle.from;
  for (std::uint64_t k = 1; k <= move_count(large.disks); ++k) {
    const Move move = nth_move(large, k);
    out.put({blocks[index_of(small_tower)].moves.data(), length});
    out.move(move.disk() + small, move.from(), move.to());
    small_tower = third_peg(move.from(), move.to());
  }
  out.put({blocks[index_of(small_tower)].moves.data(), length});
  return out;
}

}  // namespace hanoi
