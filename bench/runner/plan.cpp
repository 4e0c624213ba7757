#include "bench/runner/plan.hpp"

#include <algorithm>
#include <ranges>

#include "analysis/statistics/estimate.hpp"

namespace hanoi {
namespace {

// A shared host can stay slow for over a second, so the fit is sampled for several.
constexpr Seconds max_fit_time{2.5};
constexpr double max_fit_share = 0.5;  // of the budget

constexpr int max_fit_sample_count = 8000;   // in all, which bounds samples.csv
constexpr int min_fit_sample_count = 3;      // of each fitted size, however long it takes
constexpr Seconds first_samples_time{0.01};  // for each size; a longer solve gets one sample
constexpr double repetition_share = 0.1;     // of the budget
constexpr Seconds max_repetition_time{60};

struct PriorityClass {
  bool is_for_fitted_only;
  Seconds time_per_instance;
  int min_sample_count;
  int max_sample_count;
  bool repeats_outliers = false;
};

int get_target_count(const PriorityClass& priority, const BenchmarkInstance& instance) {
  if (priority.is_for_fitted_only && !instance.is_fitted) return 0;
  const int min_count = priority.repeats_outliers && instance.is_outlier
                            ? min_fit_sample_count
                            : priority.min_sample_count;
  return static_cast<int>(std::clamp<double>(priority.time_per_instance / instance.sample_cost,
                                             min_count, priority.max_sample_count));
}

}  // namespace

Plan create_plan(std::span<const BenchmarkInstance> instances, Seconds remaining_time,
                 Seconds total_budget) {
  const auto fitted_count =
      static_cast<int>(std::ranges::count_if(instances, &BenchmarkInstance::is_fitted));
  const int other_count = static_cast<int>(instances.size()) - fitted_count;
  const Seconds fit_time = std::min(max_fit_time, max_fit_share * total_budget);
  const Seconds repetition_time = std::min(max_repetition_time, repetition_share * total_budget);

  const std::array<PriorityClass, 3> priorities{
      {{true, fit_time / std::max(fitted_count, 1), min_fit_sample_count,
        min_fit_sample_count + max_fit_sample_count / std::max(fitted_count, 1)},
       {false, first_samples_time, 1, sufficient_sample_count},
       {false, repetition_time / std::max(other_count, 1), 1, sufficient_sample_count, true}}};

  auto order = std::ranges::to<std::vector>(std::views::iota(0UZ, instances.size()));
  std::ranges::stable_sort(order, {},
                           [instances](std::size_t i) { return instances[i].sample_cost; });
  Plan plan{std::vector<int>(instances.size()), {}};
  Seconds setup_cost{};
  for (const PriorityClass& priority : priorities) {
    for (const std::size_t index : order) {
      const BenchmarkInstance& instance = instances[index];
      const int missing_count =
          get_target_count(priority, instance) - instance.sample_count - plan.sample_counts[index];
      const Seconds extra_setup = std::max(instance.setup_cost - setup_cost, Seconds::zero());
      const double affordable_count =
          (remaining_time - plan.duration - extra_setup) / instance.sample_cost;
      const int count =
          static_cast<int>(std::clamp<double>(affordable_count, 0, std::max(missing_count, 0)));
      if (count == 0) continue;
      plan.sample_counts[index] += count;
      plan.duration += count * instance.sample_cost + extra_setup;
      setup_cost += extra_setup;
    }
  }
  return plan;
}

}  // namespace hanoi
