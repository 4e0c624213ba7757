// Measures a built program: in a new process for each solve, or in a fork of a server process.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "bench/executor/benchmark.hpp"
#include "bench/program/program_runner.hpp"

namespace hanoi {

enum class ExecutionMode {
  process,      // the whole process is timed
  call,         // the driver times the call, and writes the times to $HANOI_TIMES
  fork_server,  // the driver forks for each call, which saves starting an interpreter
};

class ProgramExecutor final : public Executor {
 public:
  struct Options {
    std::shared_ptr<TemporaryDirectory> build_directory;
    ExecutionMode mode = ExecutionMode::process;
    bool accepts_any_status = false;  // as `void main()` leaves it
    // An executable runs in place, so it must not change after its verification.
    std::optional<std::pair<std::filesystem::path, std::filesystem::file_time_type>> executable{};
  };
  struct Solve {
    TimingResult timing;
    std::uint64_t touched_bytes = 0;  // 0 for a fork server
  };

  ProgramExecutor(ProgramRunner runner, Options options)
      : runner_(std::move(runner)), options_(std::move(options)) {}

  Result<TimingResult> measure_sample(const SampleRequest& request,
                                      const std::stop_token& stop) override;
  void restart() override;

  // Throws the program's Failure.
  Solve measure_solve(int disk_count, Seconds timeout);

 private:
  struct Server {
    TemporaryDirectory directory;
    std::optional<Process> process;
    Seconds start_time = get_active_time();
  };

  ProgramRunner runner_;
  Options options_;
  std::unique_ptr<Server> server_;
};

}  // namespace hanoi
