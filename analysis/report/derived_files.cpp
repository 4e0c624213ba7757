#include "analysis/report/derived_files.hpp"

#include <format>

#include "analysis/report/tables.hpp"

namespace hanoi {
namespace {

Cell get_lower_bound(const std::optional<Estimate>& estimate) {
  return estimate ? estimate->lower_bound : Cell();
}

Cell get_upper_bound(const std::optional<Estimate>& estimate) {
  return estimate ? estimate->upper_bound : Cell();
}

Cell format_per_move(std::optional<double> count) {
  return count ? std::format("{:.4f}", *count) : "";
}

std::string get_sink_name(const SolverSummary& solver, const RunInfo& info) {
  if (solver.is_unverified()) return "unchecked";
  if (solver.info.is_program()) return "null";
  return solver.info.family == Family::printing ? "print" : to_string(info.sink);
}

Table create_timings_csv(const RunSummary& run) {
  Table table = create_table(list_names("solver", "sink", "n", "moves", "samples", "seconds",
                                        "seconds_low", "seconds_high", "cpu_seconds", "ns_per_move",
                                        "growth_ratio", "status"));
  for (const SolverSummary& solver : run.solvers) {
    for (const Timing& timing : solver.timings) {
      table.add_row({solver.info.name, get_sink_name(solver, run.records.info), timing.disk_count,
                     move_count(timing.disk_count), timing.sample_count, timing.seconds,
                     get_lower_bound(timing.seconds), get_upper_bound(timing.seconds),
                     timing.cpu_seconds, timing.ns_per_move, timing.growth_ratio, timing.status});
    }
  }
  return table;
}

Table create_fits_csv(const RunSummary& run) {
  Table table =
      create_table(list_names("solver", "base", "base_low", "base_high", "ns_per_move", "fit_from",
                              "fit_to", "seconds_64_disks", "max_n_10_minutes", "status",
                              "startup_seconds", "max_n_memory", "rms_error", "lower_bound"));
  for (const SolverSummary& solver : run.solvers) {
    const Fit& fit = solver.fit;
    table.add_row({solver.info.name, fit.growth_base, get_lower_bound(fit.growth_base),
                   get_upper_bound(fit.growth_base), fit.ns_per_move,
                   fit.sizes.empty() ? Cell() : fit.sizes.front(),
                   fit.sizes.empty() ? Cell() : fit.sizes.back(), solver.seconds_for_64_disks,
                   solver.max_size_in_ten_minutes, fit.status,
                   solver.info.is_program() ? fit.startup_seconds : Cell(),
                   solver.memory.max_size_in_memory, fit.rms_error, fit.is_lower_bound});
  }
  return table;
}

Table create_ratios_csv(const RunSummary& run) {
  Table table = create_table(
      list_names("solver", "baseline", "n", "ratio", "ratio_low", "ratio_high", "verdict"));
  for (const SolverSummary& solver : run.solvers) {
    for (const Timing& timing : solver.timings) {
      if (!timing.ratio || &solver == &run.get_baseline()) continue;
      table.add_row({solver.info.name, run.get_baseline().info.name, timing.disk_count,
                     timing.ratio, timing.ratio->lower_bound, timing.ratio->upper_bound,
                     classify_ratio_at(*timing.ratio, timing.disk_count)});
    }
  }
  return table;
}

Table create_costs_csv(const RunSummary& run) {
  Table table = create_table(
      list_names("solver", "level", "main", "ns_per_move", "ns_per_move_low", "ns_per_move_high",
                 "instructions_per_move", "calls_per_move", "memory_accesses_per_move",
                 "system_calls_per_move", "baseline", "ratio", "ratio_low", "ratio_high"));
  for (const SolverSummary& solver : run.solvers) {
    for (const Cost& cost : solver.costs) {
      table.add_row({solver.info.name, cost.level, cost.is_main, cost.ns_per_move,
                     get_lower_bound(cost.ns_per_move), get_upper_bound(cost.ns_per_move),
                     format_per_move(cost.instructions), format_per_move(cost.calls),
                     format_per_move(cost.memory_accesses), format_per_move(cost.system_calls),
                     cost.ratio ? run.get_baseline().info.name : "", cost.ratio,
                     get_lower_bound(cost.ratio), get_upper_bound(cost.ratio)});
    }
  }
  return table;
}

}  // namespace

std::vector<TextFile> create_derived_files(const RunSummary& run) {
  return {{"timings.csv", render_csv(create_timings_csv(run))},
          {"fits.csv", render_csv(create_fits_csv(run))},
          {"ratios.csv", render_csv(create_ratios_csv(run))},
          {"costs.csv", render_csv(create_costs_csv(run))},
          {"tables/summary.csv", render_csv(create_summary_table(run))},
          {"tables/summary.tex", render_latex(create_compact_summary_table(run))},
          {"tables/times.csv", render_csv(create_times_table(run))},
          {"tables/times.tex", render_latex(create_compact_times_table(run))}};
}

}  // namespace hanoi
