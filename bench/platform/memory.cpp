#include "bench/platform/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <limits>
#include <new>
#include <optional>
#include <string>

#if defined(__SSE2__) && !defined(HANOI_PLAIN_POSIX)
#include <emmintrin.h>
#define HANOI_STREAMING_STORES
#endif

#include "bench/platform/file.hpp"

namespace hanoi {
namespace {

namespace fs = std::filesystem;

// Reads the number that follows `key` at the start of a line, or that begins the file.
std::optional<std::uint64_t> read_number(const fs::path& path, const std::string& key = "") {
  std::ifstream file(path);
  for (std::string word; !key.empty() && file >> word && word != key;) {
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  std::uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

struct CgroupFiles {
  const char* mount;
  const char* limit;
  const char* usage;
  const char* reclaimable;  // key in memory.stat
};
constexpr CgroupFiles cgroup_v1{"sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                "memory.usage_in_bytes", "total_inactive_file"};
constexpr CgroupFiles cgroup_v2{"sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"};

// The limit of each ancestor of `group` applies too.
std::uint64_t get_cgroup_headroom(const fs::path& root, const CgroupFiles& files, fs::path group) {
  std::uint64_t headroom = std::numeric_limits<std::uint64_t>::max();
  for (group = group.relative_path();; group = group.parent_path()) {
    const fs::path directory = root / files.mount / group;
    if (const std::optional<std::uint64_t> limit = read_number(directory / files.limit)) {
      std::uint64_t used = read_number(directory / files.usage).value_or(0);
      used -= std::min(used, read_number(directory / "memory.stat", files.reclaimable).value_or(0));
      headroom = std::min(headroom, *limit - std::min(*limit, used));
    }
    if (group.empty()) return headroom;
  }
}

}  // namespace

Pages::Pages(std::size_t bytes) {
  void* const start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  bytes_ = {static_cast<std::byte*>(start), bytes};
#if defined(MADV_HUGEPAGE) && !defined(HANOI_PLAIN_POSIX)
  madvise(start, bytes, MADV_HUGEPAGE);  // only a hint: gigabytes are touched sooner with it
#endif
}

Pages::~Pages() { munmap(bytes_.data(), bytes_.size()); }

void Pages::protect_prefix(std::size_t count) const {
  if (mprotect(bytes_.data(), count, PROT_NONE) != 0)
    throw_system_error("cannot protect a stack's guard pages");
}

std::uint64_t convert_pages_to_bytes(long pages) {
  return static_cast<std::uint64_t>(pages) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::uint64_t get_available_memory(const fs::path& root) {
  const std::optional<std::uint64_t> kibibytes =
      read_number(root / "proc/meminfo", "MemAvailable:");
  std::uint64_t available =
      kibibytes ? *kibibytes * 1024 : convert_pages_to_bytes(sysconf(_SC_PHYS_PAGES)) / 2;

  std::ifstream groups(root / "proc/self/cgroup");  // lines of id:controllers:path
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    if (controllers.empty() || controllers.contains("memory")) {
      available = std::min(
          available, get_cgroup_headroom(root, controllers.empty() ? cgroup_v2 : cgroup_v1, group));
    }
  }
  return available;
}

bool can_map(std::size_t bytes) {
  try {
    const Pages trial(bytes);
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

void copy_non_temporal(std::span<const std::byte> from, std::byte* to) {
#ifdef HANOI_STREAMING_STORES
  constexpr std::size_t cache_line = 64;
  if (from.size() % cache_line == 0 && reinterpret_cast<std::uintptr_t>(to) % cache_line == 0) {
    const auto* const source = reinterpret_cast<const __m128i*>(from.data());
    auto* const target = reinterpret_cast<__m128i*>(to);
    const std::size_t count = from.size() / sizeof(__m128i);
#pragma GCC unroll 4  // a cache line at a time
    for (std::size_t i = 0; i < count; ++i) {
      _mm_stream_si128(target + i, _mm_loadu_si128(source + i));
    }
    return;
  }
#endif
  std::memcpy(to, from.data(), from.size());
}

}  // namespace hanoi
