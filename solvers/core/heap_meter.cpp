#include "solvers/core/heap_meter.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <unordered_map>

namespace {

struct HeapUsage {
  std::unordered_map<void*, std::size_t> block_sizes;
  std::size_t current_bytes = 0;
  std::size_t peak_bytes = 0;
};

std::atomic<bool> is_recording = false;
std::mutex usage_mutex;
HeapUsage usage;
thread_local bool is_updating = false;  // an update allocates too

// Not inlined, so that it adds no time or stack to an allocation while there is no meter.
template <class Update>
[[gnu::noinline]] void update_usage(Update update) {
  if (is_updating) return;
  is_updating = true;
  const std::scoped_lock lock(usage_mutex);
  update();
  is_updating = false;
}

void* record_allocation(void* block, std::size_t bytes) {
  if (block == nullptr || !is_recording.load(std::memory_order_relaxed)) return block;
  update_usage([=] {
    usage.block_sizes[block] = bytes;
    usage.current_bytes += bytes;
    usage.peak_bytes = std::max(usage.peak_bytes, usage.current_bytes);
  });
  return block;
}

void record_deallocation(void* block) {
  if (!is_recording.load(std::memory_order_relaxed)) return;
  update_usage([block] {
    if (const auto entry = usage.block_sizes.extract(block)) usage.current_bytes -= entry.mapped();
  });
}

}  // namespace

hanoi::HeapMeter::HeapMeter() {
  update_usage([] { usage = {}; });
  is_recording = true;
}

hanoi::HeapMeter::~HeapMeter() { is_recording = false; }

std::size_t hanoi::HeapMeter::get_peak_bytes() {
  const std::scoped_lock lock(usage_mutex);
  return usage.peak_bytes;
}

void* probed_malloc(std::size_t bytes) { return record_allocation(std::malloc(bytes), bytes); }

void* probed_calloc(std::size_t count, std::size_t bytes) {
  return record_allocation(std::calloc(count, bytes), count * bytes);
}

void* probed_realloc(void* block, std::size_t bytes) {
  record_deallocation(block);
  return record_allocation(std::realloc(block, bytes), bytes);
}

void* probed_aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return record_allocation(std::aligned_alloc(alignment, bytes), bytes);
}

int probed_posix_memalign(void** block, std::size_t alignment, std::size_t bytes) {
  const int error = posix_memalign(block, alignment, bytes);
  if (error == 0) record_allocation(*block, bytes);
  return error;
}

void probed_free(void* block) {
  record_deallocation(block);
  std::free(block);
}
