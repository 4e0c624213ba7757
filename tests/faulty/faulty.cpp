// Solvers with the faults that students write.
#include <chrono>
#include <cstdlib>
#include <ostream>
#include <stdexcept>
#include <thread>

#include "tests/faulty/moves.hpp"

namespace hanoi {
namespace {

void swapped_towers(int disks, Peg from, Peg to, Peg spare, Output& out) {
  if (disks == 0) return;
  swapped_towers(disks - 1, from, spare, to, out);
  out.move(disks, from, to);
  swapped_towers(disks - 1, to, spare, from, out);
}

// Hides from the compiler that a recursion or a loop has no way out.
volatile bool always = true;

void baseless_towers(int disks, Peg from, Peg to, Peg spare, Output& out) {
  if (always) baseless_towers(disks - 1, from, spare, to, out);
  out.move(disks, from, to);
  if (always) baseless_towers(disks - 1, spare, to, from, out);
}

}  // namespace

// The bit formula, without its correction for an even number of disks.
Output wrong_peg(const Puzzle& puzzle, Output out) {
  return all_moves(
      {puzzle.disks, puzzle.from, puzzle.disks % 2 == 1 ? puzzle.to : spare_peg(puzzle)}, out);
}

Output swapped(const Puzzle& puzzle, Output out) {
  swapped_towers(puzzle.disks, puzzle.from, puzzle.to, spare_peg(puzzle), out);
  return out;
}

Output onto_smaller(const Puzzle& puzzle, Output out) {
  for (int disk = 1; disk <= puzzle.disks; ++disk) out.move(disk, puzzle.from, puzzle.to);
  return out;
}

Output too_few(const Puzzle& puzzle, Output out) {
  return put_first_moves(puzzle, move_count(puzzle.disks) - (puzzle.disks >= 3 ? 1 : 0), out);
}

Output too_many(const Puzzle& puzzle, Output out) {
  out = all_moves(puzzle, out);
  out.move(1, puzzle.to, puzzle.from);
  return out;
}

Output no_base_case(const Puzzle& puzzle, Output out) {
  baseless_towers(puzzle.disks, puzzle.from, puzzle.to, spare_peg(puzzle), out);
  return out;
}

Output endless_moves(const Puzzle& puzzle, Output out) {
  while (always) out = all_moves(puzzle, out);
  return out;
}

Output endless_loop(const Puzzle& puzzle, Output out) {
  for (int left = puzzle.disks; left >= 4;) {
    if (left > max_disk_count) --left;
  }
  return all_moves(puzzle, out);
}

Output fixed_pegs(const Puzzle& puzzle, Output out) { return all_moves({puzzle.disks}, out); }

Output throws(const Puzzle& puzzle, Output out) {
  if (puzzle.disks == 5) throw std::out_of_range("no such disk");
  return all_moves(puzzle, out);
}

Output aborts(const Puzzle& puzzle, Output out) {
  if (puzzle.disks == 6) std::abort();
  return all_moves(puzzle, out);
}

Output exits(const Puzzle& puzzle, Output out) {
  if (puzzle.disks == 2) std::_Exit(0);
  return all_moves(puzzle, out);
}

// ProbeCounts its moves in 32 bits.
Output narrow_count(const Puzzle& puzzle, Output out) {
  return put_first_moves(puzzle, move_count(puzzle.disks % 32), out);
}

// Goes wrong only beyond what the check and the profile can reach.
Output wrong_when_large(const Puzzle& puzzle, Output out) {
  return put_first_moves(puzzle, move_count(puzzle.disks) - (puzzle.disks == 21 ? 1 : 0), out);
}

// Keeps only 14 bits of the number whose zeros give the disk.
Output masked(const Puzzle& puzzle, Output out) {
  for (std::uint64_t k = 1; k <= move_count(puzzle.disks); ++k) {
    const Move right = nth_move(puzzle, k);
    out.move(__builtin_ctzll((k & 0x3FFF) | 0x2000) + 1, right.from(), right.to());
  }
  return out;
}

Output short_counter(const Puzzle& puzzle, Output out) {
  for (std::uint64_t k = 1; k <= move_count(puzzle.disks); ++k) {
    const auto narrow = static_cast<unsigned short>(k);
    out.put(nth_move(puzzle, narrow == 0 ? 1 : narrow));
  }
  return out;
}

// The count of moves is right, and so is every size that is checked in full.
Output masked_when_large(const Puzzle& puzzle, Output out) {
  for (std::uint64_t k = 1; k <= move_count(puzzle.disks); ++k) {
    out.put(nth_move(puzzle, (k & 0xFFFFF) == 0 ? 1 : k));
  }
  return out;
}

Output slow_and_illegal(const Puzzle& puzzle, Output out) {
  [[maybe_unused]] static const bool ready =
      (std::this_thread::sleep_for(std::chrono::milliseconds(300)), true);
  return onto_smaller(puzzle, out);
}

Output wrong_unoptimised(const Puzzle& puzzle, Output out) {
#ifdef __OPTIMIZE__
  return all_moves(puzzle, out);
#else
  return too_few(puzzle, out);
#endif
}

Output prints_backwards(const Puzzle& puzzle, Output out) {
  for (std::uint64_t k = 1; k <= move_count(puzzle.disks); ++k) {
    const Move move = nth_move(puzzle, k);
    const bool back = k == 5;
    out.text() << letter(back ? move.to() : move.from()) << " -> "
               << letter(back ? move.from() : move.to()) << std::endl;
  }
  return out;
}

}  // namespace hanoi
