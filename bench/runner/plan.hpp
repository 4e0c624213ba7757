// Decides which samples to take in the remaining time. Pure functions.
//
// There are three classes of priority, and within each the cheapest sample comes first:
//   1. what the fit needs: many samples of the fitted sizes;
//   2. the first samples of each requested size, so that no size below a measured one is skipped;
//   3. repetitions, which a long solve gets only if it is an outlier.
// A class gives each instance about the same time, within bounds on its sample count.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "bench/platform/clock.hpp"

namespace hanoi {

// One benchmark at one size.
struct BenchmarkInstance {
  std::size_t benchmark_index = 0;
  int disk_count = 0;
  bool is_fitted = false;  // otherwise it is only requested
  int sample_count = 0;    // so far
  Seconds sample_cost{};
  Seconds setup_cost{};     // paid once, and shared with every instance that needs less
  bool is_outlier = false;  // its best time is well above what smaller sizes predict
};

struct Plan {
  std::vector<int> sample_counts;  // that each instance still gets
  Seconds duration{};
};

// `total_budget` is the time for all sampling, of which `remaining_time` is left.
Plan create_plan(std::span<const BenchmarkInstance> instances, Seconds remaining_time,
                 Seconds total_budget);

}  // namespace hanoi
