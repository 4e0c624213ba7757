// The commands. Each declares its options on `app`, and returns the action that runs it.
#pragma once

#include "analysis/statistics/summary.hpp"
#include "bench/cli/options.hpp"
#include "bench/runner/suite.hpp"

namespace hanoi {

enum class ExitStatus { success = 0, failure = 1, usage = 2, interrupted = 130 };
using Action = std::function<ExitStatus()>;

// Without a command's name: verifies, profiles and times the solvers, and writes the report.
Action declare_run_command(CLI::App& app, const RunContext& context, std::string command_line);
Action declare_report_command(CLI::App& app);
Action declare_compare_command(CLI::App& app);
Action declare_solve_command(CLI::App& app, std::span<const Solver> solvers);
Action declare_trace_command(CLI::App& app);
Action declare_check_command(CLI::App& app, TimeoutRule timeout_rule);

// Prints the failures to standard error, then the ranked summary and `footer`.
void print_summary(const RunSummary& run, const std::string& footer);

}  // namespace hanoi
