#include "bench/verification/parser/solution_validator.hpp"

#include <algorithm>
#include <bit>
#include <boost/algorithm/string/predicate.hpp>
#include <format>

namespace hanoi {
namespace {

constexpr std::uint64_t max_single_move_count = 8;  // one for each method in a loop over the sizes

// Whether the pegs' English names say that the tower should not go from `from` to `to`.
bool contradicts_roles(const std::string& from, const std::string& to) {
  const auto has_role = [](const std::string& name, std::initializer_list<const char*> prefixes) {
    return std::ranges::any_of(
        prefixes, [&name](const char* prefix) { return boost::istarts_with(name + ' ', prefix); });
  };
  const auto source = {"source", "src", "start", "origin", "begin", "initial"};
  const auto target = {"dest", "dst", "target", "goal", "final", "finish", "end "};
  const auto spare = {"aux", "spare", "temp", "tmp", "helper", "buffer", "intermediate"};
  return has_role(from, spare) || has_role(from, target) || has_role(to, spare) ||
         has_role(to, source);
}

// Empty if the route of `solved` is as expected.
std::string format_remark(const Puzzle& solved, const Puzzle& expected, const PegNames& pegs) {
  if (!std::ranges::contains(get_ordered_peg_names(), pegs)) {
    return contradicts_roles(pegs[index_of(solved.from)], pegs[index_of(solved.to)])
               ? ", which is not the way that the pegs' names say"
               : "";
  }
  if (solved.from == expected.from && solved.to == expected.to) return "";
  return std::format(
      ", where {} to {} was expected. If that is what you meant, add {}--to {}",
      pegs[index_of(expected.from)], pegs[index_of(expected.to)],
      solved.from == expected.from ? "" : std::format("--from {} ", letter(solved.from)),
      letter(solved.to));
}

}  // namespace

SolutionValidator::SolutionValidator(const Puzzle& expected, const MoveFormat& format)
    : expected_(expected), pegs_(format.pegs), numbering_(format.numbering) {
  result_.has_ordered_pegs = std::ranges::contains(get_ordered_peg_names(), pegs_);
}

void SolutionValidator::add_move(ParsedMove move, const Line& line) {
  if (error_) return;
  if (!numbering_) move.disk.reset();
  has_all_disks_ = has_all_disks_ && move.disk;
  is_following_ = is_following_ && follow_move(move);
  // Three right moves show that a solution has begun, whatever the size of the one before.
  if (is_following_ && tracker_.get_move_count() == 3 && violation_) {
    restart_checker(tracker_.get_start());
    for (const std::uint64_t number : {1U, 2U})
      checker_->apply_move(to_parsed_move(tracker_.get_move(number)));
    checked_solution_ = solution_count_ + 1;
  }
  if (!violation_) check_rules(move, line);
  last_line_number_ = line.number;
  if (!error_ && (!is_following_ || single_move_count_ > max_single_move_count))
    error_ = violation_;
}

bool SolutionValidator::is_number_of(int number, std::uint64_t move_number) const {
  const int disk = std::countr_zero(move_number) + 1;
  if (!numbering_->is_largest_first) return number == numbering_->get_number(disk, 0);
  return !smallest_number_ || number == *smallest_number_ - (disk - 1);
}

bool SolutionValidator::follow_move(const ParsedMove& move) {
  const auto is_next_disk = [this](int number) {
    return is_number_of(number, tracker_.get_move_count() + 1);
  };
  if (!tracker_.add_move(move, move.disk.transform(is_next_disk)) || !record_solution())
    return false;
  if (!move.disk) return true;
  if (numbering_->is_largest_first && !smallest_number_)
    smallest_number_ = *move.disk + std::countr_zero(tracker_.get_move_count());
  return is_number_of(*move.disk, tracker_.get_move_count());
}

// Returns false if a solution has ended whose disk numbers are for another size.
bool SolutionValidator::record_solution() {
  const std::optional<Puzzle> solved = tracker_.take_solved();
  if (!solved || error_) return true;
  const int size = solved->disks;
  const std::optional<int> smallest = std::exchange(smallest_number_, std::nullopt);
  if (smallest && *smallest != size && *smallest != size - 1) return false;
  // A one-disk solution is a surplus move, unless it is next to two disks in a loop over the sizes.
  const bool is_single_move =
      size == 1 && expected_.disks != 1 && (previous_size_ != 2 || expected_.disks == 2);
  if (single_move_count_ > 0 && size > 2)
    error_ = {VerificationStatus::wrong,
              "the first move of a solution comes twice, or does not belong to it"};
  const bool involves_single_move = is_single_move || single_move_count_ > 0;
  single_move_count_ = is_single_move ? single_move_count_ + 1 : 0;
  has_prefix_ =
      has_prefix_ || (size == expected_.disks - 2 && size > 1 && previous_size_ == expected_.disks);
  previous_size_ = size;
  ++solution_count_;
  ++result_.solved[size];

  const std::string route =
      std::format("from {} to {}", pegs_[index_of(solved->from)], pegs_[index_of(solved->to)]);
  if (solution_count_ == 1) {
    result_.route = route;
    result_.remark = format_remark(*solved, expected_, pegs_);
  } else if (route != result_.route && !error_) {
    error_ =
        involves_single_move && violation_
            ? *violation_
            : VerificationResult{VerificationStatus::wrong,
                                 std::format("solution {} goes {}, but the one before it goes {}",
                                             solution_count_, route, result_.route)};
  }
  return true;
}

void SolutionValidator::restart_checker(Peg start) {
  checker_.emplace(
      Puzzle{expected_.disks, start, start == expected_.to ? expected_.from : expected_.to});
  violation_.reset();
}

void SolutionValidator::check_rules(ParsedMove move, const Line& line) {
  if (!checker_ || (move.from == checker_->get_start() && checker_->find_end_peg())) {
    if (checker_ && checker_->get_move_count() > move_count(expected_.disks)) {
      violation_ = diagnose_error();
      return;
    }
    restart_checker((!checker_ && result_.has_ordered_pegs) || move.from == no_peg ? expected_.from
                                                                                   : move.from);
    ++checked_solution_;
  }
  const DiskNumbering numbering = numbering_.value_or(DiskNumbering{});
  if (move.disk) move.disk = numbering.get_disk(*move.disk, expected_.disks);
  if (const Legality legality = checker_->apply_move(move); legality != Legality::legal) {
    const auto get_number = [&](int disk) { return numbering.get_number(disk, expected_.disks); };
    violation_ = create_error(checker_->explain_move(legality, move, {pegs_, get_number}),
                              format_line(line));
  }
}

VerificationResult SolutionValidator::create_error(const std::string& reason,
                                                   std::string location) const {
  return {
      VerificationStatus::wrong,
      checked_solution_ > 1 ? std::format("in solution {}, {}", checked_solution_, reason) : reason,
      std::move(location)};
}

VerificationResult SolutionValidator::diagnose_error() const {
  if (violation_) return *violation_;
  const std::optional<Peg> end = checker_->find_end_peg();
  const bool is_shortest = end && checker_->get_move_count() == move_count(expected_.disks);
  return create_error(is_shortest
                          ? "the disks' numbers or the pegs differ from one solution to the next"
                          : checker_->explain_ending(end, {pegs_}),
                      std::format("line {}, the last move", last_line_number_));
}

VerificationResult SolutionValidator::finish(TextEnding ending) {
  // After a truncation, the last moves may be the beginning of any larger solution.
  if (ending == TextEnding::complete || tracker_.get_move_count() == move_count(expected_.disks)) {
    is_following_ =
        is_following_ && tracker_.close_solution() && record_solution() && single_move_count_ == 0;
  }
  if (error_) return *error_;
  if (!is_following_) return diagnose_error();
  if (solution_count_ == 0)
    return {VerificationStatus::cannot_tell,
            "the moves are right so far, but the text is truncated"};
  // Every other move of a solution makes one for a disk fewer.
  const SolutionCounts& solved = result_.solved;
  const bool may_be_subsequence = !has_all_disks_ && solved.size() == 2 &&
                                  solved.contains(expected_.disks) &&
                                  solved.contains(expected_.disks - 1) && expected_.disks > 2;
  if (has_prefix_ || may_be_subsequence) {
    return {
        VerificationStatus::cannot_tell,
        std::format("the moves solve {}, but the smaller solution may be a part of a larger one",
                    format_solved_sizes(solved))};
  }
  return describe_solutions(result_);
}

}  // namespace hanoi
