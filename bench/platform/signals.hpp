// The signal handling of this process.
#pragma once

#include <optional>
#include <stop_token>
#include <thread>

#include "bench/platform/clock.hpp"

namespace hanoi {

// Turns SIGPIPE and SIGXFSZ into write errors, and opens any closed standard descriptor so that no
// other file gets its number.
void initialize_process();

// From its construction on, SIGINT, SIGTERM and SIGHUP request a stop in place of ending the
// process, and SIGTSTP also suspends the child processes. So does the end of `time_limit`.
class StopMonitor {
 public:
  explicit StopMonitor(std::optional<Seconds> time_limit = std::nullopt);

  [[nodiscard]] std::stop_token get_token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread thread_;
};

// Whether one of those three signals has arrived.
bool was_interrupted();

// From now on, a stack overflow in the main thread exits with stack_overflow_status.
inline constexpr int stack_overflow_status = 200;
void install_stack_overflow_handler();

}  // namespace hanoi
