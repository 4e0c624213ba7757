// The complexity fit: T = fixed cost + C * (2^n - 1).
//
// It uses the shortest solves that are past set-up, because only a short solve can run without
// interference. The runner selects the same sizes with the same function, and samples them most.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/records/records.hpp"
#include "analysis/statistics/estimate.hpp"

namespace hanoi {

inline constexpr int min_fitted_size = 8;    // below it, set-up always matters
inline constexpr int fitted_size_count = 5;  // which span a factor of 16 in time

using TimesBySize = std::map<int, double>;  // in seconds

struct FitOptions {
  bool is_program = false;
  double launch_seconds = 0;  // of a program that starts a process for each solve
  bool needs_warm_up = false;
};
FitOptions get_fit_options(const SolverInfo& solver, const VerificationRecord& verification);

// Returns the time that a solve must reach to be the largest of the fit.
double get_fit_target(const TimesBySize& times, const FitOptions& options);

// Returns the first size that reaches the target and has enough sizes below it, if any does.
std::optional<int> find_last_fitted_size(const TimesBySize& times, const FitOptions& options);

enum class FitStatus { fitted, too_few_sizes, not_doubling, not_growing };
template <>
inline constexpr auto enum_names<FitStatus> =
    list_names("fitted", "too-few-sizes", "not-doubling", "not-growing");

struct Fit {
  FitStatus status = FitStatus::too_few_sizes;
  std::optional<double> startup_seconds;  // the time of the smallest size, if that is all set-up
  std::vector<int> sizes;                 // this and the base exist if fitted or not doubling
  std::optional<Estimate> growth_base;    // the b of T = a * b^n
  double fixed_seconds = 0;
  std::optional<Estimate> ns_per_move;  // C. This and the rest exist only if fitted
  std::optional<double> rms_error;      // relative, over the fitted sizes
  Estimate projection_ns_per_move;      // C, within the range of all measured sizes past set-up
  bool is_lower_bound = false;          // the cost per move rises with n
};

Fit fit_complexity(const TimesBySize& times, const FitOptions& options);

// Needs a fitted `fit`. It multiplies by the move count, so an error in the base has no effect.
Estimate project_seconds(const Fit& fit, int disk_count);

}  // namespace hanoi
