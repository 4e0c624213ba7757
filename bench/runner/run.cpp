#include "bench/runner/run.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "analysis/report/format.hpp"
#include "bench/executor/callgrind.hpp"
#include "bench/export/progress.hpp"
#include "bench/export/record_writer.hpp"
#include "bench/platform/machine.hpp"
#include "bench/platform/memory.hpp"
#include "bench/platform/signals.hpp"
#include "bench/runner/benchmark_runner.hpp"
#include "bench/verification/call_trace.hpp"
#include "build_config.hpp"

namespace hanoi {
namespace {

constexpr double budget_grace = 0.02;    // so that a last sample that overruns slightly is not lost
constexpr Seconds finishing_time{1};     // reserved for the tables, the charts and the report
constexpr double counting_share = 0.25;  // of the remaining budget, for Callgrind
constexpr Seconds max_counting_time{600};
constexpr Seconds max_unbudgeted_time = std::chrono::hours(24);
constexpr double advice_margin = 1.25;  // another run predicts a little differently
constexpr int traced_size = 4;          // its call tree fits half a page

RunInfo describe_run(const RunOptions& options) {
  RunInfo info;
  info.version = config::version;
  info.command = options.command_line;
  info.sizes = options.sizes;
  info.sink = options.sink;
  info.budget = options.budget ? std::format("{:g}s", options.budget->count()) : "none";
  info.seed = std::random_device()();
  info.date = format_local_time("%Y-%m-%dT%H:%M:%S%z");
  info.processor = get_processor_name();
  info.processor_details = get_processor_details();
  info.system = get_system_name();
  info.stack_limit = get_stack_limit();
  info.memory_bytes = get_available_memory();
  info.is_finished = false;
  info.compiler = config::compiler;
  info.flags = config::flags;
  info.is_optimized = parse_optimization_level(config::flags) != OptimizationLevel::O0;
  info.has_sanitizer = config::has_sanitizer;
  info.libraries = {{"Boost", config::boost_version},
                    {"Google Benchmark", config::benchmark_version}};
  return info;
}

SkipReason get_stop_reason() {
  return was_interrupted() ? SkipReason::interrupted : SkipReason::budget;
}

class RunSession final : private RunnerHost {
 public:
  RunSession(const RunOptions& options, const OutputDirectory& directory)
      : options_(options),
        directory_(directory),
        deadline_(options.budget.value_or(Seconds::max()) - finishing_time),
        writer_(directory.get_path()),
        monitor_(options.budget.transform(
            [](Seconds budget) { return (1 + budget_grace) * budget - finishing_time; })) {}

  std::string run_stages(const RunContext& context) {
    RunInfo info = describe_run(options_);
    progress_.print_line(
        "Verifying and profiling " +
        format_count(options_.solver_indices.size() + options_.programs.size(), "solver"));
    const BenchmarkSuite suite = prepare_suite(options_, context, deadline_, monitor_.get_token());
    info.solvers = suite.solvers;
    info.counter_error = count_instructions(suite);
    writer_.write_info(info);
    record_suite(suite);

    BenchmarkRunner runner(
        suite.benchmarks,
        {options_.sizes, deadline_, info.seed, context.timeout_rule, monitor_.get_token()}, *this);
    const Result<void> status = capture_failure([&] {
      announce_plan(runner.calibrate_benchmarks());
      runner.run_rounds();
    });
    if (!status && status.error().kind != FailureKind::cancelled)
      throw FailureException(status.error());
    const Seconds missing_time = runner.record_skips(get_stop_reason());
    info.is_finished = !was_interrupted();
    writer_.write_info(info);

    if (!options_.budget || !info.is_finished || missing_time == Seconds::zero()) return "";
    const Seconds budget =
        advice_margin * std::max(get_elapsed_time() + missing_time, *options_.budget);
    return budget > max_unbudgeted_time
               ? std::format("Measuring every size would take {}. ",
                             format_duration(missing_time.count()))
               : std::format("--budget {} would measure every size. ", format_budget(budget));
  }

 private:
  Seconds get_elapsed_time() override { return get_active_time() - start_time_; }
  std::uint64_t count_pauses() override { return get_pause_count(); }
  void write_record(const Record& record) override { writer_.write_record(record); }
  void report_progress(Seconds remaining_work) override { progress_.update_bar(remaining_work); }

  void record_failure(const BenchmarkId& id, const Failure& failure) override {
    const bool is_cancelled = failure.kind == FailureKind::cancelled;
    for (const int size : options_.sizes) {
      if (!id.level)
        write_record(SkipRecord{id, size, is_cancelled ? get_stop_reason() : SkipReason::faulty});
    }
    if (!is_cancelled) write_record(FailureRecord{id, failure.disk_count, failure.detail});
  }

  void record_suite(const BenchmarkSuite& suite) {
    for (const auto& [id, failure] : suite.failures) record_failure(id, failure);
    for (const Benchmark& benchmark : suite.benchmarks) {
      if (!benchmark.id.level) write_record(benchmark.verification);
      for (const ProfileRecord& record : benchmark.profile) write_record(record);
      for (const StackRecord& record : benchmark.stack_sweep) write_record(record);
    }
    // The trace is of the built-in recursion, so only a run that has one gets it.
    const auto uses_recursion = [](const SolverInfo& solver) {
      return solver.family != Family::iterative && solver.family != Family::reference;
    };
    if (!options_.programs.empty() || std::ranges::none_of(suite.solvers, uses_recursion)) return;
    for (const TraceStep& step : trace_solve({traced_size}, BaseCase::one_disk)) write_record(step);
  }

  // Returns why counts are missing, if any are.
  std::string count_instructions(const BenchmarkSuite& suite) {
    const Seconds end_time =
        get_elapsed_time() +
        std::min(counting_share * (deadline_ - get_elapsed_time()), max_counting_time);
    std::vector<CallgrindResult> results(suite.builds.size());
    run_in_parallel(results.size(), [&](std::size_t i) {
      results[i] = run_callgrind(suite.builds[i].solvers, suite.builds[i].worker,
                                 end_time - get_elapsed_time(), monitor_.get_token());
    });
    std::string error_message;
    for (const auto& [records, failure] : results) {
      for (const CounterRecord& record : records) write_record(record);
      if (failure && error_message.empty()) error_message = failure->detail;
    }
    return error_message;
  }

  void announce_plan(Seconds duration) {
    if (duration == Seconds::zero()) return;
    if (!options_.budget && duration > max_unbudgeted_time) {
      directory_.discard();
      throw_failure(FailureKind::usage,
                    "--budget 'none' would take {}, and the limit is a day. Lower --n, or give a "
                    "budget such as 1h: what does not fit is then projected",
                    format_duration(duration.count()));
    }
    progress_.print_line(
        std::format("Timing n = {}, which will take about {}. Ctrl-C stops and reports",
                    format_sizes(options_.sizes), format_duration(duration.count())));
  }

  const RunOptions& options_;
  const OutputDirectory& directory_;
  Seconds start_time_ = get_active_time();
  Seconds deadline_;
  RecordWriter writer_;
  StopMonitor monitor_;
  Progress progress_;
};

}  // namespace

std::string format_budget(Seconds time) {
  const double seconds = time.count();
  if (seconds <= 120) return std::format("{:.0f}s", std::ceil(seconds / 5) * 5);
  if (seconds <= 3 * 3600) return std::format("{:.0f}m", std::ceil(seconds / 60));
  return std::format("{:.0f}h", std::ceil(seconds / 3600));
}

std::string execute_run(const RunOptions& options, const RunContext& context,
                        const OutputDirectory& directory) {
  return RunSession(options, directory).run_stages(context);
}

}  // namespace hanoi
