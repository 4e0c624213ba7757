#include "bench/platform/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>

#include "bench/platform/child_process.hpp"

namespace hanoi {
namespace {

std::atomic<bool> is_interrupt_pending = false;
std::atomic<bool> is_suspend_pending = false;
std::uintptr_t stack_start = 0;

void install_handler(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

// Any other fault recurs on return, and then has its default effect.
void handle_fault(int /*signal*/, siginfo_t* info, void* /*context*/) {
  const std::uintptr_t depth = stack_start - reinterpret_cast<std::uintptr_t>(info->si_addr);
  if (depth < 2 * child_stack_bytes) _exit(stack_overflow_status);
}

}  // namespace

void initialize_process() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  install_handler(SIGCONT, [](int) { notify_resumed(); });
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

// A signal handler may not lock or request a stop, so the handlers only set flags for the thread.
StopMonitor::StopMonitor(std::optional<Seconds> time_limit) {
  const bool is_under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (signal == SIGHUP && is_under_nohup) continue;
    install_handler(signal, [](int) { is_interrupt_pending = true; });
  }
  install_handler(SIGTSTP, [](int) { is_suspend_pending = true; });

  const Seconds deadline = time_limit ? get_active_time() + *time_limit : Seconds::max();
  thread_ = std::jthread([this, deadline](const std::stop_token& shutdown) {
    std::mutex mutex;
    std::condition_variable_any timer;
    for (std::unique_lock lock(mutex); !shutdown.stop_requested();) {
      if (is_suspend_pending.exchange(false)) suspend_with_children();
      if (is_interrupt_pending || get_active_time() > deadline) source_.request_stop();
      timer.wait_for(lock, shutdown, poll_interval, [] { return false; });
    }
  });
}

bool was_interrupted() { return is_interrupt_pending; }

void install_stack_overflow_handler() {
  stack_start = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  static std::array<std::byte, 1 << 17> handler_memory;
  stack_t handler_stack{};
  handler_stack.ss_sp = handler_memory.data();
  handler_stack.ss_size = handler_memory.size();
  sigaltstack(&handler_stack, nullptr);

  struct sigaction action{};
  action.sa_sigaction = handle_fault;
  action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS}) sigaction(signal, &action, nullptr);
}

}  // namespace hanoi
