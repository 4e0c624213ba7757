#include "bench/worker/sampler.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <optional>
#include <vector>

namespace hanoi {
namespace {

// The library's own reporters print, keep six digits, and do not survive a second run.
class Reporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      const auto count = static_cast<double>(run.iterations);
      timing = {Seconds(run.real_accumulated_time) / count,
                Seconds(run.cpu_accumulated_time) / count};
    }
  }

  std::optional<TimingResult> timing;
};

template <class Operation>
TimingResult time_operation(std::uint64_t iteration_count, Operation operation) {
  benchmark::ClearRegisteredBenchmarks();
  benchmark::RegisterBenchmark("solve",
                               [&operation](benchmark::State& state) {
                                 for ([[maybe_unused]] const auto iteration : state) operation();
                               })
      ->Iterations(static_cast<benchmark::IterationCount>(iteration_count))
      ->UseRealTime()
      ->MeasureProcessCPUTime();  // a helper thread's time counts

  Reporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  if (!reporter.timing) {
    throw_failure(FailureKind::system_error, "Google Benchmark reported no time");
  }
  return *reporter.timing;
}

}  // namespace

Sampler::Sampler(SinkKind kind, int max_size)
    : sink_(create_sink(kind, max_size)), buffer_(std::make_unique<MoveBuffer>()) {
  buffer_->context = {.sink = sink_.get(), .text = &printer_.get_stream()};
}

void Sampler::warm_up() const {
  time_operation(1, [this] { sink_->begin_solve(); });
}

TimingResult Sampler::measure_sample(const Solver& solver, int disk_count,
                                     std::uint64_t iteration_count) {
  const int small_size = 2 + disk_count % 2;  // odd and even towers may take different paths
  const Puzzle warm_up_puzzle{iteration_count > 1 ? disk_count : std::min(disk_count, small_size)};
  prepare_sink(solver, warm_up_puzzle.disks);
  solve_once(solver, warm_up_puzzle);

  const Puzzle puzzle{disk_count};
  prepare_sink(solver, disk_count);
  return time_operation(iteration_count, [&] { solve_once(solver, puzzle); });
}

}  // namespace hanoi
