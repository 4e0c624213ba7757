#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "analysis/records/raw_files.hpp"
#include "bench/cli/commands.hpp"
#include "bench/export/export.hpp"
#include "bench/platform/signals.hpp"
#include "bench/program/names.hpp"
#include "bench/runner/run.hpp"

namespace hanoi {
namespace {

struct RunArguments {
  RunOptions options;
  std::vector<std::string> programs;
  std::optional<std::string> names;
  std::optional<std::filesystem::path> output_directory;
};

// No program may have the name of any built-in solver, so that `bench compare` cannot confuse them.
void assign_names(std::vector<ProgramSpec>& programs, const std::optional<std::string>& name_list,
                  std::span<const Solver> solvers) {
  std::set<std::string> used_names(reserved_names.begin(), reserved_names.end());
  for (const Solver& solver : solvers) used_names.emplace(solver.name);
  const std::vector<std::string> names = name_list ? split_list(boost::to_lower_copy(*name_list))
                                                   : create_program_names(programs, used_names);
  if (names.size() != programs.size()) {
    throw_failure(FailureKind::usage, "--name '{}': give one name for each program. There are {}",
                  *name_list, programs.size());
  }
  for (std::size_t index = 0; const std::string& name : names) {
    if (!is_valid_name(name) || name.size() > max_program_name_length) {
      throw_failure(FailureKind::usage,
                    "--name '{}': use up to {} letters, digits and hyphens, beginning with a "
                    "letter or digit",
                    name, max_program_name_length);
    }
    if (!used_names.insert(name).second || !used_names.insert(name + silent_suffix).second) {
      throw_failure(FailureKind::usage, "--name '{}': that name is taken", name);
    }
    programs[index++].name = name;
  }
}

RunOptions resolve_options(const RunArguments& arguments, std::span<const Solver> solvers) {
  RunOptions options = arguments.options;
  options.programs = parse_programs(arguments.programs);
  for (const ProgramSpec& program : options.programs) {
    if (const std::optional<std::string> reason = explain_unsupported(program.path)) {
      throw_failure(FailureKind::usage, "'{}': {}", program.path.string(), *reason);
    }
  }
  const auto may_have_levels = [](const ProgramSpec& program) {
    return is_directory(program.path) || is_native(get_source_language(program.path));
  };
  if (!options.levels.empty() && !options.programs.empty() &&
      std::ranges::none_of(options.programs, may_have_levels)) {
    throw_failure(FailureKind::usage, "--levels is for programs in C or C++. Leave it out");
  }
  assign_names(options.programs, arguments.names, solvers);
  if (!options.solver_indices.empty()) return options;
  if (options.programs.empty()) {
    for (std::size_t index = 0; index < solvers.size(); ++index) {
      if (solvers[index].set == SolverSet::standard) options.solver_indices.push_back(index);
    }
  } else if (options.sink != SinkKind::buffer) {
    throw_failure(FailureKind::usage,
                  "--sink '{}' is for the built-in solvers: a program prints to the null device. "
                  "Leave it out",
                  to_string(options.sink));
  }
  return options;
}

ExitStatus run_benchmarks(const RunArguments& arguments, const RunContext& context) {
  const RunOptions options = resolve_options(arguments, context.solvers);
  const OutputDirectory directory(arguments.output_directory);
  const std::string advice = execute_run(options, context, directory);
  const bool is_interrupted = was_interrupted();

  const RunSummary run = analyze_run(read_run(directory.get_path()));
  export_results(run, directory.get_path(), {});
  print_summary(run, advice + format_location(directory.get_path(), "report.html"));
  if (is_interrupted) return ExitStatus::interrupted;
  const auto is_timed = [](const SolverSummary& solver) {
    return std::ranges::contains(solver.timings, TimingStatus::measured, &Timing::status) ||
           solver.fit.ns_per_move;
  };
  return run.records.failures.empty() && std::ranges::all_of(run.solvers, is_timed)
             ? ExitStatus::success
             : ExitStatus::failure;
}

}  // namespace

Action declare_run_command(CLI::App& app, const RunContext& context, std::string command_line) {
  const auto arguments = std::make_shared<RunArguments>();
  RunOptions& options = arguments->options;
  options.command_line = std::move(command_line);
  const auto parse_solver_list = [&context](std::string_view text) {
    return parse_solvers(text, list_solver_names(context.solvers));
  };
  const auto parse_sink = [](std::string_view text) {
    return static_cast<SinkKind>(parse_choice(text, enum_names<SinkKind>));
  };
  add_parsed_option(app, "--n", "SIZES", options.sizes, parse_sizes,
                    "Disks: 20, 1..30, 2..30:2 or a list, within 1..64", "1..30");
  add_parsed_option(app, "--solver", "NAME,NAME", options.solver_indices, parse_solver_list,
                    "These solvers, or all (see `bench list`)");
  add_parsed_option(app, "--sink", "SINK", options.sink, parse_sink,
                    "What receives the moves: buffer, memory or text", "buffer");
  add_parsed_option(app, "--budget", "TIME", options.budget, parse_budget,
                    "For the whole run: 30s, 5m, 1h, or none", "60s");
  add_parsed_option(app, "--out", "DIR", arguments->output_directory, parse_path,
                    "A new or empty directory (results/<date>-<time>)");
  add_parsed_option(app, "--name", "NAME,NAME", arguments->names, std::identity(),
                    "Names for your programs, in order");
  add_parsed_option(app, "--levels", "O0,O2", options.levels, parse_levels,
                    "Also build your C and C++ programs at these levels");
  app.add_option("PROGRAM", arguments->programs,
                 "Your own, in C, C++, Python, Java or JavaScript: FILE, DIR or FILE:CALL")
      ->type_name("");
  return [arguments, &context] { return run_benchmarks(*arguments, context); };
}

}  // namespace hanoi
