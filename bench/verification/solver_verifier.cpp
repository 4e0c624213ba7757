#include "bench/verification/solver_verifier.hpp"

#include <charconv>
#include <format>
#include <memory>

#include "bench/verification/lines.hpp"
#include "bench/verification/rule_checker.hpp"
#include "bench/verification/text_stream.hpp"

namespace hanoi {
namespace {

// A solver that has made this many moves too many is stopped.
constexpr std::uint64_t max_surplus_count = 1'000'000;

// A printing solver names two pegs by their letters, the source first, and may name the disk.
std::optional<ParsedMove> parse_printed_move(std::string_view line) {
  const auto is_separate = [line](std::size_t index) {
    return index >= line.size() || !is_ascii_letter(line[index]);
  };
  std::string letters;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] >= 'A' && line[i] <= 'C' && is_separate(i - 1) && is_separate(i + 1))
      letters += line[i];
  }
  if (letters.size() < 2) return std::nullopt;
  ParsedMove move{static_cast<Peg>(letters[0] - 'A'), static_cast<Peg>(letters[1] - 'A'),
                  std::nullopt};
  constexpr std::string_view label = "disk ";
  if (const std::size_t position = line.find(label); position != std::string_view::npos) {
    line.remove_prefix(position + label.size());
    if (std::uint8_t disk = 0; std::from_chars(line.begin(), line.end(), disk).ec == std::errc{})
      move.disk = disk;
  }
  return move;
}

}  // namespace

void generate_moves(const Solver& solver, const Puzzle& puzzle, std::uint64_t limit,
                    const MoveCallback& on_moves) {
  if (limit == 0) return;
  LimitedSink sink(limit, on_moves);
  const auto buffer = std::make_unique<MoveBuffer>();

  // Printed moves join the buffer, as another solver's would.
  const bool prints = solver.family == Family::printing;
  TimedOutput printed_moves(*buffer);
  RuleChecker pegs(puzzle);
  LineSplitter splitter;
  const auto add_line = [&](std::string_view line) {
    const std::optional<ParsedMove> move = parse_printed_move(line);
    if (!move) return;
    printed_moves.put({move->disk.value_or(pegs.get_top_disk(move->from)), move->from, move->to});
    pegs.apply_move(*move);
  };
  TextStream text([&](std::string_view printed) {
    if (prints) splitter.add_text(printed, add_line);
  });

  buffer->context = {.sink = &sink, .text = &text.get_stream()};
  try {
    solve(solver, puzzle, *buffer);
    if (!prints) return;
    text.get_stream().flush();
    splitter.finish(add_line);
    printed_moves.finish();
  } catch (const StopSolve&) {
    return;
  }
}

std::string format_wrong_count(std::uint64_t count, int disk_count) {
  return std::format("too {} moves: {} where the solution has {}",
                     count > move_count(disk_count) ? "many" : "few", count,
                     move_count(disk_count));
}

std::optional<std::string> find_solver_error(const Solver& solver, const Puzzle& puzzle,
                                             std::uint64_t limit) {
  const std::uint64_t shortest = move_count(puzzle.disks);
  if (limit >= shortest) limit = shortest + max_surplus_count;
  RuleChecker checker(puzzle);
  std::optional<std::string> violation;
  std::uint64_t count = 0;
  generate_moves(solver, puzzle, limit, [&](std::span<const Move> moves) {
    count += moves.size();
    for (const Move move : moves) {
      if (violation || checker.get_move_count() == shortest) return;
      const Legality legality = checker.apply_move(to_parsed_move(move));
      if (legality != Legality::legal)
        violation = checker.explain_move(legality, to_parsed_move(move));
    }
  });

  if (count == limit && count > shortest) {
    return std::format("it does not stop: still moving after {} moves, where the solution has {}",
                       count, shortest);
  }
  if (violation || count == limit) return violation;
  if (count > shortest) return format_wrong_count(count, puzzle.disks);
  if (checker.find_end_peg() == puzzle.to) return std::nullopt;
  if (count == 0 && solver.family == Family::printing)
    return "it prints no move: each needs a line with the letters of two pegs, as in 'A -> C'";
  return (count < shortest ? "too few moves: " : "") + checker.explain_ending(puzzle.to);
}

}  // namespace hanoi
