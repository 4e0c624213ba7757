// Page allocation, and the memory that is available.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

namespace hanoi {

// Whole pages, which malloc never sees and never reuses. Throws std::bad_alloc.
class Pages {
 public:
  explicit Pages(std::size_t bytes);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  [[nodiscard]] std::span<std::byte> get_bytes() const { return bytes_; }

  // Makes the first `count` bytes, a whole number of pages, a guard that faults when touched.
  void protect_prefix(std::size_t count) const;

 private:
  std::span<std::byte> bytes_;
};

std::uint64_t convert_pages_to_bytes(long pages);

// Bytes that this process can fill without swapping or being killed: the least that the kernel and
// any container limit allow. Where the files under `root` do not say, half of physical memory.
std::uint64_t get_available_memory(const std::filesystem::path& root = "/");

// Whether limits on address space, such as `ulimit -v`, allow mapping `bytes` more.
bool can_map(std::size_t bytes);

// Copies with stores that bypass the cache, where the processor has them.
void copy_non_temporal(std::span<const std::byte> from, std::byte* to);

}  // namespace hanoi
