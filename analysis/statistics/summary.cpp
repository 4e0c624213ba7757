#include "analysis/statistics/summary.hpp"

#include <algorithm>
#include <set>

#include "analysis/statistics/samples.hpp"

namespace hanoi {
namespace {

using SampleGroups = std::map<BenchmarkId, SamplesBySize>;

// A solver can fail after it has been profiled and sampled, and then none of its records count.
std::set<BenchmarkId> remove_failed_builds(RunRecords& run) {
  std::set<BenchmarkId> failed_ids;
  for (const FailureRecord& failure : run.failures) failed_ids.insert(failure.id);
  for (const SkipRecord& skip : run.skips) {
    if (skip.reason == SkipReason::faulty) failed_ids.insert(skip.id);
  }
  const auto has_failed = [&failed_ids](const auto& record) {
    return failed_ids.contains(record.id) || failed_ids.contains({record.id.name});
  };
  std::erase_if(run.samples, has_failed);
  std::erase_if(run.counters, has_failed);
  std::erase_if(run.profiles, has_failed);
  std::erase_if(run.verifications, has_failed);
  return failed_ids;
}

// A program's large solves are not verified. If its move counter overflows, or it rejects a size,
// it ends sooner than with fewer disks. If it only stops printing, its time soon grows again.
std::optional<int> find_collapse(const TimesBySize& times) {
  constexpr double min_grown_seconds = 1e-3;
  constexpr double growth_factor = 4;      // more than noise, and less than three doublings
  constexpr double collapse_factor = 0.5;  // a fourth of the expected time, so not noise
  for (auto next = times.begin(), previous = next; next != times.end(); previous = next++) {
    const bool has_grown =
        previous->second > std::max(growth_factor * times.begin()->second, min_grown_seconds);
    const bool recovers = times.rbegin()->second > growth_factor * previous->second;
    if (has_grown && next->second < collapse_factor * previous->second && !recovers)
      return next->first;
  }
  return std::nullopt;
}

std::optional<IdleTime> find_idle_time(const SamplesBySize& samples) {
  constexpr double min_idle_share = 1.0 / 3;
  double max_idle_seconds = 0.005;  // starting a process and reaping it take less
  std::optional<IdleTime> result;
  for (const auto& [size, group] : samples) {
    const IdleTime time{size, std::ranges::min(group.wall_times),
                        compute_low_quantile(group.times)};
    const double idle_seconds = time.wall_seconds - time.effective_seconds;
    if (idle_seconds < std::max(max_idle_seconds, min_idle_share * time.effective_seconds))
      continue;
    max_idle_seconds = idle_seconds;
    result = time;
  }
  return result;
}

TimesBySize compute_times(const SamplesBySize& samples) {
  TimesBySize times;
  for (const auto& [size, group] : samples) times[size] = compute_low_quantile(group.times);
  return times;
}

Fit fit_samples(const SolverSummary& solver, const SamplesBySize& samples) {
  return fit_complexity(
      compute_times(samples),
      get_fit_options(solver.info, solver.verification.value_or(VerificationRecord{})));
}

// Fits the main build, and removes the samples from a collapse upwards.
void add_fit(SolverSummary& solver, SamplesBySize& samples) {
  constexpr double max_seconds = 600;
  if (solver.info.is_program()) solver.collapse_size = find_collapse(compute_times(samples));
  if (solver.collapse_size) samples.erase(samples.find(*solver.collapse_size), samples.end());
  solver.idle_time = find_idle_time(samples);
  if (solver.verification && solver.verification->ignores_size) {
    solver.fit.status = FitStatus::not_growing;
    return;
  }
  solver.fit = fit_samples(solver, samples);
  if (!solver.fit.ns_per_move) return;
  solver.seconds_for_64_disks = project_seconds(solver.fit, max_disk_count);
  int& size = solver.max_size_in_ten_minutes.emplace(0);
  while (size < solver.memory.max_size_in_memory.value_or(max_disk_count) &&
         project_seconds(solver.fit, size + 1).value <= max_seconds)
    ++size;
}

double convert_to_ns_per_move(int disk_count) {
  return 1e9 / static_cast<double>(move_count(disk_count));
}

Timing create_timing(const SolverSummary& solver, int size, const SamplesBySize& samples,
                     const RunSummary& run) {
  Timing timing;
  timing.disk_count = size;
  if (const auto group = samples.find(size); group != samples.end()) {
    const auto& [times, wall_times, cpu_times] = group->second;
    timing.sample_count = times.size();
    timing.status = TimingStatus::measured;
    timing.seconds =
        widen_interval(estimate_time(times, run.slowdown.value_or(1)), drift_tolerance);
    if (!cpu_times.empty()) timing.cpu_seconds = compute_low_quantile(cpu_times);
    if (const auto previous = samples.find(size - 1); previous != samples.end()) {
      timing.growth_ratio = timing.seconds->value / compute_low_quantile(previous->second.times);
    }
  } else if (size < solver.collapse_size.value_or(max_disk_count + 1)) {
    for (const SkipRecord& skip : run.records.skips) {
      if (skip.disk_count == size && skip.id.name == solver.info.name)
        timing.skip_reason = skip.reason;
    }
    if (timing.skip_reason == SkipReason::budget &&
        size > solver.memory.max_size_in_memory.value_or(size)) {
      timing.skip_reason = SkipReason::memory;
    }
    if (timing.skip_reason == SkipReason::budget && solver.fit.ns_per_move &&
        size > solver.fit.sizes.front()) {
      timing.status = TimingStatus::projected;
      timing.seconds = project_seconds(solver.fit, size);
    }
  }
  if (timing.seconds)
    timing.ns_per_move = scale_estimate(*timing.seconds, convert_to_ns_per_move(size));
  return timing;
}

// A built-in solver's set-up is negligible at the one size at which another level is sampled.
std::optional<Estimate> estimate_level_cost(const SolverSummary& solver,
                                            const SamplesBySize& samples, double slowdown) {
  if (samples.empty() || solver.fit.status == FitStatus::not_doubling) return std::nullopt;
  if (solver.info.is_program()) return fit_samples(solver, samples).ns_per_move;
  const auto& [size, group] = *std::ranges::max_element(samples, {}, [](const auto& entry) {
    return std::pair(entry.second.times.size(), entry.first);
  });
  if (size < min_fitted_size) return std::nullopt;
  return widen_interval(
      scale_estimate(estimate_time(group.times, slowdown), convert_to_ns_per_move(size)),
      drift_tolerance);
}

void add_costs(SolverSummary& solver, SampleGroups& groups, const RunSummary& run) {
  const RunInfo& info = run.records.info;
  const auto add_cost = [&](const BenchmarkId& id, Cost cost) {
    const auto counters = std::ranges::find(run.records.counters, id, &CounterRecord::id);
    if (counters != run.records.counters.end()) {
      const auto divide_by_moves = [&counters](std::uint64_t count) {
        return static_cast<double>(count) / static_cast<double>(move_count(counters->disk_count));
      };
      cost.instructions = divide_by_moves(counters->instruction_count);
      cost.calls = counters->call_count.transform(divide_by_moves);
      cost.memory_accesses = divide_by_moves(counters->memory_access_count);
      cost.system_calls = divide_by_moves(counters->system_call_count);
    }
    if (cost.is_main || cost.ns_per_move || cost.instructions) solver.costs.push_back(cost);
  };
  Cost cost;
  cost.level = solver.info.is_program() || info.flags.empty()
                   ? solver.info.level
                   : parse_optimization_level(info.flags);
  cost.is_main = true;
  cost.ns_per_move = solver.fit.ns_per_move;
  add_cost({solver.info.name}, cost);
  for (const OptimizationLevel level : all_levels) {
    const BenchmarkId id{solver.info.name, level};
    cost.level = level;
    cost.is_main = false;
    cost.ns_per_move = estimate_level_cost(solver, groups[id], run.slowdown.value_or(1));
    if (solver.find_cost(level) == nullptr) add_cost(id, cost);
  }
  std::ranges::sort(solver.costs, {}, &Cost::level);
}

// Returns the first recursive solver or else the first solver, or that program's silent variant.
std::optional<std::size_t> select_baseline(const std::vector<SolverSummary>& solvers) {
  const auto baseline = std::ranges::min_element(solvers, {}, [](const SolverSummary& solver) {
    return std::tuple(solver.has_failed, solver.info.family != Family::recursive,
                      solver.info.family == Family::reference);
  });
  if (baseline == solvers.end() || baseline->has_failed) return std::nullopt;
  const auto silent = std::ranges::find_if(solvers, [&baseline](const SolverSummary& solver) {
    return !solver.has_failed && solver.info.silent_variant_of == baseline->info.name;
  });
  return (silent == solvers.end() ? baseline : silent) - solvers.begin();
}

void add_ratios(SolverSummary& solver, const SolverSummary& baseline) {
  // Such a ratio would measure formatting.
  if (solver.output != baseline.output && solver.output != OutputKind::printed &&
      baseline.output != OutputKind::printed)
    return;
  const bool is_baseline = &solver == &baseline;
  for (std::size_t i = 0; i < solver.timings.size(); ++i) {
    std::optional<Estimate>& ratio = solver.timings[i].ratio =
        compare_timings(solver.timings[i], baseline.timings[i]);
    if (ratio && is_baseline) ratio = {1, 1, 1};
  }
  for (Cost& cost : solver.costs) {
    const Cost* other = &baseline.get_main_cost();
    if (cost.level && other->level) other = baseline.find_cost(*cost.level);
    if (other == nullptr || !other->ns_per_move || !cost.ns_per_move) continue;
    cost.ratio =
        is_baseline ? Estimate{1, 1, 1} : estimate_ratio(*cost.ns_per_move, *other->ns_per_move);
  }
}

OutputKind get_output_kind(const SolverInfo& solver, const RunInfo& run) {
  if (solver.prints || (!solver.is_program() && run.sink == SinkKind::text))
    return OutputKind::printed;
  return solver.formats ? OutputKind::formatted : OutputKind::none;
}

}  // namespace

const Cost& SolverSummary::get_main_cost() const {
  return *std::ranges::find_if(costs, &Cost::is_main);
}

const Cost* SolverSummary::find_cost(OptimizationLevel level) const {
  const auto cost = std::ranges::find(costs, std::optional(level), &Cost::level);
  return cost == costs.end() ? nullptr : &*cost;
}

std::vector<const SolverSummary*> RunSummary::get_reported_solvers() const {
  std::vector<const SolverSummary*> reported;
  for (const SolverSummary& solver : solvers) {
    if (!solver.has_failed && solver.is_prepared) reported.push_back(&solver);
  }
  return reported;
}

std::optional<Estimate> compare_timings(const Timing& timing, const Timing& baseline) {
  if (timing.status != TimingStatus::measured || baseline.status != TimingStatus::measured)
    return std::nullopt;
  return estimate_ratio(*timing.seconds, *baseline.seconds);
}

RunSummary analyze_run(RunRecords records) {
  const std::set<BenchmarkId> failed_ids = remove_failed_builds(records);
  RunSummary run;
  run.cpu_clock_tick = detect_cpu_clock_tick(records.samples);
  SampleGroups groups = group_samples(records.samples, run.cpu_clock_tick);
  run.is_incomplete =
      !records.info.is_finished ||
      std::ranges::contains(records.skips, SkipReason::interrupted, &SkipRecord::reason);
  run.records = std::move(records);

  std::vector<double> slowdowns;
  for (const SolverInfo& info : run.records.info.solvers) {
    SolverSummary& solver = run.solvers.emplace_back();
    solver.info = info;
    solver.has_failed = failed_ids.contains({info.name});
    solver.output = get_output_kind(info, run.records.info);
    solver.memory = analyze_memory(run.records, info);
    for (const VerificationRecord& verification : run.records.verifications) {
      if (verification.id.name == info.name) solver.verification = verification;
    }
    SamplesBySize& samples = groups[{info.name}];
    solver.is_prepared = solver.verification || !samples.empty() || !info.is_program();
    add_fit(solver, samples);
    for (const int size : solver.fit.sizes) {
      const std::vector<double>& times = samples.at(size).times;
      if (times.size() > 2)
        slowdowns.push_back(compute_median(times) / compute_low_quantile(times));
    }
  }
  if (!slowdowns.empty()) run.slowdown = compute_median(slowdowns);

  constexpr double inflation = 1 + min_significant_difference;
  for (SolverSummary& solver : run.solvers) {
    for (const int size : run.records.info.sizes) {
      const Timing& timing =
          solver.timings.emplace_back(create_timing(solver, size, groups[{solver.info.name}], run));
      if (timing.status == TimingStatus::measured && solver.fit.ns_per_move &&
          size > solver.fit.sizes.back() && run.slowdown > inflation &&
          timing.seconds->value > inflation * project_seconds(solver.fit, size).value) {
        run.are_long_solves_inflated = true;
      }
    }
    add_costs(solver, groups, run);
  }
  run.baseline_index = select_baseline(run.solvers);
  for (SolverSummary& solver : run.solvers) {
    if (run.baseline_index) add_ratios(solver, run.get_baseline());
  }
  return run;
}

}  // namespace hanoi
