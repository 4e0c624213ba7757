// The client of a worker process, which it starts on demand and again after any failure.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "bench/platform/process.hpp"
#include "bench/worker/protocol.hpp"

namespace hanoi {

struct WorkerConfig {
  std::filesystem::path executable;
  std::optional<OptimizationLevel> level{};  // none for the main build
  SinkKind sink = SinkKind::buffer;
  int max_size = max_disk_count;  // of a solution that the memory sink must hold
};

// Returns the path of the worker `name` for the build at `level`.
std::filesystem::path get_worker_path(std::string_view name,
                                      std::optional<OptimizationLevel> level = std::nullopt);

// Returns the environment without variables that could change a time, such as Google Benchmark's.
Environment get_clean_environment();

// Returns the largest disk count whose solution fits in the memory that is available now.
int get_max_size_in_memory();

class WorkerClient {
 public:
  // `first_task` is ping, or warm_up for a worker that will measure samples.
  WorkerClient(WorkerConfig config, WorkerTask first_task)
      : config_(std::move(config)), first_task_(first_task) {}

  // A failure of the worker itself, not of the solver, is a FailureKind::system_error.
  Result<WorkerReply> run_task(WorkerTask task, std::string_view solver_name, int disk_count,
                               std::uint64_t count, Seconds timeout, const std::stop_token& stop);

  // As Executor::restart().
  void restart();

  // Returns the time that the memory sink still needs to touch the pages of that solution.
  [[nodiscard]] Seconds estimate_page_fault_time(int disk_count) const;
  [[nodiscard]] const WorkerConfig& get_config() const { return config_; }

 private:
  void start_process();
  void wait_until_ready(const std::stop_token& stop);
  Result<WorkerReply> receive_reply(Seconds timeout, const std::stop_token& stop);

  WorkerConfig config_;
  WorkerTask first_task_;
  std::optional<Process> process_;
  std::optional<Seconds> ready_time_;
  Seconds start_cost_{};
  int touched_size_ = 0;
};

}  // namespace hanoi
