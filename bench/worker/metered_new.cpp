// operator new, reporting to the heap meter. The standard library routes all other forms through
// these. A sanitizer has operators of its own.
#ifndef HANOI_SANITIZER
#include <algorithm>
#include <cstdlib>
#include <new>

#include "solvers/core/heap_meter.hpp"

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  void* const block = probed_malloc(std::max<std::size_t>(bytes, 1));
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void* operator new(std::size_t bytes, std::align_val_t alignment) {
  void* block = nullptr;
  const std::size_t boundary = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
  if (probed_posix_memalign(&block, boundary, std::max<std::size_t>(bytes, 1)) != 0) {
    throw std::bad_alloc();
  }
  return block;
}

void operator delete(void* block) noexcept { probed_free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { probed_free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { probed_free(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  probed_free(block);
}
#endif
