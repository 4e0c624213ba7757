#include "bench/verification/call_trace.hpp"

#include <algorithm>
#include <format>

#include "analysis/report/format.hpp"
#include "bench/verification/move_text.hpp"

namespace hanoi {
namespace {

void for_each_step(const Puzzle& puzzle, BaseCase base_case, auto on_step) {
  std::uint64_t step_count = 0;
  const auto visit_call = [&](this const auto& self, int depth, int disks, Peg from,
                              Peg to) -> void {
    if (depth > get_max_depth(puzzle, base_case)) return;
    const Peg spare = third_peg(from, to);
    on_step(TraceStep{++step_count, TraceEvent::call, depth, disks, from, to, spare});
    self(depth + 1, disks - 1, from, spare);
    if (disks > 0)
      on_step(TraceStep{++step_count, TraceEvent::move, depth, disks, from, to, spare});
    self(depth + 1, disks - 1, spare, to);
    on_step(TraceStep{++step_count, TraceEvent::leave, depth, disks, from, to, spare});
  };
  visit_call(1, puzzle.disks, puzzle.from, puzzle.to);
}

// Returns the digit count of 2^depth - 1.
std::size_t count_digits(int depth) {
  return std::to_string(move_count(std::min(depth, max_disk_count))).size();
}

// Each formatter appends one step to `text`. `number` counts the calls, or for a move the moves.
class CallFormatter {
 public:
  CallFormatter(int max_depth, bool shows_stack)
      : number_width_(count_digits(max_depth)), shows_stack_(shows_stack) {}

  void append_step(std::string& text, const TraceStep& step, std::uint64_t number) {
    const auto begin_line = [&](int depth, std::string_view label = "") -> std::string& {
      text.append(number_width_ - std::min(number_width_, label.size()), ' ').append(label);
      return text.append(2 * static_cast<std::size_t>(depth), ' ');
    };
    if (step.event == TraceEvent::move) {
      const Move move(step.disks, step.from, step.to);
      begin_line(step.depth + 1) += move_formatter_.format({&move, 1});
      return;
    }
    if (step.event == TraceEvent::call)
      begin_line(step.depth, std::to_string(number)).append(format_call(step)) += '\n';
    if (!shows_stack_) return;
    if (step.event == TraceEvent::call) {
      stack_.append(" > ").append(format_call(step));
    } else {
      begin_line(step.depth).append("return from ").append(format_call(step)) += '\n';
      stack_.resize(stack_.rfind(" > "));
    }
    begin_line(step.depth + 1)
        .append("stack: ")
        .append(stack_.empty() ? "empty" : std::string_view(stack_).substr(3)) += '\n';
  }

 private:
  std::size_t number_width_;
  bool shows_stack_;
  MoveFormatter move_formatter_{TextFormat::rods};
  std::string stack_;  // each open call, after " > "
};

class TableFormatter {
 public:
  explicit TableFormatter(const Puzzle& puzzle)
      : number_width_(std::max(count_digits(puzzle.disks), 4UZ)) {
    std::string& tower = pegs_[index_of(puzzle.from)];
    for (int disk = puzzle.disks; disk >= 1; --disk) tower += std::format("{} ", disk);
    peg_width_ = std::max(tower.size(), 2UZ);
  }

  [[nodiscard]] std::string format_header() const {
    return std::format("{0:>{1}} disk pegs {2:{5}} {3:{5}} {4:{5}}calls: (disks,from,to,spare)\n",
                       "move", number_width_, 'A', 'B', 'C', peg_width_);
  }

  void append_step(std::string& text, const TraceStep& step, std::uint64_t number) {
    if (step.event == TraceEvent::leave) return stack_.resize(stack_.rfind('('));
    const std::string disks = std::to_string(step.disks);
    if (step.event == TraceEvent::call) {
      stack_.append(1, '(').append(disks).append(
          {',', letter(step.from), ',', letter(step.to), ',', letter(step.spare), ')', ' '});
      return;
    }
    std::string& source = pegs_[index_of(step.from)];
    source.resize(source.size() - disks.size() - 1);
    pegs_[index_of(step.to)].append(disks) += ' ';
    const std::string label = std::to_string(number);
    text.append(number_width_ - label.size(), ' ').append(label);
    text.append(5 - disks.size(), ' ').append(disks);
    text.append({' ', letter(step.from), '-', '>', letter(step.to)});
    for (const std::string& peg : pegs_) {
      const std::string_view shown = peg.empty() ? std::string_view("-") : peg;
      text.append(1, ' ').append(shown).append(peg_width_ - shown.size(), ' ');
    }
    text.append(stack_).back() = '\n';
  }

 private:
  std::size_t number_width_;
  std::size_t peg_width_;
  std::array<std::string, 3> pegs_;  // the disks from the bottom up, with a space after each
  std::string stack_;                // each open call, with a space after it
};

}  // namespace

std::vector<TraceStep> trace_solve(const Puzzle& puzzle, BaseCase base_case) {
  std::vector<TraceStep> steps;
  for_each_step(puzzle, base_case, [&steps](const TraceStep& step) { steps.push_back(step); });
  return steps;
}

void write_trace(const Puzzle& puzzle, BaseCase base_case, TraceLayout layout,
                 const std::function<void(std::string_view)>& write) {
  constexpr std::size_t batch_bytes = 1 << 16;
  const int max_depth = get_max_depth(puzzle, base_case);
  CallFormatter calls(max_depth, layout == TraceLayout::stack);
  TableFormatter table(puzzle);
  std::string text = layout == TraceLayout::table ? table.format_header() : "";
  std::array<std::uint64_t, 3> counts{};  // by TraceEvent
  for_each_step(puzzle, base_case, [&](const TraceStep& step) {
    const std::uint64_t number = ++counts[static_cast<std::size_t>(step.event)];
    layout == TraceLayout::table ? table.append_step(text, step, number)
                                 : calls.append_step(text, step, number);
    if (text.size() < batch_bytes) return;
    write(text);
    text.clear();
  });
  write(text + std::format("{}, {}, depth {} (base case: {})\n", format_count(counts[0], "call"),
                           format_count(counts[1], "move"), max_depth,
                           base_case == BaseCase::one_disk ? "one disk" : "zero disks"));
}

}  // namespace hanoi
