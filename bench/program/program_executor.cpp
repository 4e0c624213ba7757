#include "bench/program/program_executor.hpp"

#include <fstream>

namespace hanoi {

Result<TimingResult> ProgramExecutor::measure_sample(const SampleRequest& request,
                                                     const std::stop_token& stop) {
  runner_.stop = stop;
  return capture_failure([&] { return measure_solve(request.disk_count, request.timeout).timing; });
}

ProgramExecutor::Solve ProgramExecutor::measure_solve(int disk_count, Seconds timeout) {
  const std::filesystem::path times_path = runner_.command.environment.at("HANOI_TIMES");
  std::error_code ignored;
  std::filesystem::remove(times_path, ignored);
  if (options_.executable &&
      last_write_time(options_.executable->first, ignored) != options_.executable->second) {
    throw_failure(FailureKind::invalid_program,
                  "its file was changed after it had been checked. Run this again");
  }

  ProcessResult result;
  if (options_.mode == ExecutionMode::fork_server) {
    std::unique_ptr<Server> server = std::move(server_);  // it is kept only if it replies
    if (!server) {
      server = std::make_unique<Server>();
      server->process.emplace(
          runner_.with_variable("HANOI_SERVE", "1")
              .get_command(disk_count, server->directory.get_path()),
          ProcessOptions{.input = runner_.get_input(disk_count), .has_channel = true});
    }
    server->process->send_request(disk_count);
    const auto reply = server->process->receive_reply<TimingResult>(
        get_resource_limits(disk_count, timeout), runner_.stop);
    if (reply) {
      server_ = std::move(server);
      return {*reply};
    }
    result = reply.error();
  } else {
    result = runner_.run_program(disk_count, timeout);
  }
  if (result.failure && !(options_.accepts_any_status && result.has_exited())) {
    throw FailureException(runner_.diagnose_failure(disk_count, result));
  }
  if (options_.mode == ExecutionMode::process) {
    return {{result.wall_time, result.exit.cpu_time}, result.exit.touched_bytes};
  }
  double wall_ns = 0;
  double cpu_ns = 0;
  if (!(std::ifstream(times_path) >> wall_ns >> cpu_ns)) {
    throw_failure(FailureKind::invalid_program,
                  "the call ends the program, so it cannot be timed. Name one that returns");
  }
  return {{Nanoseconds(wall_ns), Nanoseconds(cpu_ns)}, result.exit.touched_bytes};
}

void ProgramExecutor::restart() {
  constexpr Seconds min_lifetime{1};  // many times the start of an interpreter
  if (server_ && get_active_time() - server_->start_time > min_lifetime) server_.reset();
}

}  // namespace hanoi
