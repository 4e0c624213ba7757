// Times the benchmarks: calibration finds the sizes that each fit needs, and then rounds of samples
// follow the plan, which is remade before each round.
#pragma once

#include <map>
#include <random>
#include <span>
#include <vector>

#include "analysis/records/raw_files.hpp"
#include "bench/runner/cost_model.hpp"
#include "bench/runner/plan.hpp"

namespace hanoi {

// The clock and the output of the runner. Tests supply a simulated one.
class RunnerHost {
 public:
  virtual ~RunnerHost() = default;

  virtual Seconds get_elapsed_time() = 0;
  virtual std::uint64_t count_pauses() = 0;
  virtual void write_record(const Record& record) = 0;
  virtual void record_failure(const BenchmarkId& id, const Failure& failure) = 0;
  virtual void report_progress(Seconds remaining_work) = 0;
};

struct RunnerOptions {
  std::vector<int> sizes;  // ascending
  Seconds deadline{};      // on the host's clock
  std::uint32_t seed = 0;
  TimeoutRule timeout_rule{};
  std::stop_token stop{};
};

class BenchmarkRunner {
 public:
  // A benchmark of another level needs its main build in `benchmarks`.
  BenchmarkRunner(std::span<const Benchmark> benchmarks, RunnerOptions options, RunnerHost& host);

  // Both throw FailureKind::cancelled and FailureKind::system_error. The first returns the planned
  // duration of the second.
  Seconds calibrate_benchmarks();
  void run_rounds();

  // Writes a record for each requested size without a sample. Returns the time that one sample of
  // each size that only lacked budget would take.
  Seconds record_skips(SkipReason stop_reason);

 private:
  struct State {
    const Benchmark* benchmark;
    FitOptions fit_options;
    CostModel costs;
    int max_size;
    SkipReason oversize_reason;
    bool has_failed = false;
    std::map<int, int> sample_counts{};
  };

  [[nodiscard]] Seconds get_remaining_time() const {
    return options_.deadline - host_.get_elapsed_time();
  }
  [[nodiscard]] std::optional<int> get_next_calibration_size(const State& state) const;
  void extend_calibration();
  [[nodiscard]] std::vector<BenchmarkInstance> list_instances() const;
  std::vector<BenchmarkInstance> select_round(std::span<const BenchmarkInstance> instances,
                                              const Plan& plan);
  void measure_sample(State& state, int disk_count, bool is_recorded = true);
  void handle_failure(State& state, int disk_count, const Failure& failure);

  RunnerOptions options_;
  RunnerHost& host_;
  std::vector<State> states_;
  std::mt19937 random_;
  Seconds sampling_budget_{};
  Seconds queue_credit_{};  // time that earlier rounds allotted to queued samples, and did not use
};

}  // namespace hanoi
