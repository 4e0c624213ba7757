#include "analysis/report/charts.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <set>

#include "analysis/report/format.hpp"
#include "analysis/report/series.hpp"

namespace hanoi {
namespace {

using SeriesPoints = std::vector<SeriesPoint>;
using PointSelector = std::function<SeriesPoints(const SolverSummary&)>;

std::string describe_build(const SolverSummary& solver) {
  const std::optional<OptimizationLevel> level = solver.get_main_cost().level;
  return level ? '-' + to_string(level) : format_language(solver.info.language);
}

// If the main builds differ in level or language, `labels_builds` adds that to each name.
std::vector<Series> collect_series(const RunSummary& run, const PointSelector& select_points,
                                   bool labels_builds = true) {
  std::set<std::string> builds;
  for (const SolverSummary* solver : run.get_reported_solvers())
    builds.insert(describe_build(*solver));
  std::vector<Series> all_series;
  for (const SolverSummary* solver : run.get_reported_solvers()) {
    Series series{solver->info.name, solver->info.style, select_points(*solver)};
    if (labels_builds && builds.size() > 1)
      series.label += std::format(" ({})", describe_build(*solver));
    if (solver->is_unverified()) series.label += " (unverified)";
    if (!series.points.empty()) all_series.push_back(std::move(series));
  }
  return all_series;
}

PointSelector select_timings(std::optional<Estimate> Timing::* member, bool includes_projections,
                             double factor = 1) {
  return [=](const SolverSummary& solver) {
    SeriesPoints points;
    for (const Timing& timing : solver.timings) {
      const bool is_projected = timing.status == TimingStatus::projected;
      if (!(timing.*member) || (is_projected && !includes_projections)) continue;
      points.push_back(
          {timing.disk_count, scale_estimate(*(timing.*member), factor), is_projected});
    }
    return points;
  };
}

PointSelector select_profile(
    const std::function<std::optional<std::uint64_t>(const ProfileRecord&)>& get_value) {
  return [=](const SolverSummary& solver) {
    SeriesPoints points;
    for (const ProfileRecord& record : solver.memory.profile) {
      const auto y = static_cast<double>(get_value(record).value_or(0));
      if (get_value(record)) points.push_back({record.disk_count, {y, y, y}});
    }
    return points;
  };
}

// Python has only a heap figure.
SeriesPoints select_total_bytes(const SolverSummary& solver) {
  return select_profile([&solver](const ProfileRecord& record) -> std::optional<std::uint64_t> {
    if (solver.info.language == Language::python) return record.heap_bytes;
    if (!record.heap_bytes || !record.stack_bytes) return std::nullopt;
    return *record.heap_bytes + *record.stack_bytes;
  })(solver);
}

SeriesPoints select_levels(const SolverSummary& solver) {
  SeriesPoints points;
  for (const Cost& cost : solver.costs) {
    if (cost.level && cost.ns_per_move)
      points.push_back({static_cast<int>(*cost.level), *cost.ns_per_move});
  }
  return points;
}

void add_linear_chart(std::vector<Chart>& charts, const RunSummary& run) {
  double max_seconds = 0;
  for (const Series& series : collect_series(run, select_timings(&Timing::seconds, false))) {
    max_seconds = std::max(max_seconds, series.points.back().y.value);
  }
  if (max_seconds == 0) return;
  const TimeUnit unit = select_time_unit(max_seconds);
  std::vector<Series> all_series =
      collect_series(run, select_timings(&Timing::seconds, true, 1 / unit.seconds));
  for (Series& series : all_series) {
    const int last_size = series.points.back().x;
    if (last_size < run.records.info.sizes.back())
      series.label += std::format(", to n = {}", last_size);
  }
  charts.push_back(
      {"time-linear",
       "Time against disks, on linear axes. The slower solvers leave the chart through its top.",
       format_series(all_series, Axis::measured) + std::format("unit = '{}'\n", unit.name)});
}

void add_cost_chart(std::vector<Chart>& charts, const RunSummary& run) {
  // Each series has its time as the first point, and its instructions as a second.
  std::vector<Series> all_series = collect_series(run, [](const SolverSummary& solver) {
    const Cost& cost = solver.get_main_cost();
    const double count = cost.instructions.value_or(0);
    return cost.ns_per_move ? SeriesPoints{{0, *cost.ns_per_move}, {1, {count, count, count}}}
                            : SeriesPoints{};
  });
  if (all_series.empty()) return;
  std::ranges::stable_sort(all_series, {},
                           [](const Series& series) { return series.points[0].y.value; });
  std::string data = format_styles(all_series) +
                     "# solver, ns, low, high, as text, instructions, as text\n$costs << END\n";
  for (int index = 0; const Series& series : all_series) {
    const Estimate& time = series.points[0].y;
    const double count = series.points[1].y.value;
    data += std::format("{} {:.6g} {:.6g} {:.6g} \"{}\" {:.6g} \"{}\"\n", ++index, time.value,
                        time.lower_bound, time.upper_bound, format_number(time.value), count,
                        format_number(count));
  }
  charts.push_back({"cost", "The time of one move with its 95% interval, and its instructions.",
                    data + "END\n"});
}

}  // namespace

std::vector<Chart> create_charts(const RunSummary& run) {
  std::vector<Chart> charts;
  const auto add_chart = [&charts](const char* name, const std::vector<Series>& all_series,
                                   Axis axis, const char* caption,
                                   const std::string& variables = "") {
    if (!all_series.empty())
      charts.push_back({name, caption, format_series(all_series, axis) + variables});
  };
  add_chart("time-log", collect_series(run, select_timings(&Timing::seconds, true)),
            Axis::logarithmic,
            "Time against disks, on a logarithmic axis. Doubling is a straight line, and a "
            "constant gap between two lines is a constant ratio.");
  add_linear_chart(charts, run);
  add_chart("time-per-move", collect_series(run, select_timings(&Timing::ns_per_move, false)),
            Axis::logarithmic,
            "Measured time per move. A line falls while set-up matters, and then levels off at C.");
  if (const auto ratios = collect_series(run, select_timings(&Timing::ratio, false));
      ratios.size() > 1) {
    add_chart("relative-time", ratios, Axis::ratio,
              "Each measured time over the baseline's, with 95% intervals.",
              std::format("baseline = '{}'\n", run.get_baseline().info.name));
  }
  add_cost_chart(charts, run);
  if (std::ranges::any_of(run.solvers, [](const SolverSummary& solver) {
        return select_levels(solver).size() > 1;
      })) {
    add_chart("levels", collect_series(run, select_levels, false), Axis::logarithmic,
              "The time of one move at each optimization level, with 95% intervals.");
  }
  add_chart("memory", collect_series(run, select_total_bytes), Axis::automatic,
            "Peak stack plus heap of one solve; for Python, the heap alone. A level line is Θ(1). "
            "Steps are calls inlined into "
            "one frame, or a container that grows by blocks.");
  add_chart("depth", collect_series(run, select_profile(&ProfileRecord::recursion_depth), false),
            Axis::automatic, "The most calls that are open at once in the source.");
  add_chart("stack-bytes", collect_series(run, select_profile(&ProfileRecord::stack_bytes)),
            Axis::automatic, "Peak stack usage of the machine code that was timed.");
  if (std::ranges::contains(run.records.trace, TraceEvent::call, &TraceStep::event)) {
    charts.push_back(create_depth_trace_chart(run.records.trace));
    charts.push_back(create_call_tree_chart(run.records.trace));
  }
  return charts;
}

std::vector<TextFile> create_chart_files(std::span<const Chart> charts) {
  std::vector<TextFile> files{{"style.gp", std::string(get_report_resource("style.gp"))}};
  for (const Chart& chart : charts) {
    files.push_back({chart.name + ".gp", std::string(get_report_resource(chart.name + ".gp"))});
    files.push_back({chart.name + ".dat", chart.data});
  }
  return files;
}

}  // namespace hanoi
