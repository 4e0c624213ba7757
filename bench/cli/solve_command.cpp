#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <vector>

#include "bench/cli/commands.hpp"
#include "bench/platform/block_writer.hpp"
#include "bench/verification/move_text.hpp"
#include "bench/verification/solver_verifier.hpp"
#include "solvers/core/nth_move.hpp"

namespace hanoi {
namespace {

// In disks. Blocks of about 128 KiB are large for a system call, and small for the cache.
constexpr int pairs_block_size = 15;
constexpr int sentence_block_size = 12;
constexpr std::size_t stored_bytes = 1 << 19;  // for three blocks, and the lines between them

struct SolveOptions {
  Puzzle puzzle;
  const Solver* solver = nullptr;  // null for the closed formula
  TextFormat format = TextFormat::rods;
  std::uint64_t start = 1;
  std::uint64_t count = all_moves;
};

// Returns `count` lines of `text`, after the first `skip_count`.
std::string_view slice_lines(std::string_view text, std::uint64_t skip_count, std::uint64_t count) {
  for (; skip_count > 0; --skip_count) text.remove_prefix(text.find('\n') + 1);
  std::size_t length = 0;
  for (; count > 0; --count) length = text.find('\n', length) + 1;
  return text.substr(0, length);
}

// block-copy's idea, applied to text: the three solutions of a small tower are formatted once, and
// the output is those blocks with one line between them. So any solver can begin at any move.
class BlockTextWriter {
 public:
  BlockTextWriter(const SolveOptions& options, const File& file)
      : options_(options),
        block_size_(std::min(options.puzzle.disks, options.format == TextFormat::pairs
                                                       ? pairs_block_size
                                                       : sentence_block_size)),
        formatter_(options.format),
        writer_(file, stored_bytes) {}

  void write_moves() {
    const std::uint64_t block_moves = move_count(block_size_);
    std::uint64_t number = options_.start;
    for (std::uint64_t remaining_count = options_.count; remaining_count > 0;) {
      const std::uint64_t offset = number & block_moves;  // 0 between two blocks
      const std::uint64_t count =
          offset == 0 ? 1 : std::min(remaining_count, block_moves - offset + 1);
      if (offset == 0) {
        writer_.write(get_line(nth_move(options_.puzzle, number)));
      } else {
        const std::string_view text =
            get_block(nth_move(options_.puzzle, number - offset + 1).from());
        writer_.write(count == block_moves ? text : slice_lines(text, offset - 1, count));
      }
      number += count;
      remaining_count -= count;
    }
    writer_.flush();
  }

 private:
  std::string_view get_line(Move move) {
    std::string_view& text = lines_[move.code()];
    if (text.empty()) text = writer_.store_block(formatter_.format({&move, 1}));
    return text;
  }

  // The small tower goes where its largest disk goes, and a disk always goes the same way round.
  std::string_view get_block(Peg from) {
    std::string_view& text = blocks_[index_of(from)];
    if (!text.empty()) return text;
    const Move largest = move_of_disk(options_.puzzle, block_size_, 0);
    const auto to = static_cast<Peg>(
        (index_of(from) + 3 + index_of(largest.to()) - index_of(largest.from())) % 3);
    std::string block_text;
    const auto append_moves = [&](std::span<const Move> moves) {
      block_text += formatter_.format(moves);
    };
    if (options_.solver != nullptr) {
      if (const auto error = find_solver_error(*options_.solver, {block_size_, from, to})) {
        throw std::runtime_error(std::format("--start needs a solver that is right. At n = {}: {}",
                                             block_size_, *error));
      }
      generate_moves(*options_.solver, {block_size_, from, to}, all_moves, append_moves);
    } else {
      std::vector<Move> moves(move_count(block_size_));
      for (std::size_t k = 0; k < moves.size(); ++k)
        moves[k] = nth_move({block_size_, from, to}, k + 1);
      append_moves(moves);
    }
    return text = writer_.store_block(block_text);
  }

  const SolveOptions& options_;
  int block_size_;
  MoveFormatter formatter_;
  BlockWriter writer_;
  std::array<std::string_view, 3> blocks_;  // by the peg that the small tower leaves
  std::map<std::uint16_t, std::string_view> lines_;
};

void write_solution(const SolveOptions& options) {
  const File output = File::get_standard_output();
  if (options.format == TextFormat::pairs) output.write(std::format("{}\n", options.count));
  if (options.solver == nullptr || options.start > 1)
    return BlockTextWriter(options, output).write_moves();
  MoveFormatter formatter(options.format);
  generate_moves(*options.solver, options.puzzle, options.count,
                 [&](std::span<const Move> moves) { output.write(formatter.format(moves)); });
}

}  // namespace

Action declare_solve_command(CLI::App& app, std::span<const Solver> solvers) {
  const auto options = std::make_shared<SolveOptions>();
  const auto parse_format = [](std::string_view text) {
    return static_cast<TextFormat>(parse_choice(text, list_names("rods", "pegs", "pairs")));
  };
  const auto find_solver = [solvers](std::string_view name) {
    return &solvers[parse_choice(name, list_solver_names(solvers))];
  };
  // CLI11 runs the callbacks in the order of declaration, so N is known by then.
  const auto parse_start = [&puzzle = options->puzzle](std::string_view text) {
    return parse_integer(text, 1, std::max<std::uint64_t>(move_count(puzzle.disks), 1));
  };
  const auto parse_count = [](std::string_view text) { return parse_integer(text, 0, all_moves); };
  add_puzzle_options(app, options->puzzle);
  add_parsed_option(app, "--format", "FORMAT", options->format, parse_format, "rods, pegs or pairs",
                    "rods");
  add_parsed_option(app, "--solver", "NAME", options->solver, find_solver,
                    "Have this solver make the moves");
  add_parsed_option(app, "--start", "K", options->start, parse_start, "Begin at move K", "1");
  add_parsed_option(app, "--count", "M", options->count, parse_count, "Stop after M moves");
  return [options, &app] {
    validate_puzzle(app, options->puzzle);
    options->count =
        std::min(options->count, move_count(options->puzzle.disks) - (options->start - 1));
    write_solution(*options);
    return ExitStatus::success;
  };
}

}  // namespace hanoi
