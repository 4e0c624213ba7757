// Runs a command within resource limits: to its exit, or as a server of requests.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "bench/platform/child_process.hpp"
#include "bench/platform/failure.hpp"

namespace hanoi {

enum class Stream { output, error };

struct ProcessOptions {
  std::string input{};
  bool keeps_input_open = false;  // a read beyond `input` blocks
  // Without a callback, standard output goes to the null device.
  std::function<void(Stream, std::string_view)> on_output{};
  bool has_channel = false;  // a socket at channel_descriptor, for requests and replies
};

struct ResourceLimits {
  Seconds timeout;
  std::optional<std::uint64_t> output_bytes{};
  std::optional<std::uint64_t> memory_bytes{};
  std::optional<std::uint64_t> file_bytes{};  // in the command's directory
};

struct ProcessResult {
  std::optional<Failure> failure;  // an exceeded limit, a signal or a nonzero exit status
  ProcessExit exit;
  Seconds wall_time{};
  std::uint64_t output_bytes = 0;
  std::string error_output;  // the end of standard error

  [[nodiscard]] bool has_failed_with(FailureKind kind) const {
    return failure && failure->kind == kind;
  }
  // Whether the process exited by itself, with any status.
  [[nodiscard]] bool has_exited() const {
    return !failure || failure->kind == FailureKind::exit_status;
  }
};

class Process {
 public:
  // Throws FailureKind::not_runnable or std::system_error.
  Process(const Command& command, ProcessOptions options);

  // Waits for the exit. Throws FailureKind::cancelled.
  ProcessResult wait_for_exit(const ResourceLimits& limits, const std::stop_token& stop);

  // Sends a trivially copyable `request`. If the process has exited, receive_reply() reports that.
  void send_request(const auto& request) {
    static_cast<void>(capture_failure([&] { channel_->write_value(request); }));
  }

  // Returns the next reply, or how the process ended without one. Throws FailureKind::cancelled.
  template <class Reply>
  std::expected<Reply, ProcessResult> receive_reply(const ResourceLimits& limits,
                                                    const std::stop_token& stop) {
    Reply reply;
    if (wait_for_event(limits, stop) &&
        capture_failure([&] { return channel_->read_value(reply); }).value_or(false)) {
      return reply;
    }
    return std::unexpected(wait_for_exit(limits, stop));
  }

 private:
  bool wait_for_event(const ResourceLimits& limits, const std::stop_token& stop);
  bool poll_streams(std::chrono::milliseconds timeout, const ResourceLimits& limits);
  void check_limits(Seconds elapsed_time, const ResourceLimits& limits);

  std::filesystem::path directory_;
  ProcessOptions options_;
  std::optional<File> input_;
  std::optional<File> output_;
  std::optional<File> error_;
  std::optional<File> channel_;
  Seconds start_time_ = get_active_time();
  std::optional<ChildProcess> child_;
  bool has_reply_ = false;
  ProcessResult result_;
};

// Fails only if the process could not be started or was cancelled. ProcessResult::failure has the
// failures of the process itself.
Result<ProcessResult> run_process(const Command& command, ProcessOptions options,
                                  const ResourceLimits& limits, const std::stop_token& stop);

// Returns the failure of `result`, followed by the last line of its standard error.
Failure get_failure_with_output(const ProcessResult& result);

// Calls task(0) to task(count - 1) on all cores. Rethrows an exception once all have returned.
void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace hanoi
