#include "bench/runner/cost_model.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/statistics/samples.hpp"

namespace hanoi {
namespace {

// Long enough to hide a 1 µs clock tick, and short enough to fall between interruptions.
constexpr double min_sample_seconds = 150e-6;
constexpr double min_solve_seconds = 1e-9;
constexpr Seconds min_overhead{20e-6};
constexpr double smoothing = 0.2;            // the weight of a new sample in a moving average
constexpr double max_outlier_factor = 3;     // by which one sample may exceed that average
constexpr double max_doubling_factor = 2.5;  // faster growth at two sizes in a row is not noise

double update_average(double average, double value) {
  return std::lerp(average, std::min(value, max_outlier_factor * average), smoothing);
}

// A worker runs one more solve first, to warm the caches.
double count_solves(std::uint64_t iteration_count) {
  return static_cast<double>(iteration_count > 1 ? iteration_count + 1 : 1);
}

}  // namespace

void CostModel::add_sample(const SampleRequest& request, const TimingResult& timing,
                           std::optional<Seconds> elapsed_time) {
  const double wall_seconds = std::max(Seconds(timing.wall_time).count(), min_solve_seconds);
  const double seconds = get_effective_time(wall_seconds, Seconds(timing.cpu_time).count());
  double& best = best_times_.try_emplace(request.disk_count, seconds).first->second;
  best = std::min(best, seconds);
  const double expected =
      wall_times_.empty() ? wall_seconds : extrapolate_time(wall_times_, request.disk_count);
  double& average =
      wall_times_
          .try_emplace(request.disk_count,
                       std::min(wall_seconds, max_outlier_factor * std::max(expected, seconds)))
          .first->second;
  average = update_average(average, wall_seconds);
  if (!elapsed_time) return;
  const double overhead =
      elapsed_time->count() - count_solves(request.iteration_count) * wall_seconds;
  overhead_ =
      Seconds(update_average(std::max(overhead_, min_overhead).count(), std::max(overhead, 0.0)));
}

// Doubles the time of the nearest smaller size, unless the best times clearly grow faster.
double CostModel::extrapolate_time(const TimesBySize& times, int disk_count) const {
  auto known = times.upper_bound(disk_count);
  if (known == times.begin()) return startup_time_.count() + min_solve_seconds;
  const auto [size, seconds] = *--known;
  double growth = 2;
  if (best_times_.contains(size - 1) && best_times_.contains(size - 2)) {
    const double observed = std::min(best_times_.at(size) / best_times_.at(size - 1),
                                     best_times_.at(size - 1) / best_times_.at(size - 2));
    if (observed > max_doubling_factor) growth = observed;
  }
  const double startup = std::min(startup_time_.count(), seconds);
  return startup + (seconds - startup) * std::pow(growth, disk_count - size);
}

std::uint64_t CostModel::get_iteration_count(int disk_count) const {
  if (is_program_ || best_times_.empty()) return 1;
  // A solver that sleeps would take far too long to fill the sample with CPU time.
  const double seconds = std::max(extrapolate_time(best_times_, disk_count),
                                  extrapolate_time(wall_times_, disk_count) / max_outlier_factor);
  return static_cast<std::uint64_t>(std::ceil(min_sample_seconds / seconds));
}

Seconds CostModel::predict_sample_cost(int disk_count) const {
  return std::max(overhead_, min_overhead) + Seconds(count_solves(get_iteration_count(disk_count)) *
                                                     extrapolate_time(wall_times_, disk_count));
}

}  // namespace hanoi
