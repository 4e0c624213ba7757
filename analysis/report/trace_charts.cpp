#include <algorithm>
#include <format>
#include <optional>
#include <utility>

#include "analysis/report/charts.hpp"
#include "analysis/report/format.hpp"

namespace hanoi {
namespace {

struct Node {
  TraceStep call;
  std::optional<std::size_t> parent;
  std::string move = "no move";
  int row = 0;
};

// Returns the calls in the order made. A call's row lies between those of its two branches.
std::vector<Node> create_nodes(std::span<const TraceStep> trace) {
  std::vector<Node> nodes;
  std::optional<std::size_t> current;
  int move_number = 0;
  int row = 0;
  for (const TraceStep& step : trace) {
    if (step.event == TraceEvent::call) {
      nodes.push_back({step, std::exchange(current, nodes.size())});
    } else if (current) {
      Node& node = nodes[*current];
      if (node.row == 0) node.row = ++row;
      if (step.event == TraceEvent::leave) current = node.parent;
      if (step.event != TraceEvent::move) continue;
      node.move = std::format("move {}: disk {}, {} to {}", ++move_number, step.disks,
                              letter(step.from), letter(step.to));
    }
  }
  return nodes;
}

std::string format_shared_data(std::span<const TraceStep> trace) {
  return std::format("tower = '{}'; max_depth = {}\n", format_disks(trace.front().disks),
                     std::ranges::max(trace, {}, &TraceStep::depth).depth);
}

}  // namespace

Chart create_depth_trace_chart(std::span<const TraceStep> trace) {
  std::string data = format_shared_data(trace);
  data += std::format("steps = {}\n", trace.back().step);
  data += "# step, depth after it, disk moved\n$steps << END\n0 0 NaN\n";
  for (const TraceStep& step : trace) {
    data +=
        std::format("{} {} {}\n", step.step, step.depth - (step.event == TraceEvent::leave ? 1 : 0),
                    step.event == TraceEvent::move ? std::to_string(step.disks) : "NaN");
  }
  return {"depth-trace",
          "The depth of the call stack at each step of the textbook recursion. A "
          "call goes up, a return goes down, and a point is a move, with its disk above it.",
          data + "END\n"};
}

Chart create_call_tree_chart(std::span<const TraceStep> trace) {
  const std::vector<Node> nodes = create_nodes(trace);
  std::string data = format_shared_data(trace) + std::format("rows = {}\n", nodes.size());
  data += "# depth, row, the caller's row, call, move\n$calls << END\n";
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Node& node = nodes[i];
    data += std::format("{} {} {} \"{}. {}\" \"{}\"\n", node.call.depth, node.row,
                        node.parent ? std::format("{}", nodes[*node.parent].row) : "NaN", i + 1,
                        format_call(node.call), node.move);
  }
  return {"call-tree",
          "Every call of the textbook recursion: towers(disks, from, to, spare), "
          "numbered in the order made. A call makes its upper branch, then its own move, then its "
          "lower branch, so the moves run from top to bottom.",
          data + "END\n"};
}

}  // namespace hanoi
