#include "bench/platform/clock.hpp"

#include <atomic>
#include <mutex>
#include <utility>

namespace hanoi {
namespace {

constexpr Seconds min_sleep_gap{2};  // far longer than any scheduling delay

std::atomic<bool> has_resumed = false;
std::atomic<std::uint64_t> pause_count = 0;

}  // namespace

Seconds get_active_time() {
  static std::mutex mutex;
  static auto last_reading = std::chrono::steady_clock::now();
  static Seconds active_time{};

  const std::scoped_lock lock(mutex);
  const auto now = std::chrono::steady_clock::now();
  const Seconds gap = now - std::exchange(last_reading, now);
  if (has_resumed.exchange(false) || gap > min_sleep_gap) {
    last_reading = std::chrono::steady_clock::now();
    ++pause_count;
  } else {
    active_time += gap;
  }
  return active_time;
}

std::uint64_t get_pause_count() {
  get_active_time();
  return pause_count;
}

void notify_resumed() noexcept { has_resumed = true; }

}  // namespace hanoi
