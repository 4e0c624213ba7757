// The lifetime of a child process and its descendants. No shell is involved.
#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bench/platform/clock.hpp"
#include "bench/platform/file.hpp"

namespace hanoi {

using Arguments = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;
Environment get_environment();

struct Command {
  Arguments arguments;  // the first is searched for on the PATH, unless it contains a slash
  std::filesystem::path directory = ".";
  Environment environment = get_environment();
};

// The child's descriptors 0 to 3. A missing standard stream is the null device.
using ChildDescriptors = std::array<std::optional<File>, 4>;
inline constexpr int channel_descriptor = 3;

struct ProcessExit {
  int status = 0;
  int signal = 0;                   // that ended the process, or 0
  Seconds cpu_time{};               // including the children that it waited for
  std::uint64_t touched_bytes = 0;  // in pages that were used for the first time
};

// Both return two connected, close-on-exec ends. The first end of a pipe is for reading.
std::pair<File, File> create_pipe();
std::pair<File, File> create_socket_pair();

// On Linux the child is also killed when the thread that started it exits.
class ChildProcess {
 public:
  // The child has its own process group, so the terminal's signals do not reach it.
  // Throws FailureKind::not_runnable or std::system_error.
  ChildProcess(const Command& command, const ChildDescriptors& descriptors);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { terminate(); }

  [[nodiscard]] bool has_exited() const;
  // Kills the child and its descendants. A child that has already exited keeps its own status.
  ProcessExit terminate() noexcept;
  // On Linux, this includes the descendants.
  [[nodiscard]] std::uint64_t get_resident_bytes() const;

 private:
  pid_t id_ = 0;
  std::optional<ProcessExit> exit_;
};

// Suspends this process and every child, until this process receives SIGCONT.
void suspend_with_children();

// A child's stack size. Under `ulimit -s unlimited`, an endless recursion would exhaust memory.
inline constexpr std::uint64_t child_stack_bytes = 8 << 20;
// Returns child_stack_bytes, or the hard limit if that is lower.
std::uint64_t get_child_stack_limit();

}  // namespace hanoi
