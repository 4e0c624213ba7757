#include "bench/cli/application.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <new>
#include <sstream>

#include "bench/cli/commands.hpp"
#include "bench/platform/signals.hpp"
#include "build_config.hpp"

namespace hanoi {
namespace {

constexpr const char* help_examples = R"(Examples:
  bench --n 1..30                     verify, time and profile the solvers; write the report
  bench --n 1..25 rec.py iter.py      the same for your own programs
  bench 'hw.py:recursive(n, "A", "C", "B")' 'hw.py:iterative(n)'      or for two functions
  bench --n 10..26:2 --solver recursive-buffer,gray-code --budget 20s
  bench report results/reference      rebuild a run's tables, charts and report
  bench report results/reference --solver recursive-buffer,gray-code --n 10..20 --out two
  bench compare results/gcc results/clang
  bench solve 3                       print the moves
  bench solve 64 --start 1000000000000 --count 5
  bench trace 4 --table               print a row a move, with the pegs and the call stack
  bench trace 3 --stack               print the calls and the call stack
  ./mine 4 | bench check 4            verify another program's moves
  bench check 4 --run class/*         build, run and verify each program

Exit status: 0 done, 1 failed, 2 bad usage, 130 interrupted.
)";

void validate_solver_table(std::span<const Solver> solvers) {
  for (const Solver& solver : solvers) {
    validate_solver_name(solver.name);
    if (std::ranges::count(solvers, solver.name, &Solver::name) > 1 ||
        std::ranges::contains(reserved_names, solver.name)) {
      throw std::invalid_argument(std::format(
          "the name '{}' in solvers/table.cpp is already in use. Choose another", solver.name));
    }
  }
}

// Quotes the arguments for a shell.
std::string format_command_line(std::span<char* const> arguments) {
  std::string text = "bench";
  for (const std::string argument : arguments.subspan(1)) {
    const bool is_plain = std::ranges::all_of(argument, [](unsigned char c) {
      return std::isalnum(c) != 0 || std::string_view("-_.,:/=").contains(static_cast<char>(c));
    });
    text +=
        is_plain ? ' ' + argument : " '" + boost::replace_all_copy(argument, "'", R"('\'')") + '\'';
  }
  return text;
}

// Returns the arguments in reverse, as CLI11 takes them. It would read the file -o.c as an option,
// and [Smith, Ann] as a list of two, so such paths get a leading "./".
std::vector<std::string> escape_paths(std::span<char* const> arguments) {
  std::vector<std::string> escaped;
  for (const std::string argument : arguments.subspan(1)) {
    std::error_code ignored;
    const bool needs_escape =
        argument.starts_with('[') || (argument.starts_with('-') && argument.contains('.') &&
                                      std::filesystem::is_regular_file(argument, ignored));
    escaped.insert(escaped.begin(), needs_escape ? "./" + argument : argument);
  }
  return escaped;
}

ExitStatus list_solvers(std::span<const Solver> solvers) {
  std::size_t width = 0;
  for (const Solver& solver : solvers) width = std::max(width, solver.name.size());
  for (const Solver& solver : solvers) {
    print_result(std::format("{:{}}  {:7}  {}\n", solver.name, width,
                             solver.set == SolverSet::standard ? "default" : "",
                             solver.description));
  }
  return ExitStatus::success;
}

ExitStatus parse_and_run(std::span<char* const> arguments, const RunContext& context) {
  validate_solver_table(context.solvers);
  CLI::App app("Times and profiles recursive and iterative solvers of the Towers of Hanoi.",
               "bench");
  app.set_version_flag("--version", std::format("bench {}", config::version));
  app.require_subcommand(0, 1);

  Action action = declare_run_command(app, context, format_command_line(arguments));
  const auto add_command = [&](const char* name, const char* help, auto declare) {
    CLI::App* const command = app.add_subcommand(name, help);
    command->callback([&app, &action, name, command_action = declare(*command)] {
      if (!app.parse_order().empty()) {
        throw_failure(FailureKind::usage, "{} before '{}' has no meaning. See `bench {} --help`",
                      app.parse_order().front()->get_name(), name, name);
      }
      action = command_action;
    });
  };
  add_command("report", "Rebuild a run's tables, charts and report", declare_report_command);
  add_command("compare", "Compare two runs", declare_compare_command);
  add_command("solve", "Print the moves",
              [&](CLI::App& command) { return declare_solve_command(command, context.solvers); });
  add_command("trace", "Print the recursion's calls", declare_trace_command);
  add_command("check", "Verify that moves are a legal, shortest solution", [&](CLI::App& command) {
    return declare_check_command(command, context.timeout_rule);
  });
  add_command("list", "List the solvers",
              [&](CLI::App&) { return Action([&] { return list_solvers(context.solvers); }); });

  try {
    app.parse(escape_paths(arguments));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    const bool is_main_help = request.get_name() == "CallForHelp" && app.get_subcommands().empty();
    print_result(text.str() + (is_main_help ? help_examples : ""));
    return ExitStatus::success;
  } catch (const CLI::ParseError& error) {
    throw_failure(FailureKind::usage, "{}. See `bench --help`", error.what());
  }
  return action();
}

ExitStatus report_failure(const Failure& failure) {
  if (failure.kind == FailureKind::output_closed) return ExitStatus::success;
  if (failure.kind == FailureKind::cancelled) return ExitStatus::interrupted;
  print_error("bench: {}\n", failure.detail);
  return failure.kind == FailureKind::usage ? ExitStatus::usage : ExitStatus::failure;
}

}  // namespace

int run_application(std::span<char* const> arguments, const RunContext& context) {
  initialize_process();
  try {
    return std::to_underlying(parse_and_run(arguments, context));
  } catch (const FailureException& exception) {
    return std::to_underlying(report_failure(exception.error()));
  } catch (const std::bad_alloc&) {
    return std::to_underlying(report_failure({FailureKind::memory_limit, "out of memory"}));
  } catch (const std::exception& error) {
    return std::to_underlying(report_failure({FailureKind::system_error, error.what()}));
  }
}

}  // namespace hanoi
