// The sinks of timed solves.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>

#include "bench/worker/protocol.hpp"

namespace hanoi {

// Counts the moves of each solve, and verifies two moves of each full buffer: the last, which is of
// a large disk, and one at a rotating index. Throws FailureKind::incorrect.
class VerifyingSink : public MoveSink {
 public:
  // Does the untimed work for solves of `disk_count` disks, such as touching memory.
  virtual void prepare(int disk_count);

  void begin_solve() { move_count_ = 0; }

  void end_solve() const {
    if (move_count_ != expected_count_) throw_wrong_count();
  }

  void consume(std::span<const Move> moves) override {
    const std::uint64_t previous_count = move_count_;
    move_count_ += moves.size();
    if (move_count_ > expected_count_) throw_wrong_count();
    verify_move(move_count_, moves.back());
    if (moves.size() < buffer_capacity) return;
    check_index_ = (check_index_ + check_stride) % buffer_capacity;
    verify_move(previous_count + check_index_ + 1, moves[check_index_]);
  }

  // Empty unless the sink stores the solution.
  [[nodiscard]] virtual std::span<std::byte> get_solution() const { return {}; }

 protected:
  static constexpr std::size_t check_stride = 1021;  // odd, so that it reaches every index

  [[nodiscard]] std::uint64_t get_move_count() const { return move_count_; }

 private:
  void verify_move(std::uint64_t number, Move move) const {
    const auto bit = static_cast<std::size_t>(std::countr_zero(number));
    if (move != expected_moves_[bit][number % 3]) throw_wrong_move(number, move);
  }

  [[noreturn]] void throw_wrong_count() const;
  [[noreturn]] void throw_wrong_move(std::uint64_t number, Move move) const;

  int disk_count_ = 0;
  std::uint64_t expected_count_ = 0;
  std::uint64_t move_count_ = 0;
  std::size_t check_index_ = 0;
  // By disk, and then by the move number mod 3.
  std::array<std::array<Move, 3>, max_disk_count> expected_moves_{};
};

// `max_size` is the disk count of the largest solution that a memory sink must hold.
std::unique_ptr<VerifyingSink> create_sink(SinkKind kind, int max_size);

}  // namespace hanoi
