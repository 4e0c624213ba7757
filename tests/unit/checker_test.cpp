#include "bench/verification/rule_checker.hpp"

#include <algorithm>
#include <random>
#include <vector>

#include "tests/support/catch.hpp"

namespace hanoi {
namespace {

using enum Peg;

RuleChecker apply_moves(int disks, const std::vector<Move>& moves) {
  RuleChecker checker({disks});
  for (const Move move : moves)
    REQUIRE(checker.apply_move(to_parsed_move(move)) == Legality::legal);
  return checker;
}

}  // namespace

TEST_CASE("the checker rejects each kind of wrong move and changes nothing") {
  RuleChecker checker = apply_moves(3, {{1, A, C}});
  CHECK(checker.apply_move(to_parsed_move({1, B, A})) == Legality::empty_peg);
  CHECK(checker.apply_move(to_parsed_move({3, A, B})) == Legality::not_on_top);
  CHECK(checker.apply_move(to_parsed_move({1, A, B})) == Legality::not_on_top);
  CHECK(checker.apply_move(to_parsed_move({0, C, B})) == Legality::not_on_top);
  CHECK(checker.apply_move(to_parsed_move({2, A, C})) == Legality::onto_smaller);
  CHECK(checker.apply_move({A, C, std::nullopt}) == Legality::onto_smaller);
  CHECK(checker.apply_move(to_parsed_move({2, A, A})) == Legality::same_peg);
  CHECK(checker.apply_move(to_parsed_move({2, A, static_cast<Peg>(3)})) == Legality::no_such_peg);
  CHECK(checker.explain_move(Legality::onto_smaller, to_parsed_move({2, A, C})) ==
        "move 2 is illegal: it puts disk 2 from peg A on the smaller disk 1 on peg C. "
        "Pegs, bottom to top: A [3 2] B [] C [1]");
}

TEST_CASE("the checker tells the four endings apart") {
  const auto explain_ending = [](int disks, const std::vector<Move>& moves) {
    return apply_moves(disks, moves).explain_ending(C);
  };
  CHECK_THAT(explain_ending(2, {{1, A, B}, {2, A, C}, {1, B, C}}),
             contains("shortest solution: 3 moves"));
  CHECK_THAT(explain_ending(2, {{1, A, B}, {2, A, C}}), contains("unfinished"));
  CHECK_THAT(explain_ending(2, {{1, A, B}, {2, A, C}, {1, B, A}}), contains("unfinished"));
  CHECK_THAT(explain_ending(64, {}), contains("unfinished"));
  CHECK_THAT(explain_ending(2, {{1, A, C}, {2, A, B}, {1, C, B}}), contains("wrong peg"));
  CHECK_THAT(explain_ending(1, {{1, A, B}, {1, B, C}}), contains("longer"));
}

TEST_CASE("the checker agrees with three real stacks on random moves") {
  std::mt19937 random(2);
  for (const int disks : {1, 4, 64}) {
    RuleChecker checker({disks});
    std::vector<std::vector<int>> pegs(3);
    for (int disk = disks; disk >= 1; --disk) pegs[0].push_back(disk);
    for (int trial = 0; trial < 3000; ++trial) {
      const auto from = static_cast<Peg>(random() % 3);
      const auto to = static_cast<Peg>(random() % 3);
      std::vector<int>& source = pegs[index_of(from)];
      std::vector<int>& target = pegs[index_of(to)];
      const bool legal = !source.empty() && (target.empty() || source.back() < target.back());
      REQUIRE((checker.apply_move({from, to, std::nullopt}) == Legality::legal) == legal);
      if (!legal) continue;
      target.push_back(source.back());
      source.pop_back();
    }
  }
}

}  // namespace hanoi
