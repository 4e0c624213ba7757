// Peak heap usage of the probed build of a solver, over all threads. The probed files call the
// functions below in place of the malloc family, and so does the worker's operator new.
#pragma once

#include <cstddef>

namespace hanoi {

// Records allocations during its lifetime. At most one may exist at a time.
class HeapMeter {
 public:
  HeapMeter();
  HeapMeter(const HeapMeter&) = delete;
  HeapMeter& operator=(const HeapMeter&) = delete;
  ~HeapMeter();

  [[nodiscard]] static std::size_t get_peak_bytes();
};

}  // namespace hanoi

extern "C" {
void* probed_malloc(std::size_t bytes);
void* probed_calloc(std::size_t count, std::size_t bytes);
void* probed_realloc(void* block, std::size_t bytes);
void* probed_aligned_alloc(std::size_t alignment, std::size_t bytes);
int probed_posix_memalign(void** block, std::size_t alignment, std::size_t bytes);
void probed_free(void* block);
}
