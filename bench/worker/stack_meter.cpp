#include "bench/worker/stack_meter.hpp"

#include <algorithm>
#include <array>
#include <boost/context/fiber.hpp>
#include <cstdlib>
#include <exception>
#include <format>
#include <memory>
#include <stdexcept>

#include "bench/verification/solver_verifier.hpp"
#include "bench/verification/text_stream.hpp"
#include "solvers/core/coroutine_stack.hpp"

namespace hanoi {
namespace {

constexpr std::size_t guard_bytes = std::size_t{1} << 16;  // whole pages on any system

// Returns the lowest address of the caller's frame.
[[gnu::noinline]] const void* get_caller_stack_end() {
#ifdef __clang__
  // Above the return address and the saved frame pointer.
  const void* volatile end = static_cast<const std::uintptr_t*>(__builtin_frame_address(0)) + 2;
#else
  // On ARM, g++ keeps those two lowest in a frame.
  const void* volatile end = __builtin_dwarf_cfa();
#endif
  return end;
}

// malloc goes deeper when it has no free block of a size at hand, and that depends on what ran
// before. Afterwards it has some of each small size.
void warm_up_allocator() {
  constexpr std::size_t step = 16;
  constexpr std::size_t largest = 1024;
  for (std::size_t bytes = step; bytes <= largest; bytes += step) {
    std::array<void* volatile, 16> blocks{};
    for (void* volatile& block : blocks) block = std::malloc(bytes);
    for (void* block : blocks) std::free(block);
  }
}

}  // namespace

PaintedStack::PaintedStack()
    : pages_(guard_bytes + capacity),
      bottom_(reinterpret_cast<std::uint64_t*>(pages_.get_bytes().data() + guard_bytes)),
      top_(bottom_ + capacity / sizeof(std::uint64_t)) {
  pages_.protect_prefix(guard_bytes);
  for (std::uint64_t* word = bottom_; word != top_; ++word) *word = get_pattern(word);
}

void* PaintedStack::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  if (is_allocated_ || bytes > capacity) {
    throw std::length_error(std::format(
        "cannot allocate {} bytes: the stack meter has one stack of {} bytes", bytes, capacity));
  }
  is_allocated_ = was_allocated_ = true;
  return reinterpret_cast<std::byte*>(top_) - bytes;
}

std::size_t PaintedStack::get_depth(const void* address) const {
  return reinterpret_cast<std::uintptr_t>(top_) - reinterpret_cast<std::uintptr_t>(address);
}

// Reads the marks before it stops the solve, because unwinding uses kilobytes of stack.
class StackMeter::MeasuringSink final : public MoveSink {
 public:
  MeasuringSink(const StackMeter& meter, std::uint64_t move_limit)
      : meter_(meter), remaining_count_(move_limit) {}

  void consume(std::span<const Move> moves) override {
    const std::size_t depth = meter_.main_stack_.get_depth(__builtin_frame_address(0));
    if (depth <= PaintedStack::capacity && depth > reading.flush_depth) reading.flush_depth = depth;
    count_moves(moves.size());
  }

  [[gnu::always_inline]] void count_moves(std::uint64_t moves) {
    if (moves < remaining_count_) {
      remaining_count_ -= moves;
      return;
    }
    read_high_water_marks();
    throw StopSolve{};
  }

  [[gnu::always_inline]] void read_high_water_marks() {
    reading.mark = meter_.main_stack_.get_used_bytes();
    reading.coroutine_bytes = meter_.coroutine_stack_.get_used_bytes();
  }

  Reading reading;

 private:
  const StackMeter& meter_;
  std::uint64_t remaining_count_;
};

StackMeter::StackMeter() : harness_(run_solver(nullptr, 1, 1, 1)) {}

StackMeter::Reading StackMeter::run_solver(const Solver* solver, int disk_count,
                                           std::size_t capacity, std::uint64_t move_limit) {
  coroutine_stack_.repaint_below(0);
  MeasuringSink sink(*this, move_limit);
  TextStream text([&sink](std::string_view /*printed*/) { sink.count_moves(1); });
  const auto buffer = std::make_unique<MoveBuffer>();
  buffer->context = {
      .sink = &sink, .text = &text.get_stream(), .stacks = &coroutine_stack_, .capacity = capacity};
  const Puzzle puzzle{disk_count};
  const TimedOutput out(*buffer);
  Move* const after_one_move = buffer->get_start() + 1;

  std::exception_ptr exception;
  const auto run_on_stack = [&](boost::context::fiber&& caller) {
    try {
      sink.reading.entry = main_stack_.get_depth(get_caller_stack_end());
      main_stack_.repaint_below(sink.reading.entry);
      if (solver == nullptr) {
        MoveBuffer::flush_buffer(after_one_move);
      } else {
        static_cast<void>(solver->code.timed(puzzle, out));
      }
      sink.read_high_water_marks();
    } catch (const StopSolve&) {
      // The sink has read the marks.
    } catch (const std::exception&) {
      exception = std::current_exception();
    }
    return std::move(caller);
  };
  boost::context::fiber(std::allocator_arg, CoroutineStack{&main_stack_, PaintedStack::capacity},
                        run_on_stack)
      .resume();
  if (exception) std::rethrow_exception(exception);
  return sink.reading;
}

// A mark below all that the flushes can have written is the solver's own. Otherwise the solver's
// deepest known point is the deepest from which it flushed.
std::size_t StackMeter::compute_solver_bytes(const Reading& reading) const {
  if (reading.flush_depth == 0) return reading.mark - std::min(reading.mark, reading.entry);
  const std::size_t bytes_at_flush =
      reading.flush_depth > harness_.flush_depth ? reading.flush_depth - harness_.flush_depth : 0;
  return reading.mark > harness_.mark + bytes_at_flush ? reading.mark - reading.entry
                                                       : bytes_at_flush;
}

std::size_t StackMeter::measure_bytes(const Solver& solver, int disk_count,
                                      std::uint64_t move_limit) {
  warm_up_allocator();
  // The dynamic linker resolves a library function, on our stack, at its first call.
  constexpr int max_unflushed_size = 12;  // its solution does not fill the buffer
  const int small_size = std::min(disk_count, max_unflushed_size);
  run_solver(&solver, small_size, buffer_capacity, all_moves);
  run_solver(&solver, disk_count, 1, 1);

  // A flush at every move finds every frame that makes one, but hides what lies just below it,
  // such as a call for zero disks. Rare flushes, or none, show that.
  const Reading flushing_always =
      run_solver(&solver, disk_count, 1, std::min(move_limit, move_count(disk_count)));
  const Reading flushing_rarely = run_solver(&solver, disk_count, buffer_capacity,
                                             std::max<std::uint64_t>(move_limit, buffer_capacity));
  const Reading flushing_never = run_solver(&solver, small_size, buffer_capacity, all_moves);
  return flushing_always.coroutine_bytes +
         std::max({compute_solver_bytes(flushing_always), compute_solver_bytes(flushing_rarely),
                   compute_solver_bytes(flushing_never)});
}

}  // namespace hanoi
