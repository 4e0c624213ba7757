#include "bench/runner/benchmark_runner.hpp"

#include <algorithm>
#include <cmath>

namespace hanoi {
namespace {

constexpr int max_calibration_size = 40;  // only a program that ignores n is still fast there
constexpr int max_calibration_stride = 4;
constexpr double max_calibration_share = 1.0 / 3;  // of the remaining time, for one sample
constexpr Seconds min_long_sample{0.01};           // a longer one is scheduled on its own

// Another level of a built-in solver is sampled at one size only, since it has no start-up to fit.
bool is_sampled_once(const Benchmark& benchmark) {
  return benchmark.id.level && !benchmark.info.is_program();
}

// Returns the largest fitted size, or none if the fit needs a larger one.
std::optional<int> find_last_size(const Benchmark& benchmark, const TimesBySize& times,
                                  const FitOptions& options) {
  if (!is_sampled_once(benchmark)) {
    if (!find_last_fitted_size(times, options)) return std::nullopt;
    const std::vector<int> sizes = fit_complexity(times, options).sizes;
    return sizes.empty() ? std::nullopt : std::optional(sizes.back());
  }
  // The middle of the main build's fitted sizes.
  const double target = get_fit_target(times, options) / 4;
  const auto time = std::ranges::find_if(times, [target](const auto& entry) {
    return entry.first >= min_fitted_size && entry.second >= target;
  });
  return time == times.end() ? std::nullopt : std::optional(time->first);
}

// Interference can last for several solves, so `size` is compared with every smaller one.
bool is_outlier(const TimesBySize& times, int size) {
  const auto time = times.find(size);
  return time != times.end() && std::any_of(times.begin(), time, [time](const auto& smaller) {
           return smaller.first >= min_fitted_size &&
                  time->second > (1 + min_significant_difference) *
                                     std::ldexp(smaller.second, time->first - smaller.first);
         });
}

}  // namespace

BenchmarkRunner::BenchmarkRunner(std::span<const Benchmark> benchmarks, RunnerOptions options,
                                 RunnerHost& host)
    : options_(std::move(options)), host_(host), random_(options_.seed) {
  for (const Benchmark& benchmark : benchmarks) {
    // The analysis fits every level with the options of the main build, which alone are recorded.
    const Benchmark& main =
        *std::ranges::find(benchmarks, BenchmarkId{benchmark.id.name}, &Benchmark::id);
    states_.push_back({&benchmark, get_fit_options(main.info, main.verification),
                       CostModel(benchmark), benchmark.max_size, benchmark.oversize_reason});
  }
}

// Calibration visits every requested size on its way, and strides over the others.
std::optional<int> BenchmarkRunner::get_next_calibration_size(const State& state) const {
  const Benchmark& benchmark = *state.benchmark;
  const TimesBySize& times = state.costs.get_best_times();
  if (state.has_failed || benchmark.min_size > state.max_size) return std::nullopt;
  if (state.sample_counts.empty()) return benchmark.min_size;
  const auto [size, seconds] = *times.rbegin();
  if (benchmark.verification.ignores_size || find_last_size(benchmark, times, state.fit_options) ||
      size >= std::min(state.max_size, max_calibration_size)) {
    return std::nullopt;
  }
  const double doublings = std::log2(get_fit_target(times, state.fit_options) / seconds);
  int next_size = size + std::clamp(static_cast<int>(doublings) - 2, 1, max_calibration_stride);
  const auto requested = std::ranges::upper_bound(options_.sizes, size);
  if (!benchmark.id.level && requested != options_.sizes.end())
    next_size = std::min(next_size, *requested);
  return std::min(next_size, state.max_size);
}

// Measures larger sizes, the cheapest first, until each benchmark has a fit or lacks the time.
void BenchmarkRunner::extend_calibration() {
  while (true) {
    State* cheapest = nullptr;
    Seconds min_cost = max_calibration_share * get_remaining_time();
    for (State& state : states_) {
      const std::optional<int> size = get_next_calibration_size(state);
      if (!size || state.costs.predict_sample_cost(*size) >= min_cost) continue;
      min_cost = state.costs.predict_sample_cost(*size);
      cheapest = &state;
    }
    if (cheapest == nullptr) return;
    measure_sample(*cheapest, *get_next_calibration_size(*cheapest));
  }
}

Seconds BenchmarkRunner::calibrate_benchmarks() {
  for (const State& state : states_) state.benchmark->executor->restart();  // all start in parallel
  for (State& state : states_) {
    const Benchmark& benchmark = *state.benchmark;
    if (!benchmark.info.is_program() && benchmark.min_size <= state.max_size)
      measure_sample(state, benchmark.min_size, false);
  }
  extend_calibration();
  sampling_budget_ = get_remaining_time();
  return create_plan(list_instances(), sampling_budget_, sampling_budget_).duration;
}

std::vector<BenchmarkInstance> BenchmarkRunner::list_instances() const {
  std::vector<BenchmarkInstance> instances;
  for (std::size_t index = 0; index < states_.size(); ++index) {
    const State& state = states_[index];
    const Benchmark& benchmark = *state.benchmark;
    const TimesBySize& times = state.costs.get_best_times();
    if (state.has_failed || state.sample_counts.empty()) continue;
    const int last_size =
        find_last_size(benchmark, times, state.fit_options).value_or(times.rbegin()->first);
    const int first_size = std::max(
        last_size - (is_sampled_once(benchmark) ? 0 : fitted_size_count - 1), min_fitted_size);
    Seconds cost{};
    for (int size = benchmark.min_size; size <= state.max_size; ++size) {
      // A program's fit also needs its start-up time.
      const bool is_fitted = (size >= first_size && size <= last_size) ||
                             (size == benchmark.min_size && benchmark.info.is_program());
      if (!is_fitted && (benchmark.id.level || !std::ranges::binary_search(options_.sizes, size)))
        continue;
      const int count = state.sample_counts.contains(size) ? state.sample_counts.at(size) : 0;
      // An unmeasured size never costs less than a smaller one, so that none is skipped.
      const Seconds predicted = state.costs.predict_sample_cost(size);
      if (count == 0) cost = std::max(cost, predicted);
      instances.push_back({index, size, is_fitted, count, count == 0 ? cost : predicted,
                           benchmark.executor->estimate_setup_time(size), is_outlier(times, size)});
    }
  }
  return instances;
}

// A round takes its share of every instance's planned samples, in random order. Long and first
// samples instead wait in a queue, and each round takes its share of their total time.
std::vector<BenchmarkInstance> BenchmarkRunner::select_round(
    std::span<const BenchmarkInstance> instances, const Plan& plan) {
  const int round_count = std::ranges::max(plan.sample_counts);

  std::vector<BenchmarkInstance> due;
  std::vector<BenchmarkInstance> queue;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const BenchmarkInstance& instance = instances[i];
    const int count = plan.sample_counts[i];
    if (!instance.is_fitted &&
        (instance.sample_count == 0 || instance.sample_cost > min_long_sample)) {
      if (count > 0) queue.push_back(instance);
      queue_credit_ += count * instance.sample_cost / round_count;
    } else if (std::uniform_int_distribution(1, round_count)(random_) <= count) {
      due.push_back(instance);
    }
  }
  std::ranges::shuffle(due, random_);
  std::ranges::stable_sort(queue, {}, [](const BenchmarkInstance& instance) {
    return std::pair(instance.sample_count, instance.sample_cost);
  });
  for (const BenchmarkInstance& instance : queue) {
    if (!due.empty() && queue_credit_ < instance.sample_cost / 2) break;
    queue_credit_ -= instance.sample_cost;
    due.push_back(instance);
    if (instance.sample_cost > min_long_sample) break;  // its time may change the plan
  }
  return due;
}

void BenchmarkRunner::run_rounds() {
  while (true) {
    extend_calibration();  // better samples can show that a fit needs a larger size
    const std::vector<BenchmarkInstance> instances = list_instances();
    const Plan plan = create_plan(instances, get_remaining_time(), sampling_budget_);
    if (plan.duration == Seconds::zero()) return;
    host_.report_progress(plan.duration);
    for (const State& state : states_) state.benchmark->executor->restart();
    for (const BenchmarkInstance& instance : select_round(instances, plan)) {
      State& state = states_[instance.benchmark_index];
      if (!state.has_failed && instance.disk_count <= state.max_size)
        measure_sample(state, instance.disk_count);
    }
  }
}

void BenchmarkRunner::measure_sample(State& state, int disk_count, bool is_recorded) {
  Executor& executor = *state.benchmark->executor;
  const Seconds setup_time = executor.estimate_setup_time(disk_count);
  const SampleRequest request{disk_count, state.costs.get_iteration_count(disk_count),
                              options_.timeout_rule.compute_timeout(
                                  state.costs.predict_sample_cost(disk_count) + setup_time)};
  const std::uint64_t pause_count = host_.count_pauses();
  const Seconds start_time = host_.get_elapsed_time();
  const Result<TimingResult> timing = executor.measure_sample(request, options_.stop);
  rethrow_external_failure(timing);
  if (!timing) return handle_failure(state, disk_count, timing.error());
  if (host_.count_pauses() != pause_count) return measure_sample(state, disk_count, is_recorded);

  const bool is_typical = is_recorded && setup_time == Seconds::zero();
  state.costs.add_sample(
      request, *timing,
      is_typical ? std::optional(host_.get_elapsed_time() - start_time) : std::nullopt);
  if (!is_recorded) return;
  constexpr double min_recorded_ns = 0.01;  // samples.csv has two decimals
  const double cpu_ns = timing->cpu_time.count();
  host_.write_record(Sample{state.benchmark->id, disk_count, ++state.sample_counts[disk_count],
                            request.iteration_count,
                            std::max(timing->wall_time.count(), min_recorded_ns),
                            cpu_ns > 0 ? std::optional(cpu_ns) : std::nullopt});
}

// A resource limit ends only the larger sizes. So does any failure of a program above the sizes
// that it has solved, and that of a solver beyond both its verification and the requested sizes.
void BenchmarkRunner::handle_failure(State& state, int disk_count, const Failure& failure) {
  const std::map<FailureKind, SkipReason> limits{{FailureKind::memory_limit, SkipReason::memory},
                                                 {FailureKind::file_limit, SkipReason::file_limit},
                                                 {FailureKind::killed, SkipReason::killed}};
  const Benchmark& benchmark = *state.benchmark;
  const bool is_new_size =
      !state.sample_counts.empty() && disk_count > state.sample_counts.rbegin()->first;
  if (limits.contains(failure.kind) ||
      (is_new_size &&
       (benchmark.info.is_program() || disk_count > std::max(options_.sizes.back(), level_size)))) {
    state.max_size = disk_count - 1;
    state.oversize_reason =
        limits.contains(failure.kind) ? limits.at(failure.kind) : SkipReason::failed;
    if (!benchmark.id.level)
      host_.write_record(LimitRecord{benchmark.id, disk_count, failure.detail});
    return;
  }
  state.has_failed = true;
  host_.record_failure(benchmark.id, {failure.kind, failure.detail, disk_count});
}

Seconds BenchmarkRunner::record_skips(SkipReason stop_reason) {
  Seconds missing_time{};
  for (const State& state : states_) {
    const Benchmark& benchmark = *state.benchmark;
    for (const int size : options_.sizes) {
      if (state.has_failed || benchmark.id.level || state.sample_counts.contains(size)) continue;
      SkipReason reason = size > state.max_size ? state.oversize_reason : stop_reason;
      if (size < benchmark.min_size) reason = SkipReason::too_small;
      // A size that did not fit anyway is projected even after an interrupt.
      const Seconds cost = state.costs.predict_sample_cost(size);
      if (reason == SkipReason::interrupted && cost > options_.deadline)
        reason = SkipReason::budget;
      if (reason == SkipReason::budget) missing_time += cost;
      host_.write_record(SkipRecord{benchmark.id, size, reason});
    }
  }
  return missing_time;
}

}  // namespace hanoi
