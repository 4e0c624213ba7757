#include <boost/algorithm/string/replace.hpp>
#include <mutex>

#include "analysis/report/format.hpp"
#include "bench/cli/commands.hpp"
#include "bench/platform/signals.hpp"
#include "bench/program/program.hpp"

namespace hanoi {
namespace {

struct CheckOptions {
  Puzzle puzzle;
  std::vector<std::string> paths;
  bool runs_programs = false;
  bool has_explicit_pegs = false;
};

// Refuses --from and --to for pegs whose names have no order.
VerificationResult require_pegs(VerificationResult result, const CheckOptions& options) {
  if (!options.has_explicit_pegs || !result.is_solution() || result.has_ordered_pegs) return result;
  return {VerificationStatus::cannot_tell,
          std::format("the moves are {} {}, but --from and --to apply only to pegs that are named "
                      "A, B, C, or numbered. Leave them out",
                      right_solution, result.route)};
}

ExitStatus check_text(const CheckOptions& options) {
  const std::vector<std::string>& paths = options.paths;
  if (paths.size() > 1) {
    throw_failure(FailureKind::usage,
                  "'{}': give one file of moves, or add --run if these are programs", paths[1]);
  }
  const File input =
      paths.empty() || paths[0] == "-" ? File::get_standard_input() : File::open(paths[0]);
  if (input.is_terminal()) print_error("Type the moves, one a line, and end with Ctrl-D.\n");

  OutputVerifier verifier(options.puzzle);
  constexpr std::size_t buffer_size = 1 << 18;
  std::vector<char> buffer(buffer_size);
  while (!verifier.is_decided()) {
    const std::size_t size = input.read(buffer);
    if (size == 0) break;
    verifier.add_bytes({buffer.data(), size});
  }
  const VerificationResult result =
      require_pegs(require_size(verifier.finish(), options.puzzle.disks), options);

  std::string text = format_verdict(result) + '\n';
  if (const std::uint64_t skipped_count =
          verifier.get_line_count() - verifier.get_parser().get_move_count();
      skipped_count > 0 && result.status != VerificationStatus::wrong) {
    const std::string& example = verifier.get_parser().get_first_skipped();
    text += std::format("Skipped {} without a move{}{}.\n", format_count(skipped_count, "line"),
                        example.empty() ? "" : ", such as ", example);
  }
  print_result(text);
  return result.status == VerificationStatus::right ? ExitStatus::success : ExitStatus::failure;
}

// Prints a line for each program, in the order given and as early as that allows.
ExitStatus check_programs(const CheckOptions& options, TimeoutRule timeout_rule) {
  if (options.puzzle.disks == 0)
    throw_failure(FailureKind::usage, "N '0': with --run, give 1 or more");
  const std::vector<ProgramSpec> programs = parse_programs(options.paths);
  const StopMonitor monitor;
  std::mutex output_mutex;
  std::vector<std::string> lines(programs.size());
  std::size_t printed_count = 0;
  bool is_all_right = true;
  run_in_parallel(programs.size(), [&](std::size_t index) {
    const ProgramSpec& program = programs[index];
    VerificationResult result = require_pegs(
        check_program(program, options.puzzle, timeout_rule, monitor.get_token()), options);
    boost::replace_all(result.reason, ":\n", ": ");
    boost::replace_all(result.reason, "\n", " | ");
    const std::string argument = program.path.string() + (program.call ? ':' + *program.call : "");
    result.reason = std::format("{}: {}", sanitize_line(argument, max_path_length), result.reason);

    const std::scoped_lock lock(output_mutex);
    is_all_right = is_all_right && result.status == VerificationStatus::right;
    lines[index] = format_verdict(result) + '\n';
    for (; printed_count < lines.size() && !lines[printed_count].empty(); ++printed_count) {
      print_result(lines[printed_count]);
    }
  });
  return is_all_right ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace

Action declare_check_command(CLI::App& app, TimeoutRule timeout_rule) {
  const auto options = std::make_shared<CheckOptions>();
  add_puzzle_options(app, options->puzzle);
  CLI::Option* const paths =
      app.add_option("FILE", options->paths, "The moves, if not on standard input")->type_name("");
  app.add_flag("--run", options->runs_programs,
               "The arguments are programs: build and run each, for 1 to N disks")
      ->needs(paths);
  return [options, timeout_rule, &app] {
    validate_puzzle(app, options->puzzle);
    options->has_explicit_pegs = app.count("--from") + app.count("--to") > 0;
    return options->runs_programs ? check_programs(*options, timeout_rule) : check_text(*options);
  };
}

}  // namespace hanoi
