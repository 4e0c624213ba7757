#pragma once

#include <chrono>
#include <cstdint>

namespace hanoi {

using Seconds = std::chrono::duration<double>;
using Nanoseconds = std::chrono::duration<double, std::nano>;

// Reads a monotonic clock that stops while the process is suspended or the machine sleeps. A sleep
// shows only as a gap between two readings, so a waiting thread must read it every poll_interval.
Seconds get_active_time();
inline constexpr std::chrono::milliseconds poll_interval{25};

// Returns the number of suspensions that get_active_time() has detected.
std::uint64_t get_pause_count();

// Tells the clock that the process has resumed. Async-signal-safe.
void notify_resumed() noexcept;

// The one rule for timeouts.
struct TimeoutRule {
  Seconds base{3};  // covers the start of a process on a busy machine

  [[nodiscard]] Seconds compute_timeout(Seconds expected_duration = {}) const {
    constexpr double slowdown_tolerance = 10;  // as beside several busy processes per core
    return base + slowdown_tolerance * expected_duration;
  }
};

}  // namespace hanoi
