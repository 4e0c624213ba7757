// A solver's output iterator, and the buffer behind it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory_resource>
#include <span>

#include "solvers/core/probe.hpp"
#include "solvers/core/puzzle.hpp"

namespace hanoi {

// The shared buffer is 16 KiB, which stays in the first-level cache.
inline constexpr std::size_t buffer_capacity = 8192;
inline constexpr std::size_t buffer_bytes = buffer_capacity * sizeof(Move);

// Receives the buffer's moves whenever it fills. It stops a solve by throwing.
class MoveSink {
 public:
  virtual ~MoveSink() = default;
  virtual void consume(std::span<const Move> moves) = 0;
};

// The objects that a solve uses. Each must outlive the solve.
struct SolveContext {
  MoveSink* sink = nullptr;
  std::ostream* text = nullptr;  // for a solver that prints its moves
  std::pmr::memory_resource* stacks = std::pmr::new_delete_resource();  // for coroutines
  Probe* probe = nullptr;                                               // for the probed build
  std::size_t capacity = buffer_capacity;  // moves between flushes, from 1 to buffer_capacity
};

// The buffer is aligned to its own size. A pointer into it can therefore tell when it has reached
// the end, and find the context, with no second word.
struct alignas(buffer_bytes) MoveBuffer {
  std::array<Move, buffer_capacity> moves{};
  SolveContext context;

  // Returns the buffer that contains `move`.
  static MoveBuffer& find_owner(Move* move) {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(move) % buffer_bytes;
    return *reinterpret_cast<MoveBuffer*>(move - offset / sizeof(Move));
  }

  // Passes the moves before `end` to the sink. Returns the position of the next move.
  [[gnu::noinline]] static Move* flush_buffer(Move* end);

  // Copies `block` to `next`. Returns the position of the next move.
  static Move* append(Move* next, std::span<const Move> block);

  [[nodiscard]] Move* get_start() { return moves.data() + (buffer_capacity - context.capacity); }
};

#define HANOI_PUT(code)                                                           \
  next_->code_ = static_cast<std::uint16_t>(code);                                \
  if (reinterpret_cast<std::uintptr_t>(++next_) % buffer_bytes == 0) [[unlikely]] \
  next_ = MoveBuffer::flush_buffer(next_)

// A position in a MoveBuffer. Use it as you would an output iterator: pass it on by value and take
// it back as the result, which keeps it in a register, or pass it by reference.
//
// The methods that a move needs are inlined by force, so that a build without inlining pays for
// its own calls and not for these. They use no helpers, since at -O0 even an inlined one copies its
// arguments to the stack.
template <bool probed>
class [[nodiscard]] BasicOutput {
 public:
  explicit BasicOutput(MoveBuffer& buffer) : next_(buffer.get_start()) {}

  [[gnu::always_inline]] void move(int disk, Peg from, Peg to) {
    HANOI_PUT(static_cast<unsigned>(disk) * 16 + static_cast<unsigned>(from) * 4 +
              static_cast<unsigned>(to));
  }

  [[gnu::always_inline]] void put(Move move) { HANOI_PUT(move.code_); }

  // A move like `move`, but of a disk that is `larger` sizes larger.
  [[gnu::always_inline]] void put(Move move, int larger) { HANOI_PUT(move.code_ + larger * 16); }

  void put(std::span<const Move> moves) { next_ = MoveBuffer::append(next_, moves); }

  // Flushes the remaining moves at the end of a solve.
  void finish() const {
    if (next_ != MoveBuffer::find_owner(next_).get_start()) MoveBuffer::flush_buffer(next_);
  }

  [[nodiscard]] std::ostream& text() const { return *MoveBuffer::find_owner(next_).context.text; }
  [[nodiscard]] std::pmr::memory_resource* stacks() const {
    return MoveBuffer::find_owner(next_).context.stacks;
  }
  [[nodiscard]] Probe& probe() const { return *MoveBuffer::find_owner(next_).context.probe; }

 private:
  Move* next_;
};

#undef HANOI_PUT

// Two types give the timed and the probed build of a solver a symbol each.
using TimedOutput = BasicOutput<false>;
using ProbedOutput = BasicOutput<true>;

#ifdef HANOI_PROBED
using Output = ProbedOutput;
#else
using Output = TimedOutput;
#endif

}  // namespace hanoi
