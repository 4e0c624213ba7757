#include <cmath>
#include <numbers>
#include <random>

#include "analysis/statistics/estimate.hpp"
#include "analysis/statistics/samples.hpp"
#include "tests/support/catch.hpp"

namespace hanoi {

TEST_CASE("a time is the second percentile of its samples and with few samples their minimum") {
  std::vector<double> times;
  for (int value = 200; value >= 1; --value) times.push_back(value);
  const Estimate estimate = estimate_time(times, 2);
  CHECK(estimate.value == 5);
  CHECK(estimate.lower_bound == 1);
  CHECK(estimate.upper_bound == 9);
  CHECK(estimate_time({3, 2, 4}, 1).value == 2);
  CHECK(compute_median({6, 1, 5, 2, 4, 3}) == 3.5);
  CHECK(compute_median({3, 1, 2}) == 2);
}

TEST_CASE("the interval of one sample reaches down by nearly the machine's slowdown") {
  CHECK(estimate_time({10}, 2).lower_bound == Approx(5.12).margin(0.01));
  CHECK(estimate_time({10}, 1).lower_bound == 10);
}

TEST_CASE("the interval of a center is a t interval on logarithms") {
  // The logarithms are -1, 0 and 1, and t for two degrees of freedom is 4.302653.
  const Estimate center = estimate_center({std::exp(-1.0), 1, std::numbers::e});
  CHECK(center.value == 1);
  CHECK(std::log(center.upper_bound) == Approx(4.302653 / std::sqrt(3.0)));
  CHECK(std::log(center.lower_bound) == Approx(-4.302653 / std::sqrt(3.0)));
}

TEST_CASE("a verdict needs a difference of 15% over the whole interval") {
  CHECK(classify_ratio({0.8, 0.75, 0.869}) == Verdict::faster);
  CHECK(classify_ratio({0.8, 0.75, 0.870}) == Verdict::unclear);
  CHECK(classify_ratio({1.14, 1.139, 1.141}) == Verdict::unclear);
  CHECK(classify_ratio({1.2, 1.151, 1.3}) == Verdict::slower);
}

TEST_CASE("a ratio and its inverse have inverse intervals") {
  const Estimate ratio = estimate_ratio({10, 9, 13}, {4, 3, 4.1});
  const Estimate inverse = estimate_ratio({4, 3, 4.1}, {10, 9, 13});
  CHECK(ratio.value == Approx(2.5));
  CHECK(ratio.lower_bound == Approx(1 / inverse.upper_bound));
  CHECK(ratio.upper_bound == Approx(1 / inverse.lower_bound));
}

TEST_CASE("a slope has the textbook interval and an intercept ignores one outlier") {
  // Slope 0.8, residual sum 1.8, and a sum of squares of 5 in x.
  const Estimate slope = estimate_slope(std::vector<Point>{{1, 1}, {2, 3}, {3, 2}, {4, 4}});
  CHECK(slope.value == Approx(0.8));
  CHECK(slope.upper_bound == Approx(0.8 + 4.302653 * std::sqrt(1.8 / 2 / 5)));
  CHECK(estimate_intercept(std::vector<Point>{{1, 12}, {2, 14}, {4, 99}, {8, 26}, {16, 42}}) ==
        Approx(10));
}

TEST_CASE("samples without a CPU time are no sign of a coarse clock") {
  std::vector<Sample> samples(50, {{"a"}, 10, 1, 1, 1e6, std::nullopt});
  samples[0].cpu_ns = 0.9e6;
  CHECK(detect_cpu_clock_tick(samples) == 0);
  samples[0].cpu_ns = 1e9 / 64;
  CHECK(detect_cpu_clock_tick(samples) == 1.0 / 64);
}

}  // namespace hanoi
