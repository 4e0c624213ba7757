// Gives this machine two speeds, as a shared host has, until its standard input ends.
//
// Usage: interference SEED
//
// In a slow period a thread on each core wakes every 15 µs. The interrupts are charged to whatever
// runs there, so its CPU time grows too. About one eighth of the time is fast.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#endif

namespace {

using Clock = std::chrono::steady_clock;

// All threads have the same seed and start time, and so the same periods.
void interrupt_core(const std::stop_token& stop, [[maybe_unused]] unsigned core, unsigned seed,
                    Clock::time_point period_end) {
#ifdef __linux__
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(core, &cores);
  sched_setaffinity(0, sizeof cores, &cores);
  prctl(PR_SET_TIMERSLACK, 1);
#endif
  std::mt19937 random(seed);
  const auto draw_duration = [&random](int min_ms, int max_ms) {
    return std::chrono::milliseconds(std::uniform_int_distribution(min_ms, max_ms)(random));
  };
  while (!stop.stop_requested()) {
    for (period_end += draw_duration(200, 1200); Clock::now() < period_end;) {
      std::this_thread::sleep_for(std::chrono::microseconds(15));
    }
    std::this_thread::sleep_until(period_end += draw_duration(20, 180));
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return EXIT_FAILURE;
  std::vector<std::jthread> threads;
  threads.reserve(std::thread::hardware_concurrency());
  const Clock::time_point start = Clock::now();
  for (unsigned core = 0; core < std::thread::hardware_concurrency(); ++core) {
    threads.emplace_back(interrupt_core, core, std::stoul(argv[1]), start);
  }
  while (std::getchar() != EOF) {
  }
}
