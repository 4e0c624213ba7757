#include "bench/verification/parser/solution_tracker.hpp"

#include <bit>

namespace hanoi {

bool SolutionTracker::add_move(const ParsedMove& move, std::optional<bool> is_next_disk) {
  if (!has_known_pegs(move) || move.from == move.to) return false;
  const bool was_numbered = std::exchange(was_numbered_, is_next_disk.has_value());
  const bool may_begin = move_count_ == 0 || (is_complete() && move.from == get_start());
  if (is_next(move) && (!may_begin || is_next_disk != false)) {
    ++move_count_;
  } else if (may_begin) {
    end_solution(move_count_);
    first_move_ = {1, move.from, move.to};
    move_count_ = 1;
  } else {
    // Without a disk, the previous move could be the largest disk's or the first of a solution.
    const Peg previous_target = get_move(move_count_).to();
    if (!std::has_single_bit(move_count_) || was_numbered || move.from != get_start() ||
        move.to == previous_target)
      return false;
    end_solution(move_count_ - 1);
    first_move_.to = previous_target;
    move_count_ = 2;
  }
  return true;
}

bool SolutionTracker::close_solution() {
  if (!is_complete()) return false;
  end_solution(std::exchange(move_count_, 0));
  return true;
}

void SolutionTracker::end_solution(std::uint64_t count) {
  if (count > 0) solved_ = {std::countr_one(count), get_start(), get_move(count).to()};
}

std::size_t count_accepted(SolutionTracker tracker, std::span<const ParsedMove> moves) {
  std::size_t count = 0;
  while (count < moves.size() && tracker.add_move(moves[count])) ++count;
  return count;
}

}  // namespace hanoi
