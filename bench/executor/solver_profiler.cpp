#include "bench/executor/solver_profiler.hpp"

#include <algorithm>

#include "bench/verification/solver_verifier.hpp"
#include "build_config.hpp"

namespace hanoi {
namespace {

constexpr int always_verified_size = 4;  // both parities, beyond the base cases
constexpr int max_verified_size_limit = 20;
// A partial solve has this many moves. The first descent, which is the deepest, ends well before.
constexpr std::uint64_t prefix_move_count = buffer_capacity;
constexpr int min_partial_size = 14;        // the first size with more than prefix_move_count moves
constexpr Seconds max_fast_duration{0.05};  // Callgrind and -O0 are each up to 50 times slower
constexpr Seconds min_setup_time{0.1};      // a shorter set-up may repeat at every restart
// The next three sizes together take 14 times as long as this one.
constexpr double slow_budget_fraction = 1.0 / 8;

// A count of 0 means that the solver has no such probe.
ProfileRecord create_record(const BenchmarkId& id, int disk_count, const ProbeCounts& counts,
                            bool is_complete) {
  const Probe& probe = counts.probe;
  const auto get_if_probed = [](std::uint64_t count) {
    return count > 0 ? std::optional(count) : std::nullopt;
  };
  return {.id = id,
          .disk_count = disk_count,
          .move_count = is_complete ? std::optional(move_count(disk_count)) : std::nullopt,
          .call_count = is_complete ? get_if_probed(probe.frame_count) : std::nullopt,
          .max_depth = get_if_probed(probe.max_depth),
          .heap_bytes = counts.heap_bytes,
          .status = is_complete ? ProfileStatus::complete : ProfileStatus::partial,
          .recursion_depth = get_if_probed(probe.recursion_depth),
          .stack_entries = get_if_probed(probe.stack_entries)};
}

}  // namespace

Result<WorkerReply> SolverProfiler::run_task(WorkerTask task, int disk_count,
                                             std::uint64_t move_limit) {
  const Seconds timeout = options_.timeout_rule.compute_timeout(2 * max_duration_);
  const Result<WorkerReply> reply =
      worker_.run_task(task, solver_.name, disk_count, move_limit, timeout, options_.stop);
  rethrow_external_failure(reply);
  if (reply) {
    max_duration_ = std::max(max_duration_, reply->duration);
    total_time_ += reply->duration;
  }
  return reply;
}

bool SolverProfiler::is_slow(Seconds duration) const {
  return duration > slow_budget_fraction * options_.time_budget;
}

// Returns the duration, or none if a large size ran out of memory. A size that is suddenly slow
// runs twice, which distinguishes a one-time set-up from a slow solver.
std::optional<Seconds> SolverProfiler::verify_size(int disk_count, std::uint64_t move_limit) {
  constexpr double max_growth = 4;  // per disk; even a search of all 3^n states grows less
  const Seconds previous_max = max_duration_;
  const Result<WorkerReply> reply = run_task(WorkerTask::verify, disk_count, move_limit);
  if (!reply && disk_count > min_partial_size &&
      (reply.error().kind == FailureKind::memory_limit ||
       reply.error().kind == FailureKind::killed)) {
    return std::nullopt;
  }
  const Seconds first = reply.value().duration;
  if (first < std::max(min_setup_time, 2 * max_growth * previous_max)) return first;
  const Seconds second = run_task(WorkerTask::verify, disk_count, move_limit).value().duration;
  if (second < first / max_growth) {
    setup_time_ = first - second;
    total_time_ -= first;
    max_duration_ = std::max(previous_max, second);
  }
  return second;
}

SolverVerification SolverProfiler::verify_solver() {
  const int last_size =
      worker_.get_config().level
          ? level_size
          : std::clamp(options_.sizes.back(), min_verified_size, max_verified_size_limit);
  SolverVerification verification;
  for (int size = 1; size <= last_size; ++size) {
    const std::optional<Seconds> duration = verify_size(size, all_moves);
    if (!duration) break;
    verification.max_verified_size = size;
    if (size == level_size) verification.is_fast = *duration < max_fast_duration;
    if (size >= always_verified_size &&
        (is_slow(*duration) || total_time_ > options_.time_budget / 2)) {
      break;
    }
  }
  verification.setup_time = setup_time_;
  return verification;
}

// Returns the largest size whose first moves come quickly. They do not if the solver computes its
// whole solution first.
int SolverProfiler::verify_prefixes(int max_verified_size) {
  for (int size = max_verified_size + 1; size <= options_.sizes.back(); ++size) {
    const std::optional<Seconds> duration = verify_size(size, prefix_move_count);
    if (!duration || is_slow(*duration)) return size - 1;
  }
  return options_.sizes.back();
}

ProbeCounts SolverProfiler::count_calls(int disk_count, bool is_complete) {
  return run_task(WorkerTask::count_calls, disk_count, is_complete ? all_moves : prefix_move_count)
      .value()
      .counts;
}

std::vector<ProfileRecord> SolverProfiler::profile_solver(int max_verified_size) {
  // An exception stops a partial solve, which a helper thread or noexcept turns into a crash.
  const bool is_long = max_verified_size >= min_partial_size;
  const bool can_stop =
      !is_long || run_task(WorkerTask::verify, min_partial_size, prefix_move_count);
  const int last_size =
      is_long && can_stop ? verify_prefixes(max_verified_size) : max_verified_size;

  // A partial solve gives a peak only if it agrees with a complete solve at a smaller size.
  ProbeCounts partial;
  ProbeCounts complete;
  if (last_size > max_verified_size) {
    const int size = std::min(max_verified_size, min_verified_size);
    partial = count_calls(size, false);
    complete = count_calls(size, true);
  }

  // The report needs the counts of at least one complete solve.
  std::vector<int> sizes(options_.sizes.begin(), options_.sizes.end());
  if (sizes.front() > max_verified_size) sizes.insert(sizes.begin(), max_verified_size);
  std::vector<ProfileRecord> records;
  for (const int size : sizes) {
    if (size > last_size || total_time_ > 2 * options_.time_budget) break;
    const bool is_complete = size <= max_verified_size;
    const ProbeCounts counts = count_calls(size, is_complete);
    if (is_complete && solver_.family != Family::printing &&
        counts.move_count != move_count(size)) {
      throw FailureException(
          {FailureKind::incorrect, format_wrong_count(counts.move_count, size), size});
    }
    ProfileRecord& record =
        records.emplace_back(create_record({std::string(solver_.name)}, size, counts, is_complete));
    if (!is_complete && partial.probe.max_depth != complete.probe.max_depth)
      record.max_depth = record.recursion_depth = record.stack_entries = std::nullopt;
    // A sanitizer changes every frame and replaces the allocator.
    if (config::has_sanitizer || (!is_complete && partial.heap_bytes != complete.heap_bytes))
      record.heap_bytes.reset();
    if (config::has_sanitizer || !can_stop) continue;
    // The solver is verified, so a failure here only means that the meter's stack is too small.
    if (const auto reply = run_task(WorkerTask::measure_stack, size, prefix_move_count)) {
      record.stack_bytes = reply->stack_bytes;
    }
  }
  return records;
}

std::vector<StackRecord> SolverProfiler::sweep_stack(std::span<const ProfileRecord> profile) {
  std::vector<StackRecord> records;
  if (profile.empty() || !profile.back().stack_bytes) return records;
  const Seconds start_time = total_time_;
  for (int size = always_verified_size;
       size <= max_disk_count && !is_slow(total_time_ - start_time); size += 2) {
    const Result<WorkerReply> reply = run_task(WorkerTask::measure_stack, size, prefix_move_count);
    if (!reply) break;  // a solver need not handle more disks than were requested
    records.push_back({profile.back().id, size, reply->stack_bytes});
  }
  return records;
}

}  // namespace hanoi
