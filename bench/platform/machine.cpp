#include "bench/platform/machine.hpp"

#include <sys/resource.h>
#include <sys/utsname.h>

#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <ctime>
#include <format>
#include <fstream>
#include <thread>
#include <vector>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <sys/sysctl.h>
#endif

namespace hanoi {
namespace {

// Reads the value on the first line of the form `key: value` or `key="value"`, or "".
std::string read_value(const std::filesystem::path& path, std::string_view key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    const std::size_t sign = line.find_first_not_of(" \t", key.size());
    if (line.starts_with(key) && sign < line.size() && (line[sign] == ':' || line[sign] == '=')) {
      return boost::trim_copy_if(line.substr(key.size()),
                                 [](char c) { return std::string_view(" \t:=\"").contains(c); });
    }
  }
  return "";
}

// Empty on any system but macOS.
std::string get_apple_processor_name() {
  std::array<char, 256> name{};
#ifdef __APPLE__
  std::size_t size = name.size() - 1;
  sysctlbyname("machdep.cpu.brand_string", name.data(), &size, nullptr, 0);
#endif
  return name.data();
}

utsname get_kernel_info() {
  utsname names{};
  uname(&names);
  return names;
}

}  // namespace

std::string get_processor_name(const std::filesystem::path& root) {
  std::string name = read_value(root / "proc/cpuinfo", "model name");
  if (name.empty()) name = get_apple_processor_name();
  if (name.empty()) name = get_kernel_info().machine;
  return std::format("{}, {} logical cores", name, std::thread::hardware_concurrency());
}

std::string get_processor_details(const std::filesystem::path& root) {
  std::vector<std::string> parts;
  for (const char* key : {"cpu family", "model", "stepping", "cache size", "CPU implementer",
                          "CPU part", "CPU revision"}) {
    const std::string value = read_value(root / "proc/cpuinfo", key);
    if (!value.empty()) parts.push_back(std::format("{} {}", key, value));
  }
  // Not the current speed, which changes from moment to moment. BogoMIPS changes a little at each
  // boot, so it is rounded.
  double kilohertz = 0;
  std::ifstream(root / "sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq") >> kilohertz;
  const double bogomips =
      std::strtod(read_value(root / "proc/cpuinfo", "bogomips").c_str(), nullptr);
  if (kilohertz > 0) parts.push_back(std::format("up to {:.0f} MHz", kilohertz / 1000));
  if (bogomips > 0)
    parts.push_back(std::format("{:.0f} BogoMIPS", std::round(bogomips / 100) * 100));
  return std::format("{:n:}", parts);
}

std::string get_system_name(const std::filesystem::path& root) {
  const utsname names = get_kernel_info();
  const std::string distribution = read_value(root / "etc/os-release", "PRETTY_NAME");
  return std::format("{}{}{} {} {}", distribution, distribution.empty() ? "" : ", ", names.sysname,
                     names.release, names.machine);
}

std::uint64_t get_stack_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return limit.rlim_cur == RLIM_INFINITY ? 0 : limit.rlim_cur;
}

std::filesystem::path get_executable_path() {
#ifdef __APPLE__
  std::array<char, 4096> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

std::string format_local_time(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  localtime_r(&now, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace hanoi
