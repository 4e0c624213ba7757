#include "analysis/statistics/estimate.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace hanoi {
namespace {

constexpr double tail_probability = 0.025;

double get_t_quantile(std::size_t degrees_of_freedom) {
  using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return quantile(
      boost::math::students_t_distribution<double, Policy>(static_cast<double>(degrees_of_freedom)),
      1 - tail_probability);
}

double get_order_statistic(std::vector<double>& values, double index) {
  const auto nth =
      values.begin() + std::min(static_cast<std::ptrdiff_t>(index), std::ssize(values) - 1);
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace

double compute_median(std::vector<double> values) {
  const auto count = static_cast<double>(values.size());
  return (get_order_statistic(values, (count - 1) / 2) + get_order_statistic(values, count / 2)) /
         2;
}

double compute_low_quantile(std::vector<double> values) {
  return get_order_statistic(values, time_quantile * static_cast<double>(values.size()));
}

Estimate estimate_time(std::vector<double> times, double slowdown) {
  const auto count = static_cast<double>(times.size());
  const double value = compute_low_quantile(times);
  // The number of samples below the true quantile is binomial: this is its mean plus two
  // deviations.
  const double upper_index = time_quantile * count + 2 * std::sqrt(time_quantile * count);
  const double shortfall = std::max(1 - count / sufficient_sample_count, 0.0);
  return {value, std::min(std::ranges::min(times), value / std::pow(slowdown, shortfall)),
          get_order_statistic(times, upper_index)};
}

Estimate estimate_center(const std::vector<double>& values) {
  const double median = compute_median(values);
  const auto count = static_cast<double>(values.size());
  double sum_of_squares = 0;
  for (const double value : values) sum_of_squares += std::pow(std::log(value / median), 2);
  const double half_width =
      get_t_quantile(values.size() - 1) * std::sqrt(sum_of_squares / (count - 1) / count);
  return {median, median / std::exp(half_width), median * std::exp(half_width)};
}

Estimate estimate_ratio(const Estimate& numerator, const Estimate& denominator) {
  const auto get_below = [](const Estimate& e) { return std::log(e.value / e.lower_bound); };
  const auto get_above = [](const Estimate& e) { return std::log(e.upper_bound / e.value); };
  const double ratio = numerator.value / denominator.value;
  return {ratio, ratio * std::exp(-std::hypot(get_below(numerator), get_above(denominator))),
          ratio * std::exp(std::hypot(get_above(numerator), get_below(denominator)))};
}

Estimate estimate_slope(std::span<const Point> points) {
  const auto count = static_cast<double>(points.size());
  Point mean;
  for (const auto& [x, y] : points) mean = {mean.x + x / count, mean.y + y / count};
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (const auto& [x, y] : points) {
    xx += (x - mean.x) * (x - mean.x);
    xy += (x - mean.x) * (y - mean.y);
    yy += (y - mean.y) * (y - mean.y);
  }
  const double slope = xy / xx;
  if (points.size() == 2) return {slope, slope, slope};
  const double residual = std::max(yy - slope * xy, 0.0);
  const double half_width =
      get_t_quantile(points.size() - 2) * std::sqrt(residual / (count - 2) / xx);
  return {slope, slope - half_width, slope + half_width};
}

double estimate_intercept(std::span<const Point> points) {
  std::vector<double> intercepts;
  for (const Point& a : points) {
    for (const Point& b : points) {
      if (a.x < b.x) intercepts.push_back(a.y - a.x * (b.y - a.y) / (b.x - a.x));
    }
  }
  return compute_median(intercepts);
}

Verdict classify_ratio(const Estimate& ratio) {
  if (ratio.upper_bound * (1 + min_significant_difference) < 1) return Verdict::faster;
  return ratio.lower_bound > 1 + min_significant_difference ? Verdict::slower : Verdict::unclear;
}

}  // namespace hanoi
