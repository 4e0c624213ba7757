// The untimed runs of a built-in solver: verification, then calls, depth and memory.
#pragma once

#include "bench/executor/benchmark.hpp"
#include "bench/executor/worker_client.hpp"
#include "solvers/core/solver.hpp"

namespace hanoi {

struct SolverVerification {
  int max_verified_size = 0;
  bool is_fast = false;  // at level_size
  Seconds setup_time{};  // of work that it does once in each process, if that is noticeable
};

// It has a worker of its own, so that what one solver corrupts cannot fail another. Its methods
// throw the solver's Failure.
class SolverProfiler {
 public:
  SolverProfiler(const Solver& solver, const WorkerConfig& config, const PrepareOptions& options)
      : solver_(solver), worker_(config, WorkerTask::ping), options_(options) {}

  // Verifies every move from 1 disk up, until a size is slow.
  SolverVerification verify_solver();
  // Profiles the requested sizes. Above `max_verified_size`, it runs only the first moves.
  std::vector<ProfileRecord> profile_solver(int max_verified_size);

  // Measures the stack at every other size, for as long as that is quick.
  std::vector<StackRecord> sweep_stack(std::span<const ProfileRecord> profile);

 private:
  Result<WorkerReply> run_task(WorkerTask task, int disk_count, std::uint64_t move_limit);
  std::optional<Seconds> verify_size(int disk_count, std::uint64_t move_limit);
  ProbeCounts count_calls(int disk_count, bool is_complete);
  int verify_prefixes(int max_verified_size);
  [[nodiscard]] bool is_slow(Seconds duration) const;

  const Solver& solver_;
  WorkerClient worker_;
  const PrepareOptions& options_;
  Seconds total_time_{};
  Seconds max_duration_{};
  Seconds setup_time_{};
};

}  // namespace hanoi
