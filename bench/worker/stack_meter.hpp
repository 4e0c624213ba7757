// The high-water mark of the real stack under the machine code that is timed.
//
// The solver runs on a stack filled with a pattern, and the lowest word that has changed is the
// mark. Flushing moves uses that stack too. Its share is measured once, without any solver,
// and subtracted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "bench/platform/memory.hpp"
#include "solvers/core/solver.hpp"

namespace hanoi {

// A pattern-filled stack, which one caller at a time may allocate.
class PaintedStack final : public std::pmr::memory_resource {
 public:
  static constexpr std::size_t capacity = std::size_t{1} << 20;

  PaintedStack();

  [[nodiscard]] std::size_t get_depth(const void* address) const;

  // These two run on the very stack that they work on, so they are inlined and call nothing.

  // Bytes from the top down to the mark.
  [[nodiscard, gnu::always_inline]] std::size_t get_used_bytes() const {
    if (!was_allocated_) return 0;
    const std::uint64_t* word = bottom_;
    while (word != top_ && *word == get_pattern(word)) ++word;
    return static_cast<std::size_t>(top_ - word) * sizeof(std::uint64_t);
  }

  [[gnu::always_inline]] void repaint_below(std::size_t depth) {
    volatile std::uint64_t* word = top_ - get_used_bytes() / sizeof(std::uint64_t);
    for (; word < top_ - depth / sizeof(std::uint64_t); ++word) *word = get_pattern(word);
  }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void*, std::size_t, std::size_t) override { is_allocated_ = false; }
  [[nodiscard]] bool do_is_equal(const memory_resource&) const noexcept override { return false; }

  // Different for each word. One pattern for all would sit in a register, and a solver that saved
  // that register would leave no mark.
  [[gnu::always_inline]] static std::uint64_t get_pattern(const volatile std::uint64_t* word) {
    return 0xA5C3'96E1'5A3C'691E ^ reinterpret_cast<std::uintptr_t>(word);
  }

  Pages pages_;
  std::uint64_t* bottom_;
  std::uint64_t* top_;
  bool is_allocated_ = false;
  bool was_allocated_ = false;  // until then there is no mark to search for
};

class StackMeter {
 public:
  StackMeter();

  // The bytes that the first `move_limit` moves of a solve need, those of a coroutine's own stack
  // included. A solver that needs more than PaintedStack::capacity crashes.
  std::size_t measure_bytes(const Solver& solver, int disk_count, std::uint64_t move_limit);

 private:
  // Depths on the main stack, in bytes, except for `coroutine_bytes`.
  struct Reading {
    std::size_t entry = 0;        // of the call to the solver
    std::size_t flush_depth = 0;  // the deepest call of the sink, or 0
    std::size_t mark = 0;
    std::size_t coroutine_bytes = 0;
  };
  class MeasuringSink;

  // Without a solver, calls the sink straight from where the solver would be called.
  Reading run_solver(const Solver* solver, int disk_count, std::size_t capacity,
                     std::uint64_t move_limit);
  [[nodiscard]] std::size_t compute_solver_bytes(const Reading& reading) const;

  PaintedStack main_stack_;
  PaintedStack coroutine_stack_;
  Reading harness_;
};

}  // namespace hanoi
