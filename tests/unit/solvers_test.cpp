#include <algorithm>
#include <random>
#include <vector>

#include "bench/verification/solver_verifier.hpp"
#include "solvers/core/nth_move.hpp"
#include "tests/support/catch.hpp"

namespace hanoi {
namespace {

std::vector<Move> collect_moves(const Solver& solver, const Puzzle& puzzle,
                                std::uint64_t limit = all_moves) {
  std::vector<Move> all;
  generate_moves(solver, puzzle, limit, [&all](std::span<const Move> moves) {
    all.insert(all.end(), moves.begin(), moves.end());
  });
  return all;
}

std::vector<Puzzle> list_puzzles(int disks) {
  std::vector<Puzzle> puzzles;
  for (const Peg from : all_pegs) {
    for (const Peg to : all_pegs) {
      if (from != to) puzzles.push_back({disks, from, to});
    }
  }
  return puzzles;
}

}  // namespace

TEST_CASE("every solver keeps the rules for all six pairs of pegs") {
  for (const Solver& solver : solver_table()) {
    for (int disks = 0; disks <= 15; ++disks) {
      for (const Puzzle& puzzle : list_puzzles(disks)) {
        CAPTURE(solver.name, disks, puzzle.from, puzzle.to);
        CHECK(find_solver_error(solver, puzzle).value_or("").empty());
      }
    }
  }
}

TEST_CASE("all solvers begin with the same legal moves from 0 to 64 disks") {
  constexpr std::uint64_t limit = 9000;  // more than one buffer
  for (int disks = 0; disks <= max_disk_count; ++disks) {
    const Puzzle puzzle = list_puzzles(disks)[static_cast<std::size_t>(disks) % 6];
    const std::vector<Move> first = collect_moves(solver_table().front(), puzzle, limit);
    CHECK(first.size() == std::min(limit, move_count(disks)));
    CHECK(find_solver_error(solver_table().front(), puzzle, limit).value_or("").empty());
    for (const Solver& solver : solver_table()) {
      CAPTURE(solver.name, disks);
      CHECK((collect_moves(solver, puzzle, limit) == first));
    }
  }
}

// Terms from the On-Line Encyclopedia of Integer Sequences (OEIS Foundation), a digit each.
TEST_CASE("every solver gives the published disks and pegs") {
  const std::string a001511 =
      "1213121412131215121312141213121612131214121312151213121412131217"
      "12131214121312151213121412131216121312141";
  const std::string a060571 =
      "0010220011210010220211220010220011210011220211210010220011210010"
      "22021122001022021121001122021122001022001";
  const std::string a060572 =
      "1221011220021221011020011221011220021220011020021221011220021221"
      "01102001122101102002122001102001122101122";
  for (const Solver& solver : solver_table()) {
    for (const Puzzle& puzzle : {Puzzle{8, Peg::A, Peg::C}, Puzzle{7, Peg::A, Peg::B},
                                 Puzzle{64, Peg::A, Peg::C}, Puzzle{63, Peg::A, Peg::B}}) {
      std::string disks;
      std::string from;
      std::string to;
      for (const Move move : collect_moves(solver, puzzle, a001511.size())) {
        disks += std::to_string(move.disk());
        from += std::to_string(index_of(move.from()));
        to += std::to_string(index_of(move.to()));
      }
      CAPTURE(solver.name, puzzle.disks);
      CHECK(disks == a001511);
      CHECK(from == a060571);
      CHECK(to == a060572);
    }
  }
}

TEST_CASE("the number of moves is OEIS A000225") {
  const std::vector<std::uint64_t> a000225{
      0,         1,         3,          7,          15,         31,        63,
      127,       255,       511,        1023,       2047,       4095,      8191,
      16383,     32767,     65535,      131071,     262143,     524287,    1048575,
      2097151,   4194303,   8388607,    16777215,   33554431,   67108863,  134217727,
      268435455, 536870911, 1073741823, 2147483647, 4294967295, 8589934591};
  for (std::size_t disks = 0; disks < a000225.size(); ++disks) {
    CHECK(move_count(static_cast<int>(disks)) == a000225[disks]);
  }
  for (const Solver& solver : solver_table())
    CHECK(collect_moves(solver, {16}).size() == a000225[16]);
  CHECK(move_count(64) == 18446744073709551615U);
}

TEST_CASE("the formula for one move agrees with descending the recursion to it") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const Puzzle puzzle = list_puzzles(static_cast<int>(random() % 64) + 1)[random() % 6];
    const std::uint64_t number =
        std::uniform_int_distribution<std::uint64_t>(1, move_count(puzzle.disks))(random);
    Puzzle part = puzzle;
    for (std::uint64_t k = number; k != move_count(part.disks - 1) + 1; --part.disks) {
      if (k <= move_count(part.disks - 1)) {
        part.to = spare_peg(part);
      } else {
        k -= move_count(part.disks - 1) + 1;
        part.from = spare_peg(part);
      }
    }
    CAPTURE(puzzle.disks, number);
    REQUIRE((nth_move(puzzle, number) == Move(part.disks, part.from, part.to)));
  }
}

}  // namespace hanoi
