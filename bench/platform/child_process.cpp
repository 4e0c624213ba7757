#include "bench/platform/child_process.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <mutex>
#include <set>
#include <sstream>

#include "bench/platform/failure.hpp"
#include "bench/platform/memory.hpp"
#include "bench/platform/process_tree.hpp"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it nowhere

namespace hanoi {
namespace {

namespace fs = std::filesystem;

// Guards running_children, and every descriptor that is not yet close-on-exec.
std::recursive_mutex spawn_mutex;
std::set<pid_t> running_children;

// Each child adopts its own orphans while it runs, so an unknown child of this process descends
// from one that has exited. The exception is a child inherited from the shell.
void kill_orphans(const std::set<pid_t>& inherited_children) {
  for (bool has_killed = true; std::exchange(has_killed, false);) {
    for (const pid_t child : list_children(getpid())) {
      if (running_children.contains(child) || inherited_children.contains(child)) continue;
      has_killed = kill(child, SIGKILL) == 0 && waitpid(child, nullptr, 0) == child;
    }
  }
}

const std::set<pid_t>& get_inherited_children() {
  static const std::set<pid_t> children = (adopt_orphans(), list_children(getpid()));
  return children;
}

std::pair<File, File> create_connection(auto create) {
  const std::scoped_lock lock(spawn_mutex);
  std::array<int, 2> ends{};
  if (create(ends.data()) != 0) throw_system_error("cannot create a pipe to a child process");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return {File(ends[0], "from a child process"), File(ends[1], "to a child process")};
}

fs::path find_executable(const Command& command) {
  const std::string& name = command.arguments.front();
  if (name.contains('/')) return fs::absolute(name);
  const auto path = command.environment.find("PATH");
  std::istringstream directories(path == command.environment.end() ? "/usr/bin:/bin"
                                                                   : path->second);
  for (std::string directory; std::getline(directories, directory, ':');) {
    const fs::path file = fs::path(directory) / name;
    std::error_code ignored;
    if (access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file, ignored)) {
      return fs::absolute(file);
    }
  }
  throw_failure(FailureKind::not_runnable, "{}", std::strerror(ENOENT));
}

std::vector<char*> create_pointer_array(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

// Runs between fork and exec, where nothing may allocate. Returns false with errno set.
bool initialize_child(const char* directory, const ChildDescriptors& descriptors) {
  setpgid(0, 0);
  exit_with_parent();
  adopt_orphans();
  for (const int signal : {SIGPIPE, SIGXFSZ, SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_DFL);

  rlimit limit{};
  setrlimit(RLIMIT_CORE, &limit);
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = get_child_stack_limit();
  setrlimit(RLIMIT_STACK, &limit);

  for (int target = 0; const std::optional<File>& file : descriptors) {
    if (file) {
      if (dup2(file->get_descriptor(), target) < 0) return false;
      fcntl(target, F_SETFD, 0);
    } else if (target != channel_descriptor) {
      close(target);
      if (open("/dev/null", O_RDWR) < 0) return false;
    }
    ++target;
  }
  return chdir(directory) == 0;
}

Seconds convert_to_seconds(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

}  // namespace

Environment get_environment() {
  Environment environment;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (const std::size_t sign = text.find('='); sign != std::string_view::npos) {
      environment.emplace(text.substr(0, sign), text.substr(sign + 1));
    }
  }
  return environment;
}

std::pair<File, File> create_pipe() { return create_connection(pipe); }

std::pair<File, File> create_socket_pair() {
  return create_connection([](int* ends) { return socketpair(AF_UNIX, SOCK_STREAM, 0, ends); });
}

void suspend_with_children() {
  const std::scoped_lock lock(spawn_mutex);
  for (const pid_t child : running_children) kill(-child, SIGSTOP);
  std::raise(SIGSTOP);
  for (const pid_t child : running_children) kill(-child, SIGCONT);
}

std::uint64_t get_child_stack_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return std::min<std::uint64_t>(limit.rlim_max, child_stack_bytes);
}

ChildProcess::ChildProcess(const Command& command, const ChildDescriptors& descriptors) {
  Arguments arguments = command.arguments;
  arguments.front() = find_executable(command).string();
  std::vector<std::string> variables;
  for (const auto& [name, value] : command.environment) {
    variables.push_back(std::format("{}={}", name, value));
  }
  const std::vector<char*> argument_pointers = create_pointer_array(arguments);
  const std::vector<char*> variable_pointers = create_pointer_array(variables);

  // If exec fails, the child sends errno through this pipe.
  std::unique_lock lock(spawn_mutex);
  get_inherited_children();
  auto [error_reader, error_writer] = create_pipe();
  id_ = fork();
  if (id_ < 0) throw_system_error("cannot start " + command.arguments.front());
  if (id_ == 0) {
    if (initialize_child(command.directory.c_str(), descriptors)) {
      execve(argument_pointers.front(), argument_pointers.data(), variable_pointers.data());
    }
    const int error = errno;
    _exit(write(error_writer.get_descriptor(), &error, sizeof error) < 0 ? 2 : 1);
  }
  setpgid(id_, id_);
  running_children.insert(id_);
  error_writer.close();
  lock.unlock();

  int error = 0;
  if (!error_reader.read_value(error)) return;
  terminate();
  if (error == ENOENT || error == EACCES || error == ENOEXEC) {
    throw_failure(FailureKind::not_runnable, "{}", std::strerror(error));
  }
  throw std::system_error(error, std::generic_category(),
                          "cannot start " + command.arguments.front());
}

// The child is not reaped here, so that its ID still names its process group.
bool ChildProcess::has_exited() const {
  siginfo_t info{};
  return exit_ || (waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
                   info.si_pid != 0);
}

ProcessExit ChildProcess::terminate() noexcept {
  if (exit_) return *exit_;
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  int status = 0;
  rusage usage{};
  while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  exit_ = {WIFEXITED(status) ? WEXITSTATUS(status) : 0, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
           convert_to_seconds(usage.ru_utime) + convert_to_seconds(usage.ru_stime),
           convert_pages_to_bytes(usage.ru_minflt)};
  const std::scoped_lock lock(spawn_mutex);
  running_children.erase(id_);
  kill_orphans(get_inherited_children());
  return *exit_;
}

std::uint64_t ChildProcess::get_resident_bytes() const { return get_tree_resident_bytes(id_); }

}  // namespace hanoi
