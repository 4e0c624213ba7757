// Every number that a run's tables, charts and report show, computed once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/statistics/fit.hpp"
#include "analysis/statistics/memory.hpp"

namespace hanoi {

inline constexpr double seconds_per_year = 365.25 * 86400;

enum class TimingStatus { measured, projected, skipped };
template <>
inline constexpr auto enum_names<TimingStatus> = list_names("measured", "projected", "skipped");

enum class OutputKind { printed, formatted, none };
template <>
inline constexpr auto enum_names<OutputKind> = list_names("printed", "formatted", "none");

// One solver at one requested size.
struct Timing {
  int disk_count = 0;
  std::size_t sample_count = 0;
  TimingStatus status = TimingStatus::skipped;
  std::optional<Estimate> seconds;
  std::optional<Estimate> ns_per_move;
  std::optional<double> cpu_seconds;
  std::optional<double> growth_ratio;  // T(n) / T(n - 1)
  std::optional<Estimate> ratio;       // over the baseline's time, if both are measured
  std::optional<SkipReason> skip_reason;
};

// The time and the event counts per move of one build.
struct Cost {
  std::optional<OptimizationLevel> level;
  bool is_main = false;
  std::optional<Estimate> ns_per_move;
  std::optional<Estimate> ratio;  // over the baseline's cost at the same level
  std::optional<double> instructions;
  std::optional<double> calls;
  std::optional<double> memory_accesses;
  std::optional<double> system_calls;
};

// The size at which a solver was longest without the processor, even in its best sample.
struct IdleTime {
  int disk_count = 0;
  double wall_seconds = 0;
  double effective_seconds = 0;
};

struct SolverSummary {
  SolverInfo info;
  bool has_failed = false;
  bool is_prepared = true;  // false if the run ended before its program was built and verified
  OutputKind output = OutputKind::none;
  std::optional<VerificationRecord> verification;
  std::vector<Timing> timings;  // one for each requested size
  Fit fit;
  std::optional<Estimate> seconds_for_64_disks;
  std::optional<int> max_size_in_ten_minutes;
  std::vector<Cost> costs;  // ascending by level; exactly one is the main build's
  MemorySummary memory;
  std::optional<IdleTime> idle_time;
  std::optional<int> collapse_size;  // from which a program ends sooner than with fewer disks

  [[nodiscard]] const Cost& get_main_cost() const;
  // Returns null if it was not built at `level`.
  [[nodiscard]] const Cost* find_cost(OptimizationLevel level) const;

  // Whether it is known that none of its moves could be verified.
  [[nodiscard]] bool is_unverified() const {
    return verification && verification->max_verified_size == 0;
  }
};

struct RunSummary {
  RunRecords records;  // without those of failed builds
  std::vector<SolverSummary> solvers;
  std::optional<std::size_t> baseline_index;
  std::optional<double> slowdown;  // the median sample of the fitted sizes over their times
  bool are_long_solves_inflated = false;
  double cpu_clock_tick = 0;
  bool is_incomplete = false;

  // Needs a baseline_index, which exists if any ratio does.
  [[nodiscard]] const SolverSummary& get_baseline() const { return solvers.at(*baseline_index); }
  // Returns the solvers that did not fail, in the run's order.
  [[nodiscard]] std::vector<const SolverSummary*> get_reported_solvers() const;
};

// Analyzes the solvers and the sizes that `records.info` lists.
RunSummary analyze_run(RunRecords records);

// Returns `timing` over `baseline`, if both are measured.
std::optional<Estimate> compare_timings(const Timing& timing, const Timing& baseline);

// Small sizes measure mostly set-up, so their verdict is always `unclear`.
inline Verdict classify_ratio_at(const Estimate& ratio, int disk_count) {
  return disk_count < min_fitted_size ? Verdict::unclear : classify_ratio(ratio);
}

}  // namespace hanoi
