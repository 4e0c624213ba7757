#include "analysis/report/tables.hpp"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <format>

#include "analysis/report/format.hpp"

namespace hanoi {
namespace {

// Its disk count is 0 if no requested size was profiled.
ProfileRecord get_largest_profile(const SolverSummary& solver) {
  return solver.memory.profile.empty() ? ProfileRecord{} : solver.memory.profile.back();
}

Cell get_if_positive(int size) { return size > 0 ? size : Cell(); }

Cell drop_interval(Cell cell) {
  cell.interval.clear();
  return cell;
}

// Wherever a ratio is shown, so is the fact that its solver's moves could not be verified.
Cell create_ratio_cell(const SolverSummary& solver, const RunSummary& run) {
  Cell cell = solver.get_main_cost().ratio;
  if (!cell.text.empty() && (solver.is_unverified() || run.get_baseline().is_unverified()))
    cell.text += '*';
  return cell;
}

void add_ratio_notes(Table& table, const RunSummary& run) {
  if (!run.baseline_index || !run.get_baseline().fit.ns_per_move) return;
  table.notes.push_back(std::format("Ratio: time per move over {}'s at the same level.",
                                    run.get_baseline().info.name));
  if (std::ranges::any_of(run.solvers, &SolverSummary::is_unverified))
    table.notes.emplace_back("* The moves of one side could not be verified.");
  if (std::ranges::contains(run.solvers, OutputKind::formatted, &SolverSummary::output))
    table.notes.emplace_back("Output formatted and none get no ratio to each other.");
}

void add_projection_note(Table& table) {
  std::string texts;
  for (const Column& column : table.columns) {
    for (const Cell& cell : column.cells) texts += cell.text;
  }
  if (texts.contains('~')) table.notes.emplace_back("~ is projected.");
  if (texts.contains("≥"))
    table.notes.emplace_back("≥ is projected, as a lower bound: the cost per move rises with n.");
}

std::string get_call_formula(const SolverSummary& solver) {
  if (solver.info.family == Family::iterative) return "1";
  const ProfileRecord record = solver.memory.complete.value_or(ProfileRecord{});
  if (!record.call_count) return "";
  if (record.call_count == move_count(record.disk_count)) return "2ⁿ − 1";
  if (record.call_count == 2 * move_count(record.disk_count) + 1) return "2ⁿ⁺¹ − 1";
  return std::format("{} at n = {}", format_integer(*record.call_count), record.disk_count);
}

}  // namespace

Table create_summary_table(const RunSummary& run) {
  std::vector<const SolverSummary*> solvers = run.get_reported_solvers();
  std::ranges::stable_sort(solvers, {}, [](const SolverSummary* solver) {
    return solver->fit.ns_per_move ? solver->fit.ns_per_move->value : HUGE_VAL;
  });
  Table table =
      create_table(list_names("solver", "family", "language", "level", "output", "verified_to",
                              "ns_per_move", "ratio", "years_64_disks", "n", "recursion_depth",
                              "stack_entries", "stack_bytes", "heap_bytes"),
                   list_names("solver", "family", "language", "level", "output", "verified\nto n",
                              "ns per\nmove", "ratio", "years for\n64 disks", "n",
                              "recursion\ndepth", "stack\nentries", "stack\nbytes", "heap\nbytes"));

  for (const SolverSummary* solver : solvers) {
    const SolverInfo& info = solver->info;
    const std::string level = to_string(solver->get_main_cost().level);
    const std::optional<Estimate>& seconds = solver->seconds_for_64_disks;
    const ProfileRecord profile = get_largest_profile(*solver);
    table.add_row(
        {info.name, info.family, replace_text(info.language, format_language(info.language)),
         replace_text(level, '-' + level), solver->output,
         get_if_positive(solver->verification ? solver->verification->max_verified_size : 0),
         drop_interval(solver->fit.ns_per_move), drop_interval(create_ratio_cell(*solver, run)),
         mark_projected(seconds ? seconds->value / seconds_per_year : Cell(),
                        solver->fit.is_lower_bound),
         get_if_positive(profile.disk_count), profile.recursion_depth, profile.stack_entries,
         profile.stack_bytes, profile.heap_bytes});
  }
  return table;
}

Table create_compact_summary_table(const RunSummary& run) {
  Table table = create_summary_table(run);
  table.remove_empty_columns();
  add_ratio_notes(table, run);
  add_projection_note(table);
  const std::map<std::string, std::string> prefixes{{"family", ""},
                                                    {"language", ""},
                                                    {"level", ""},
                                                    {"output", "output "},
                                                    {"verified_to", "verified to n = "},
                                                    {"n", "depth and bytes at n = "}};
  std::vector<std::string> facts;
  std::erase_if(table.columns, [&](const Column& column) {
    const std::string& text = column.cells.front().text;
    if (!prefixes.contains(column.key) ||
        std::ranges::count(column.cells, text, &Cell::text) < std::ssize(column.cells))
      return false;
    facts.push_back(prefixes.at(column.key) + text);
    return true;
  });
  if (!facts.empty()) table.notes.push_back(std::format("All rows: {:n:}.", facts));
  return table;
}

Table create_times_table(const RunSummary& run) {
  Table table = create_table(list_names("n", "moves"));
  for (const int size : run.records.info.sizes) table.add_row({size, move_count(size)});
  std::vector<std::vector<std::string>> unmeasured_names(table.get_row_count());
  for (const SolverSummary* solver : run.get_reported_solvers()) {
    const std::string& name = solver->info.name;
    Column& column = table.columns.emplace_back(name, boost::replace_last_copy(name, "-", "-\n"));
    for (const Timing& timing : solver->timings) {
      const bool is_measured = timing.status == TimingStatus::measured;
      if (!is_measured) unmeasured_names[column.cells.size()].push_back(name);
      const Cell cell = timing.seconds ? 1e3 * timing.seconds->value : Cell();
      column.cells.push_back(is_measured ? cell : mark_projected(cell, solver->fit.is_lower_bound));
    }
  }
  Column& column = table.columns.emplace_back("projected");
  for (const auto& names : unmeasured_names) column.cells.emplace_back(boost::join(names, " "));
  return table;
}

Table create_compact_times_table(const RunSummary& run) {
  Table table = create_times_table(run);
  table.columns.pop_back();
  table.notes = {"Milliseconds for one solve."};
  add_projection_note(table);
  return table;
}

Table create_fit_table(const RunSummary& run) {
  constexpr std::array reasons{"", "too few sizes", "not doubling", "does not grow"};  // FitStatus
  Table table = create_table(list_names(
      "solver", "sizes\nfitted", "no fit,\nbecause", "fixed cost,\nms", "C, ns per move\n(95%)",
      "ratio\n(95%)", "growth base\n(95%)", "RMS\nerror", "largest n\nin 10 min"));
  for (const SolverSummary* solver : run.get_reported_solvers()) {
    const Fit& fit = solver->fit;
    table.add_row(
        {solver->info.name, format_sizes(fit.sizes),
         reasons.at(static_cast<std::size_t>(fit.status)),
         solver->info.is_program() && fit.ns_per_move ? 1e3 * fit.fixed_seconds : Cell(),
         fit.ns_per_move, create_ratio_cell(*solver, run), fit.growth_base,
         replace_text(fit.rms_error, std::format("{:.1f}%", 100 * fit.rms_error.value_or(0))),
         mark_projected(solver->max_size_in_ten_minutes)});
  }
  table.remove_empty_columns();
  add_ratio_notes(table, run);
  add_projection_note(table);
  return table;
}

Table create_memory_table(const RunSummary& run) {
  Table table = create_table(list_names(
      "solver", "calls", "n", "recursion\ndepth", "stack\nentries", "stack\nbytes", "heap\nbytes",
      "stack bytes\nper disk", "heap bytes\nper disk", "observed\ngrowth"));
  for (const SolverSummary* solver : run.get_reported_solvers()) {
    const ProfileRecord profile = get_largest_profile(*solver);
    const MemorySummary& memory = solver->memory;
    table.add_row({solver->info.name, get_call_formula(*solver),
                   get_if_positive(profile.disk_count), profile.recursion_depth,
                   profile.stack_entries, profile.stack_bytes, profile.heap_bytes,
                   memory.stack_bytes_per_disk, memory.heap_bytes_per_disk, memory.complexity});
  }
  table.remove_empty_columns();
  return table;
}

Table create_levels_table(const RunSummary& run) {
  Table table{{{"solver"}}, {"Nanoseconds, instructions and machine calls per move."}};
  for (const char* quantity : {"ns", "instr.", "calls"}) {
    for (const OptimizationLevel level : all_levels)
      table.columns.emplace_back(std::format("{}\n-{}", quantity, to_string(level)));
  }
  bool has_other_level = false;
  for (const SolverSummary* solver : run.get_reported_solvers()) {
    has_other_level = has_other_level || solver->costs.size() > 1;
    std::vector<Cell> cells(table.columns.size());
    cells[0] = solver->info.name;
    for (const Cost& cost : solver->costs) {
      if (!cost.level) continue;
      const std::size_t index = 1 + static_cast<std::size_t>(*cost.level);
      cells[index] = drop_interval(cost.ns_per_move);
      cells[index + all_levels.size()] = cost.instructions;
      cells[index + 2 * all_levels.size()] =
          replace_text(cost.calls, std::format("{:.2f}", cost.calls.value_or(0)));
    }
    table.add_row(cells);
  }
  table.remove_empty_columns();
  return has_other_level ? table : Table{};
}

Table create_machine_table(const RunInfo& info) {
  Table table = create_table(list_names("item", "value"));
  const auto add_item = [&table](const std::string& item, const std::string& value) {
    if (!value.empty()) table.add_row({item, value});
  };
  add_item("command", info.command);
  add_item("date", info.date);
  add_item("sizes", format_sizes(info.sizes));
  add_item("budget", info.budget);
  add_item("processor", info.processor);
  add_item("processor details", info.processor_details);
  add_item("system", info.system);
  add_item("bench version", info.version);
  if (info.solvers.empty() || !std::ranges::all_of(info.solvers, &SolverInfo::is_program)) {
    add_item("sink", to_string(info.sink));
    add_item("compiler", info.compiler);
    add_item("flags", info.flags);
    for (const auto& [library, version] : info.libraries) add_item(library, version);
  }
  for (const SolverInfo& solver : info.solvers) {
    if (solver.silent_variant_of.empty()) add_item("build of " + solver.name, solver.build);
  }
  return table;
}

}  // namespace hanoi
