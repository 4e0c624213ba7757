#include <sys/utsname.h>
#include <unistd.h>

#include "bench/platform/machine.hpp"
#include "bench/platform/memory.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi {

TEST_CASE("available memory is the least that the kernel and the containers allow") {
  const test::Shell root;
  root.write_file("proc/meminfo", "MemTotal: 9000 kB\nMemFree: 1 kB\nMemAvailable:   8000 kB\n");
  CHECK(get_available_memory(root.get_path()) == 8'192'000);

  SECTION("cgroup 2 with the limit on a parent") {
    root.write_file("proc/self/cgroup", "0::/lab/job\n");
    root.write_file("sys/fs/cgroup/lab/job/memory.max", "max\n");
    root.write_file("sys/fs/cgroup/lab/memory.max", "5000\n");
    root.write_file("sys/fs/cgroup/lab/memory.current", "3000\n");
    root.write_file("sys/fs/cgroup/lab/memory.stat", "anon 1\ninactive_file 500\n");
    CHECK(get_available_memory(root.get_path()) == 2500);
  }
  SECTION("cgroup 1 as seen from inside a container") {
    root.write_file("proc/self/cgroup", "5:cpu:/\n4:memory:/docker/abc\n");
    root.write_file("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
    root.write_file("sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
    CHECK(get_available_memory(root.get_path()) == 6000);
  }
}

TEST_CASE("a system without /proc still has a description and a memory size") {
  const test::Shell root;
  utsname names{};
  uname(&names);
  CHECK(get_available_memory(root.get_path()) ==
        static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2));
  CHECK_THAT(get_system_name(root.get_path()), StartsWith(names.sysname));
  CHECK_THAT(get_processor_name(root.get_path()), contains(" logical cores") && !StartsWith(","));

  root.write_file("proc/cpuinfo", "model\t\t: 1\nmodel name\t: Abacus 2\n");
  root.write_file("etc/os-release", "PRETTY_NAME=\"Plan 10\"\n");
  CHECK_THAT(get_processor_name(root.get_path()), StartsWith("Abacus 2, "));
  CHECK_THAT(get_system_name(root.get_path()), StartsWith("Plan 10, "));
}

TEST_CASE("two processors of one name are told apart") {
  const test::Shell root;
  const auto get_details = [&root](const std::string& family) {
    root.write_file("proc/cpuinfo", "model name\t: Abacus\ncpu family\t: " + family + "\n");
    return get_processor_details(root.get_path());
  };
  CHECK(get_details("25") != get_details("26"));
}

}  // namespace hanoi
