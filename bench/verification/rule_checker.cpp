#include "bench/verification/rule_checker.hpp"

#include <boost/algorithm/string/erase.hpp>
#include <format>
#include <vector>

#include "analysis/report/format.hpp"

namespace hanoi {

RuleChecker::RuleChecker(const Puzzle& puzzle) : puzzle_(puzzle) {
  pegs_[index_of(puzzle.from)] = move_count(puzzle.disks);
}

std::string RuleChecker::explain_move(Legality legality, const ParsedMove& move,
                                      const MoveNotation& notation) const {
  return std::format("move {} is illegal: {}. {}", move_count_ + 1,
                     describe_violation(legality, move, notation), format_pegs(notation));
}

std::string RuleChecker::explain_ending(std::optional<Peg> target,
                                        const MoveNotation& notation) const {
  const std::uint64_t shortest = move_count(puzzle_.disks);
  const auto get_name = [&notation](Peg peg) { return notation.pegs[index_of(peg)]; };
  const std::optional<Peg> end = find_end_peg();
  if (!end) {
    return std::format("legal, but unfinished after {}; the shortest solution has {}. {}",
                       format_count(move_count_, "move"), format_integer(shortest),
                       format_pegs(notation));
  }
  if (end != target) {
    return std::format("legal, but the tower ends on the wrong peg: {} and not {}, after {}",
                       get_name(*end), get_name(target.value_or(puzzle_.to)),
                       format_count(move_count_, "move"));
  }
  if (move_count_ > shortest) {
    return std::format("solved, but longer than the shortest: {} where {} would do",
                       format_count(move_count_, "move"), format_integer(shortest));
  }
  return std::format("{}: {} from {} to {}", right_solution, format_count(move_count_, "move"),
                     get_name(puzzle_.from), get_name(*end));
}

std::string RuleChecker::describe_violation(Legality legality, const ParsedMove& move,
                                            const MoveNotation& notation) const {
  const auto get_name = [&notation](Peg peg) { return notation.pegs[index_of(peg)]; };
  const auto get_top = [&](Peg peg) { return notation.get_number(get_top_disk(peg)); };
  switch (legality) {
    case Legality::no_such_peg:
      return "it names a peg that does not exist";
    case Legality::same_peg:
      return std::format("it goes from peg {} to the same peg", get_name(move.from));
    case Legality::empty_peg:
      return std::format("it takes a disk from peg {}, which is empty", get_name(move.from));
    case Legality::not_on_top:
      return std::format("it moves disk {}, but the top disk of peg {} is disk {}",
                         notation.get_number(*move.disk), get_name(move.from), get_top(move.from));
    case Legality::onto_smaller:
      return std::format("it puts disk {} from peg {} on the smaller disk {} on peg {}",
                         get_top(move.from), get_name(move.from), get_top(move.to),
                         get_name(move.to));
    case Legality::legal:
      break;
  }
  return {};
}

std::string RuleChecker::format_pegs(const MoveNotation& notation) const {
  std::string text = "Pegs, bottom to top:";
  for (const Peg peg : all_pegs) {
    std::vector<int> disks;
    for (int disk = puzzle_.disks; disk >= 1; --disk) {
      if ((pegs_[index_of(peg)] >> (disk - 1) & 1) != 0) disks.push_back(notation.get_number(disk));
    }
    text += std::format(" {} [{}]", notation.pegs[index_of(peg)],
                        boost::erase_all_copy(std::format("{:n}", disks), ","));
  }
  return text;
}

}  // namespace hanoi
