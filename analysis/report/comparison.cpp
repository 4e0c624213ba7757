#include "analysis/report/comparison.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <stdexcept>

#include "analysis/report/format.hpp"
#include "analysis/report/report.hpp"
#include "analysis/report/series.hpp"
#include "analysis/report/tables.hpp"

namespace hanoi {
namespace {

// One solver at one size. Each array has A's value and then B's.
struct ComparisonRow {
  std::string name;
  int disk_count = 0;
  Estimate ratio;
  std::array<double, 2> seconds{};
  std::array<std::optional<std::uint64_t>, 2> stack_bytes;
  bool is_fitted = false;  // in both runs, so that it has many short samples
};

std::optional<std::uint64_t> find_stack_bytes(const SolverSummary& solver, int disk_count) {
  const auto record =
      std::ranges::find(solver.memory.profile, disk_count, &ProfileRecord::disk_count);
  return record == solver.memory.profile.end() ? std::nullopt : record->stack_bytes;
}

std::vector<ComparisonRow> compare_solvers(const SolverSummary& a, const SolverSummary& b) {
  std::vector<ComparisonRow> rows;
  for (const Timing& timing_a : a.timings) {
    const int size = timing_a.disk_count;
    const auto timing_b = std::ranges::find(b.timings, size, &Timing::disk_count);
    if (timing_b == b.timings.end()) continue;
    if (const std::optional<Estimate> ratio = compare_timings(*timing_b, timing_a)) {
      rows.push_back(
          {a.info.name,
           size,
           *ratio,
           {timing_a.seconds->value, timing_b->seconds->value},
           {find_stack_bytes(a, size), find_stack_bytes(b, size)},
           std::ranges::contains(a.fit.sizes, size) && std::ranges::contains(b.fit.sizes, size)});
    }
  }
  return rows;
}

Table create_comparison_csv(std::span<const ComparisonRow> rows) {
  Table table =
      create_table(list_names("solver", "n", "seconds_a", "seconds_b", "ratio", "ratio_low",
                              "ratio_high", "verdict", "stack_bytes_a", "stack_bytes_b"));
  for (const auto& [name, size, ratio, seconds, stack_bytes, is_fitted] : rows) {
    table.add_row({name, size, seconds[0], seconds[1], ratio, ratio.lower_bound, ratio.upper_bound,
                   classify_ratio_at(ratio, size), stack_bytes[0], stack_bytes[1]});
  }
  return table;
}

Table create_comparison_table(std::span<const ComparisonRow> rows) {
  Table table = create_table(list_names("solver", "n", "time\nin A", "time\nin B", "B / A\n(95%)",
                                        "B is", "stack bytes\nin A", "stack bytes\nin B"));
  for (const auto& [name, size, ratio, seconds, stack_bytes, is_fitted] : rows) {
    table.add_row({name, size, replace_text(seconds[0], format_duration(seconds[0])),
                   replace_text(seconds[1], format_duration(seconds[1])), ratio,
                   classify_ratio_at(ratio, size), stack_bytes[0], stack_bytes[1]});
  }
  return table;
}

std::vector<Block> describe_differences(const RunInfo& a, const RunInfo& b) {
  if (a.version.empty() || b.version.empty())
    return {Paragraph{"That is unknown without both runs' run.json."}};
  std::map<std::string, std::array<std::string, 2>> items;
  for (std::size_t side = 0;
       const Table& table : {create_machine_table(a), create_machine_table(b)}) {
    for (std::size_t row = 0; row < table.get_row_count(); ++row) {
      items[table.columns[0].cells[row].text].at(side) = table.columns[1].cells[row].text;
    }
    ++side;
  }
  List differences;
  for (const auto& [item, values] : items) {
    if (item == "command" || item == "date" || values[0] == values[1]) continue;
    differences.items.push_back(
        std::format("{}: A has '{}', and B has '{}'.", item, values[0], values[1]));
  }
  if (differences.items.empty()) differences.items.emplace_back("Nothing that a run records.");

  std::vector<Block> blocks{differences};
  if (a.sink != b.sink)
    blocks.emplace_back(
        Warning{"The sinks differ, so the runs did different work with each move."});
  const bool has_details = !a.processor_details.empty() && !b.processor_details.empty();
  if (a.processor != b.processor || a.system != b.system ||
      (has_details && a.processor_details != b.processor_details)) {
    blocks.emplace_back(
        Warning{"The machines differ, so the ratios compare machines as well as builds."});
  } else if (!has_details) {
    blocks.emplace_back(
        Paragraph{"A run without processor details may be from another machine of the same name."});
  }
  return blocks;
}

}  // namespace

Comparison compare_runs(const NamedRun& a, const NamedRun& b) {
  std::vector<ComparisonRow> all_rows;
  std::vector<ComparisonRow> shown_rows;
  std::vector<Series> all_series;
  for (const SolverSummary& solver_a : a.summary.solvers) {
    for (const SolverSummary& solver_b : b.summary.solvers) {
      if (solver_a.info.name != solver_b.info.name) continue;
      const std::vector<ComparisonRow> rows = compare_solvers(solver_a, solver_b);
      if (rows.empty()) continue;
      all_rows.insert(all_rows.end(), rows.begin(), rows.end());
      shown_rows.push_back(std::ranges::max(rows, {}, [](const ComparisonRow& row) {
        return std::pair(row.is_fitted, row.disk_count);
      }));
      if (solver_a.is_unverified() || solver_b.is_unverified())
        shown_rows.back().name += " (unverified)";
      Series& series = all_series.emplace_back(shown_rows.back().name, solver_b.info.style);
      for (const ComparisonRow& row : rows) series.points.push_back({row.disk_count, row.ratio});
    }
  }
  if (all_rows.empty()) {
    throw std::runtime_error(
        std::format("'{}' and '{}' have no solver measured at the same size. Run both with the "
                    "same --n and --solver",
                    a.name, b.name));
  }

  const Chart chart{"compare",
                    "Each solver's time in run B over its time in run A, with 95% intervals. Below "
                    "1, B is faster. A ratio within the grey band may not repeat.",
                    format_series(all_series, Axis::ratio)};
  Document document{
      "Towers of Hanoi: two runs compared",
      {List{{"A is " + a.name, "B is " + b.name}},
       Heading{"Each solver at the largest size that both runs fitted, or else measured"},
       create_comparison_table(shown_rows), Figure{chart.name, chart.caption},
       Heading{"What differs between the two set-ups"}}};
  std::ranges::move(describe_differences(a.summary.records.info, b.summary.records.info),
                    std::back_inserter(document.blocks));
  for (const auto& [label, run] : {std::pair("A: ", &a.summary), {"B: ", &b.summary}}) {
    for (const FailureRecord& failure : run->records.failures)
      document.blocks.emplace_back(Warning{label + format_failure(failure)});
    for (const std::string& text : list_warnings(*run))
      document.blocks.emplace_back(Warning{label + text});
  }
  return {document, chart, {"compare.csv", render_csv(create_comparison_csv(all_rows))}};
}

}  // namespace hanoi
