// The calls, moves and returns of the textbook recursion, as records and as text.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "analysis/records/records.hpp"

namespace hanoi {

// The disk count at which the recursion stops.
enum class BaseCase { zero_disks, one_disk };

enum class TraceLayout {
  calls,  // numbered and indented, with each move under its call
  stack,  // the same, with the call stack after each call and return
  table,  // a row for each move: its number, the move, the pegs after it, and the call stack
};

constexpr int get_max_depth(const Puzzle& puzzle, BaseCase base_case) {
  return puzzle.disks + (base_case == BaseCase::zero_disks ? 1 : 0);
}

std::vector<TraceStep> trace_solve(const Puzzle& puzzle, BaseCase base_case);

// Passes the text to `write` in batches. Its last line has the totals.
void write_trace(const Puzzle& puzzle, BaseCase base_case, TraceLayout layout,
                 const std::function<void(std::string_view)>& write);

}  // namespace hanoi
