#include <algorithm>
#include <format>

#include "analysis/report/format.hpp"
#include "analysis/report/report.hpp"

namespace hanoi {
namespace {

void add_build_warnings(std::vector<std::string>& warnings, const RunInfo& info) {
  if (std::ranges::all_of(info.solvers, &SolverInfo::is_program)) return;
  if (!info.is_optimized) {
    warnings.emplace_back(
        "This build is not optimized. Unless that is the experiment, build with "
        "-DCMAKE_BUILD_TYPE=Release.");
  }
  if (info.has_sanitizer) {
    warnings.emplace_back(
        "This build has a sanitizer, which slows the solvers unevenly and hides their memory "
        "usage. Build without -fsanitize for figures that you will quote.");
  }
  if (!info.counter_error.empty()) {
    warnings.push_back(std::format("Counts of instructions and machine calls are missing: {}.",
                                   info.counter_error));
  }
}

void add_solver_warnings(std::vector<std::string>& warnings, const SolverSummary& solver,
                         const RunSummary& run) {
  const std::string& name = solver.info.name;
  if (solver.fit.status == FitStatus::not_growing) {
    warnings.push_back(std::format(
        "The time of {} does not grow with n, so nothing is fitted. Either n is ignored, or the "
        "work was optimized away: count the moves, and print the total.",
        name));
  }
  if (solver.fit.status == FitStatus::too_few_sizes && solver.verification && !run.is_incomplete) {
    warnings.push_back(
        std::format("No solve of {} was long enough to leave its start-up behind, so it has no C "
                    "and no projection. Try twice the --budget.",
                    name));
  }
  if (solver.verification && !solver.verification->note.empty())
    warnings.push_back(solver.verification->note);
  for (const LimitRecord& limit : run.records.limits) {
    if (limit.id != BenchmarkId{name} || limit.disk_count > run.records.info.sizes.back()) continue;
    warnings.push_back(
        std::format("{} has no time from n = {} up: {}", name, limit.disk_count, limit.cause));
  }
  if (solver.collapse_size) {
    warnings.push_back(
        std::format("{} ends sooner for {} disks than for fewer, so it has no time from there up. "
                    "Look for a limit on n, or a move counter that overflows.",
                    name, *solver.collapse_size));
  }
}

}  // namespace

std::vector<std::string> list_warnings(const RunSummary& run) {
  std::vector<std::string> warnings;
  if (run.records.samples.empty() && run.records.failures.empty()) {
    warnings.emplace_back("This run has no samples: it ended before its first one was taken.");
  } else if (run.is_incomplete) {
    warnings.emplace_back(
        "This run was cut short, so sizes may be missing and times may be too high.");
  }
  add_build_warnings(warnings, run.records.info);
  const auto is_silent = [](const SolverInfo& solver) { return !solver.silent_variant_of.empty(); };
  if (run.records.info.version.starts_with("1.") &&
      std::ranges::any_of(run.records.info.solvers, is_silent)) {
    warnings.emplace_back(
        "Release 1 skipped the work inside a print, unlike what the method says, so the times of "
        "its silent variants may be far too low. Run bench again.");
  }
  for (const SolverSummary& solver : run.solvers) {
    if (solver.has_failed || solver.is_prepared) continue;
    warnings.push_back(
        std::format("The run ended before {} was built and verified. Give a larger --budget.",
                    solver.info.name));
  }
  std::vector<std::string> idle_names;
  std::string example;
  for (const SolverSummary* solver : run.get_reported_solvers()) {
    add_solver_warnings(warnings, *solver, run);
    if (!solver->idle_time) continue;
    idle_names.push_back(solver->info.name);
    const auto& [disk_count, wall_seconds, effective_seconds] = *solver->idle_time;
    example = std::format("at n = {}, {} is shown at {}, and its wall time was at least {}",
                          disk_count, solver->info.name, format_duration(effective_seconds),
                          format_duration(wall_seconds));
  }
  if (!idle_names.empty()) {
    warnings.push_back(std::format(
        "Time spent sleeping or waiting for the processor is not counted. That affects {:n:}: {}.",
        idle_names, example));
  }
  warnings.insert(warnings.end(), run.records.notices.begin(), run.records.notices.end());
  if (run.are_long_solves_inflated) {
    warnings.push_back(std::format(
        "The machine usually took {:.2f}× its best time, so long solves read too high. Quote C.",
        *run.slowdown));
  }
  return warnings;
}

}  // namespace hanoi
