// From raw samples to effective times.
#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "analysis/records/records.hpp"

namespace hanoi {

// Time without the processor must not count, so this is the lesser of wall and CPU time. A CPU time
// of 0 is no reading.
template <class Time>
constexpr Time get_effective_time(Time wall_time, Time cpu_time) {
  return cpu_time > Time{} ? std::min(wall_time, cpu_time) : wall_time;
}

// The samples of one benchmark at one size, in seconds per solve.
struct SampleGroup {
  std::vector<double> times;  // effective
  std::vector<double> wall_times;
  std::vector<double> cpu_times;  // those that span enough ticks of the CPU clock
};
using SamplesBySize = std::map<int, SampleGroup>;

// Returns the tick of a coarse CPU clock, such as WSL 1's, in seconds. 0 if `samples` show none.
double detect_cpu_clock_tick(std::span<const Sample> samples);

std::map<BenchmarkId, SamplesBySize> group_samples(std::span<const Sample> samples,
                                                   double cpu_clock_tick);

}  // namespace hanoi
