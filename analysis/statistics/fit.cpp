#include "analysis/statistics/fit.hpp"

#include <algorithm>
#include <cmath>

namespace hanoi {
namespace {

// Shorter than a scheduler's time slice, and long enough that a sixteenth of it hides the clock.
constexpr double solver_target_seconds = 0.6e-3;
// A program also takes page faults and warms up its interpreter in every solve.
constexpr double program_target_seconds = 8e-3;
constexpr double target_startup_ratio = 8;  // which leaves four sizes above min_startup_ratio
constexpr double min_startup_ratio = 1.5;   // a shorter solve is mostly start-up
constexpr double min_launch_share = 0.05;   // a shorter call is mostly its own first-run cost
constexpr double min_fixed_cost_ratio = 4;  // of the last size, as the fixed cost varies
constexpr double max_fixed_launches = 5;    // more would let slow growth pass for a fixed cost
// A JIT compiler works for about as long as its process takes to launch. While a program warms up
// its printing or its heap, its time doubles at several times its final cost per move.
constexpr double target_launches = 2;
constexpr double warm_up_launches = 10;
constexpr std::size_t min_fitted_count = 4;
// Time that doubles, even with a cost per move proportional to n, has a base within these.
constexpr double min_doubling_base = 1.85;
constexpr double max_doubling_base = 2.25;

double get_startup_seconds(const TimesBySize& times) {
  return !times.empty() && times.begin()->first < min_fitted_size ? times.begin()->second : 0;
}

double get_moves(int disk_count) { return static_cast<double>(move_count(disk_count)); }

Fit fit_up_to(const TimesBySize& times, const FitOptions& options, int last_size) {
  Fit fit;
  const double startup = get_startup_seconds(times);
  if (startup > 0) fit.startup_seconds = startup;

  std::vector<int> sizes;
  for (const auto& [size, seconds] : times) {
    const bool is_past_setup =
        size >= min_fitted_size &&
        seconds >= std::max(min_startup_ratio * startup, min_launch_share * options.launch_seconds);
    if (is_past_setup && (size <= last_size || sizes.size() < min_fitted_count))
      sizes.push_back(size);
  }
  if (sizes.size() < min_fitted_count) return fit;
  if (std::ssize(sizes) > fitted_size_count)
    sizes.erase(sizes.begin(), sizes.end() - fitted_size_count);

  std::vector<Point> points;
  points.reserve(sizes.size());
  for (const int size : sizes) points.push_back({get_moves(size), times.at(size)});
  const double fixed = std::clamp(estimate_intercept(points), startup,
                                  max_fixed_launches * std::max(startup, options.launch_seconds));
  const double warm_up = options.needs_warm_up ? warm_up_launches * options.launch_seconds : 0;
  if (points.back().y < std::max(min_fixed_cost_ratio * fixed, warm_up)) return fit;

  const auto get_cost = [&times, fixed](int size) {
    return 1e9 * std::max(times.at(size) - fixed, times.at(size) / max_fixed_launches) /
           get_moves(size);
  };
  std::vector<double> costs;
  points.clear();
  for (const int size : sizes) {
    costs.push_back(get_cost(size));
    points.push_back({static_cast<double>(size), std::log(costs.back())});
  }
  // The move count doubles, so any trend in the cost per move is the base's difference from 2.
  const Estimate slope = estimate_slope(points);
  const Estimate base{2 * std::exp(slope.value), 2 * std::exp(slope.lower_bound),
                      2 * std::exp(slope.upper_bound)};
  fit.sizes = sizes;
  // Inlining makes the cost per move vary with n, as code placement does.
  const double base_tolerance =
      std::pow(1 + min_significant_difference, 1.0 / (sizes.back() - sizes.front()));
  fit.growth_base = widen_interval(base, base_tolerance - 1);
  if (base.upper_bound < min_doubling_base || base.lower_bound > max_doubling_base) {
    fit.status = FitStatus::not_doubling;
    return fit;
  }

  fit.status = FitStatus::fitted;
  fit.fixed_seconds = fixed;
  fit.is_lower_bound = base.lower_bound > 2 && base.value > 2 * base_tolerance;
  fit.ns_per_move = widen_interval(estimate_center(costs), drift_tolerance);
  Estimate& range = fit.projection_ns_per_move = *fit.ns_per_move;
  for (auto time = times.find(sizes.front()); time != times.end(); ++time) {
    range.lower_bound = std::min(range.lower_bound, get_cost(time->first));
    range.upper_bound = std::max(range.upper_bound, get_cost(time->first));
  }
  double sum_of_squares = 0;
  for (const int size : sizes)
    sum_of_squares += std::pow(project_seconds(fit, size).value / times.at(size) - 1, 2);
  fit.rms_error = std::sqrt(sum_of_squares / static_cast<double>(sizes.size()));
  return fit;
}

}  // namespace

FitOptions get_fit_options(const SolverInfo& solver, const VerificationRecord& verification) {
  return {solver.is_program(), verification.launch_ns.value_or(0) * 1e-9, solver.needs_warm_up()};
}

double get_fit_target(const TimesBySize& times, const FitOptions& options) {
  return std::max(
      {options.is_program ? program_target_seconds : solver_target_seconds,
       target_startup_ratio * get_startup_seconds(times),
       (options.needs_warm_up ? warm_up_launches : target_launches) * options.launch_seconds});
}

std::optional<int> find_last_fitted_size(const TimesBySize& times, const FitOptions& options) {
  const double target = get_fit_target(times, options);
  // The preceding size must roughly agree, so that one disturbed sample cannot end the search.
  double predicted = 0;
  int previous_size = 0;
  for (const auto& [size, seconds] : times) {
    predicted = std::ldexp(predicted, size - previous_size + 1);
    if (size >= min_fitted_size + fitted_size_count - 1 && std::min(seconds, predicted) >= target)
      return size;
    predicted = seconds;
    previous_size = size;
  }
  return std::nullopt;
}

Fit fit_complexity(const TimesBySize& times, const FitOptions& options) {
  Fit fit;
  if (times.empty()) return fit;
  // A fixed cost above the start-up time is known only from a fit, and can need larger sizes.
  const int last_size = find_last_fitted_size(times, options).value_or(times.rbegin()->first);
  for (auto time = times.find(last_size); time != times.end() && fit.sizes.empty(); ++time) {
    fit = fit_up_to(times, options, time->first);
  }
  return fit;
}

Estimate project_seconds(const Fit& fit, int disk_count) {
  const Estimate work = scale_estimate(fit.projection_ns_per_move, 1e-9 * get_moves(disk_count));
  return {fit.fixed_seconds + work.value, fit.fixed_seconds + work.lower_bound,
          fit.fixed_seconds + work.upper_bound};
}

}  // namespace hanoi
