// Estimators with 95% intervals, as pure functions of positive values.
//
// Interference only adds time, so a time is a low quantile of its samples. Sizes are then treated
// as replicates: their scatter gives the intervals of C and of the growth base.
#pragma once

#include <span>
#include <vector>

#include "analysis/records/types.hpp"

namespace hanoi {

struct Estimate {
  double value = 0;
  double lower_bound = 0;
  double upper_bound = 0;
};

constexpr Estimate scale_estimate(const Estimate& estimate, double factor) {
  return {estimate.value * factor, estimate.lower_bound * factor, estimate.upper_bound * factor};
}

constexpr Estimate widen_interval(const Estimate& estimate, double fraction) {
  return {estimate.value, estimate.lower_bound / (1 + fraction),
          estimate.upper_bound * (1 + fraction)};
}

// The minimum itself follows rare bursts of speed, and a higher quantile needs a quieter machine.
inline constexpr double time_quantile = 0.02;
// A machine that is fast a tenth of the time shows that speed in 95% of sets of this many samples.
inline constexpr int sufficient_sample_count = 30;
// The best speed drifts by this much between runs, which the samples of one run cannot show.
inline constexpr double drift_tolerance = 0.03;
// Moving code by 32 bytes can change a time by 12%, which no interval shows.
inline constexpr double min_significant_difference = 0.15;

// Both need at least one value.
double compute_median(std::vector<double> values);
double compute_low_quantile(std::vector<double> values);

// Returns the low quantile of `times`. With few samples all may be slow, so the lower bound
// approaches the quantile divided by `slowdown`, the machine's usual time over its best.
Estimate estimate_time(std::vector<double> times, double slowdown);

// Returns the median of at least two `values`, with Student's t interval of their logarithms.
Estimate estimate_center(const std::vector<double>& values);

// Of two independent estimates. On the log scale, their half-widths add in quadrature.
Estimate estimate_ratio(const Estimate& numerator, const Estimate& denominator);

struct Point {
  double x = 0;
  double y = 0;
};

// Least squares. It needs two distinct x values, and with only two the interval has no width.
Estimate estimate_slope(std::span<const Point> points);

// The median of the intercepts of the lines through each pair of points (Theil and Sen), which one
// outlier cannot move.
double estimate_intercept(std::span<const Point> points);

enum class Verdict { faster, slower, unclear };
template <>
inline constexpr auto enum_names<Verdict> = list_names("faster", "slower", "unclear");

// `unclear` unless the whole interval of `ratio` shows min_significant_difference.
Verdict classify_ratio(const Estimate& ratio);

}  // namespace hanoi
