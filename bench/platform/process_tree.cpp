#include "bench/platform/process_tree.hpp"

#include <csignal>
#include <filesystem>
#include <format>
#include <fstream>

#include "bench/platform/memory.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#elifdef __APPLE__
#include <libproc.h>
#endif

namespace hanoi {

#ifdef __linux__
void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }
void exit_with_parent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }
#else
void adopt_orphans() {}
void exit_with_parent() {}
#endif

std::set<pid_t> list_children(pid_t parent) {
  std::set<pid_t> children;
  std::error_code error;
  for (std::filesystem::directory_iterator thread(std::format("/proc/{}/task", parent), error), end;
       !error && thread != end; thread.increment(error)) {
    std::ifstream list(thread->path() / "children");
    for (pid_t child = 0; list >> child;) children.insert(child);
  }
  return children;
}

std::uint64_t get_tree_resident_bytes(pid_t root) {
#ifdef __APPLE__
  proc_taskinfo task{};
  proc_pidinfo(root, PROC_PIDTASKINFO, 0, &task, sizeof task);
  return task.pti_resident_size;
#else
  long mapped_pages = 0;
  long resident_pages = 0;
  std::ifstream(std::format("/proc/{}/statm", root)) >> mapped_pages >> resident_pages;
  std::uint64_t bytes = convert_pages_to_bytes(resident_pages);
  for (const pid_t child : list_children(root)) bytes += get_tree_resident_bytes(child);
  return bytes;
#endif
}

}  // namespace hanoi
