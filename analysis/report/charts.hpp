// The data and the caption of each chart. Its appearance is in its script, scripts/NAME.gp.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/report/document.hpp"
#include "analysis/statistics/summary.hpp"

namespace hanoi {

struct Chart {
  std::string name;
  std::string caption;
  std::string data;  // gnuplot source, which the script loads
};

inline constexpr auto run_chart_names =
    list_names("time-log", "time-linear", "time-per-move", "relative-time", "cost", "levels",
               "memory", "depth", "stack-bytes", "depth-trace", "call-tree");

// Returns the charts for which `run` has data. Each draws every solver that has its data.
std::vector<Chart> create_charts(const RunSummary& run);

// The two charts of one small solve. `trace` must have at least one call.
Chart create_depth_trace_chart(std::span<const TraceStep> trace);
Chart create_call_tree_chart(std::span<const TraceStep> trace);

// Returns what gnuplot needs to draw `charts`: each NAME.gp and NAME.dat, and style.gp.
std::vector<TextFile> create_chart_files(std::span<const Chart> charts);

}  // namespace hanoi
