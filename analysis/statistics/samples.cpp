#include "analysis/statistics/samples.hpp"

#include <cmath>

namespace hanoi {
namespace {

constexpr double min_tick_count = 50;  // which bounds the rounding error at 2%

double get_total_cpu_seconds(const Sample& sample) {
  return sample.cpu_ns.value_or(0) * 1e-9 * static_cast<double>(sample.iteration_count);
}

}  // namespace

double detect_cpu_clock_tick(std::span<const Sample> samples) {
  if (std::ranges::none_of(samples, [](const Sample& sample) { return sample.cpu_ns.has_value(); }))
    return 0;
  for (const double frequency : {64, 100, 250}) {  // of Windows, and of common kernels
    const auto is_whole_ticks = [frequency](const Sample& sample) {
      const double ticks = get_total_cpu_seconds(sample) * frequency;
      return !sample.cpu_ns || (ticks > 0.5 && std::abs(ticks - std::round(ticks)) < 0.01);
    };
    if (std::ranges::all_of(samples, is_whole_ticks)) return 1 / frequency;
  }
  return 0;
}

std::map<BenchmarkId, SamplesBySize> group_samples(std::span<const Sample> samples,
                                                   double cpu_clock_tick) {
  std::map<BenchmarkId, SamplesBySize> groups;
  for (const Sample& sample : samples) {
    SampleGroup& group = groups[sample.id][sample.disk_count];
    const bool has_cpu_time =
        sample.cpu_ns && get_total_cpu_seconds(sample) >= min_tick_count * cpu_clock_tick;
    const double cpu_time = has_cpu_time ? *sample.cpu_ns * 1e-9 : 0;
    group.wall_times.push_back(sample.wall_ns * 1e-9);
    group.times.push_back(get_effective_time(group.wall_times.back(), cpu_time));
    if (has_cpu_time) group.cpu_times.push_back(cpu_time);
  }
  return groups;
}

}  // namespace hanoi
