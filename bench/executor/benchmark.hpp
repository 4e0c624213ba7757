// The result of preparing a solver or a program, and the runner's only interface to either.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "analysis/records/records.hpp"
#include "bench/worker/protocol.hpp"

namespace hanoi {

struct SampleRequest {
  int disk_count = 0;
  std::uint64_t iteration_count = 1;  // always 1 for a program
  Seconds timeout{};
};

// Measures samples in a worker, a new process or a fork server. It starts its processes on demand,
// since a process does not outlive the thread that started it.
class Executor {
 public:
  virtual ~Executor() = default;

  virtual Result<TimingResult> measure_sample(const SampleRequest& request,
                                              const std::stop_token& stop) = 0;

  // Returns the one-time work that the next sample of `disk_count` disks must do first.
  [[nodiscard]] virtual Seconds estimate_setup_time(int /*disk_count*/) const { return {}; }

  // Starts a new process without waiting for it, unless one is running and a restart would be
  // expensive. Restarts keep any one address layout from deciding a time.
  virtual void restart() {}
};

struct Benchmark {
  BenchmarkId id;
  SolverInfo info;
  VerificationRecord verification;
  std::vector<ProfileRecord> profile{};
  std::vector<StackRecord> stack_sweep{};
  int min_size = 1;
  int max_size = max_disk_count;
  SkipReason oversize_reason = SkipReason::memory;  // for the sizes above max_size
  Seconds startup_time{};                           // the part of a solve's time that does not grow
  Seconds overhead_time{};                          // what a solve costs besides its measured time
  bool supports_levels = false;  // fast enough for Callgrind and for the other levels
  std::shared_ptr<Executor> executor{};
};

struct PrepareOptions {
  std::span<const int> sizes;  // ascending
  Seconds time_budget{};       // for one benchmark; a soft limit
  TimeoutRule timeout_rule{};
  std::stop_token stop{};
};

// Verification goes at least this far if it is quick, which overflows any 16-bit move counter.
inline constexpr int min_verified_size = 18;

}  // namespace hanoi
