// The messages between bench and a worker. A worker is one build of the solvers in its own process,
// so a crash or a hang affects only one solver, and any solve can be cancelled at once.
//
//   worker serve SINK MAX_SIZE    answers requests on the channel
//   worker count SINK SOLVER...   solves once with each solver, for Callgrind
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "analysis/records/run_info.hpp"
#include "bench/platform/clock.hpp"
#include "bench/platform/failure.hpp"
#include "solvers/core/output.hpp"

namespace hanoi {

// For up to 62 disks.
constexpr std::uint64_t get_solution_bytes(int disk_count) {
  return move_count(disk_count) * sizeof(Move);
}

enum class WorkerTask {
  ping,
  warm_up,  // initializes Google Benchmark and the sink
  verify,
  count_calls,
  measure_stack,
  measure_sample,
};

struct WorkerRequest {
  WorkerTask task = WorkerTask::ping;
  std::array<char, max_name_length + 1> solver_name{};
  int disk_count = 0;
  std::uint64_t count = 0;  // of a sample, its iterations; otherwise the most moves to make
};

// The counts and the peak heap usage of one solve by the probed build.
struct ProbeCounts {
  Probe probe;
  std::uint64_t move_count = 0;  // 0 for a printing solver
  std::uint64_t heap_bytes = 0;
};

// The mean times of one solve.
struct TimingResult {
  Nanoseconds wall_time{};
  Nanoseconds cpu_time{};  // 0 if the clock gave no reading
};

struct WorkerReply {
  std::optional<FailureKind> failure_kind;
  std::array<char, 1024> failure_detail{};
  ProbeCounts counts;
  std::uint64_t stack_bytes = 0;
  TimingResult timing;
  Seconds duration{};  // of the request: CPU time, or wall time if it blocked
};

// Callgrind's counts lie between two calls of this function.
inline constexpr std::string_view count_marker = "hanoi_count_marker";

// At these sizes set-up is negligible, and Callgrind takes under a second.
inline constexpr int level_size = 16;
constexpr int get_counted_size(Family family) {
  return family == Family::printing ? 10 : level_size;
}

}  // namespace hanoi
