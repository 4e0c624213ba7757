#include "bench/verification/parser/disk_column.hpp"

#include <algorithm>
#include <bit>

#include "bench/verification/parser/solution_tracker.hpp"

namespace hanoi {
namespace {

constexpr std::size_t min_agreeing_disks = 3;  // a branch number also goes with disks 1 and 2

struct TrackedLine {
  const LineTokens* tokens = nullptr;
  std::optional<int> labelled_number;
  int disk = 0;
  int disk_count = 0;  // of its solution
};

// Returns the lines whose moves follow the shortest solution, up to the first that does not.
std::vector<TrackedLine> track_lines(const MoveFormat& format, std::span<const LineTokens> lines,
                                     int disk_count) {
  std::vector<TrackedLine> tracked;
  const auto number_solution = [&tracked](std::size_t end, std::size_t count, int size) {
    for (std::size_t k = 1; k <= count; ++k) {
      tracked[end - count + k - 1].disk = std::countr_zero(k) + 1;
      tracked[end - count + k - 1].disk_count = size;
    }
  };
  SolutionTracker tracker;
  for (const LineTokens& tokens : lines) {
    const ParsedLine line = parse_line(tokens, format);
    SolutionTracker next = tracker;
    const bool is_missing_move =
        line.kind == LineKind::candidate && (line.has_prompt || line.states_move ||
                                             !tracker.is_complete() || tracker.is_next(line.move));
    if (line.kind != LineKind::move && !is_missing_move) continue;
    if (!next.add_move(line.move)) {
      if (line.kind == LineKind::move) break;
      continue;
    }
    tracker = next;
    tracked.push_back({&tokens, line.move.disk});
    if (const std::optional<Puzzle> solved = tracker.take_solved()) {
      number_solution(tracked.size() - tracker.get_move_count(), move_count(solved->disks),
                      solved->disks);
    }
  }
  const std::size_t count = tracker.get_move_count();
  const int size = std::bit_width(count);
  number_solution(tracked.size(), count, tracker.is_complete() ? size : std::max(size, disk_count));
  return tracked;
}

// The numbers of one column, each with its line.
using Column = std::vector<std::pair<int, const TrackedLine*>>;

struct Agreement {
  std::size_t count = 0;
  std::set<int> disks;
};

Agreement compute_agreement(const Column& column, DiskNumbering numbering) {
  Agreement agreement;
  for (const auto& [number, line] : column) {
    if (numbering.get_disk(number, line->disk_count) != line->disk) continue;
    ++agreement.count;
    agreement.disks.insert(line->disk);
  }
  return agreement;
}

// A number that never changes, or that counts the steps, agrees with some disks by chance.
bool resembles_disks(const Column& column, DiskNumbering numbering) {
  const Agreement agreement = compute_agreement(column, numbering);
  std::size_t increment_count = 0;
  for (std::size_t i = 1; i < column.size(); ++i)
    increment_count += column[i].first == column[i - 1].first + 1 ? 1U : 0U;
  const bool mostly_agrees = 2 * agreement.count > column.size() && agreement.disks != std::set{1};
  return 2 * increment_count < column.size() && (agreement.count == column.size() || mostly_agrees);
}

// Whether each disk has a number of its own, as when disks are named by their widths.
bool is_one_to_one(const Column& column) {
  std::set<int> numbers;
  std::set<int> disks;
  std::set<std::pair<int, int>> pairs;
  for (const auto& [number, line] : column) {
    numbers.insert(number);
    disks.insert(line->disk);
    pairs.emplace(number, line->disk);
  }
  return disks.size() >= min_agreeing_disks && pairs.size() == disks.size() &&
         pairs.size() == numbers.size();
}

// Gives each pattern without a labelled disk the first column that resembles one. Returns the
// numbers of those columns.
Column guess_columns(MoveFormat& format, std::span<const TrackedLine> lines,
                     DiskNumbering numbering) {
  Column guessed;
  for (auto& [example, columns] : format.patterns) {
    const std::string shape = get_shape(example, format.pegs);
    for (std::size_t i = 0; i < example.size() && !columns.disk; ++i) {
      if (example[i].kind != TokenKind::number || i == columns.from || i == columns.to) continue;
      Column column;
      for (const TrackedLine& line : lines) {
        if (get_shape(*line.tokens, format.pegs) != shape) continue;
        column.emplace_back(read_columns(*line.tokens, {0, 0, i}, format.pegs).disk.value_or(0),
                            &line);
      }
      if (column.size() < 2 || !resembles_disks(column, numbering)) continue;
      columns.disk = i;
      guessed.insert(guessed.end(), column.begin(), column.end());
    }
  }
  return guessed;
}

}  // namespace

void detect_disk_columns(MoveFormat& format, std::span<const LineTokens> lines, int disk_count) {
  const std::vector<TrackedLine> tracked = track_lines(format, lines, disk_count);
  Column labelled;
  for (const TrackedLine& line : tracked) {
    if (line.labelled_number) labelled.emplace_back(*line.labelled_number, &line);
  }
  const MoveFormat original = format;
  std::optional<std::size_t> best_count;
  for (const DiskNumbering numbering :
       {DiskNumbering{1, false}, {0, false}, {1, true}, {0, true}}) {
    MoveFormat trial = original;
    Column column = guess_columns(trial, tracked, numbering);
    const std::size_t guessed_errors = column.size() - compute_agreement(column, numbering).count;
    column.insert(column.end(), labelled.begin(), labelled.end());
    const Agreement agreement = compute_agreement(column, numbering);
    if ((best_count && *best_count >= agreement.count) ||
        (numbering.is_largest_first && agreement.disks.size() < 2))
      continue;
    best_count = agreement.count;
    const bool is_ambiguous =
        guessed_errors > (agreement.disks.size() < min_agreeing_disks ? 0U : 1U) ||
        (agreement.disks.size() < 2 && is_one_to_one(labelled));
    format = is_ambiguous ? original : trial;
    format.has_ambiguous_column = is_ambiguous;
    if (!is_ambiguous && (!labelled.empty() || agreement.disks.size() > 1))
      format.numbering = numbering;
  }
}

}  // namespace hanoi
