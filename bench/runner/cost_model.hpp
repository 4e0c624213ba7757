// Predicts what a sample of one benchmark costs, from its samples so far.
#pragma once

#include <cstdint>
#include <map>

#include "analysis/statistics/fit.hpp"
#include "bench/executor/benchmark.hpp"

namespace hanoi {

class CostModel {
 public:
  explicit CostModel(const Benchmark& benchmark)
      : startup_time_(benchmark.startup_time),
        overhead_(benchmark.overhead_time),
        is_program_(benchmark.info.is_program()) {}

  // `elapsed_time` is what the whole sample took, if that is typical.
  void add_sample(const SampleRequest& request, const TimingResult& timing,
                  std::optional<Seconds> elapsed_time);

  // The lowest effective time at each sampled size.
  [[nodiscard]] const TimesBySize& get_best_times() const { return best_times_; }
  [[nodiscard]] std::uint64_t get_iteration_count(int disk_count) const;
  [[nodiscard]] Seconds predict_sample_cost(int disk_count) const;

 private:
  [[nodiscard]] double extrapolate_time(const TimesBySize& times, int disk_count) const;

  Seconds startup_time_;
  Seconds overhead_;  // of a sample, besides its solves
  bool is_program_;
  TimesBySize best_times_;
  TimesBySize wall_times_;  // recent ones, which follow a busy machine
};

}  // namespace hanoi
