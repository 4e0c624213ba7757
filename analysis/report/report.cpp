#include "analysis/report/report.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <utility>

#include "analysis/report/format.hpp"
#include "analysis/report/tables.hpp"

namespace hanoi {
namespace {

// Leaves out whatever is empty, including the heading of an empty section.
class DocumentBuilder {
 public:
  DocumentBuilder(std::string title, std::span<const Chart> charts)
      : document{std::move(title), {}}, charts_(charts) {}

  void begin_section(std::string heading) { heading_ = {std::move(heading)}; }

  void add_block(Block block) {
    if (heading_) document.blocks.emplace_back(*std::exchange(heading_, std::nullopt));
    document.blocks.push_back(std::move(block));
  }
  void add_text(std::string text) { add_block(Paragraph{std::move(text)}); }
  void add_list(std::vector<std::string> items) {
    if (!items.empty()) add_block(List{std::move(items)});
  }
  void add_table(Table table, const std::string& introduction = "") {
    if (table.columns.size() < 2 || table.get_row_count() == 0) return;
    if (!introduction.empty()) add_text(introduction);
    add_block(std::move(table));
  }
  void add_chart(std::string_view name) {
    const auto chart = std::ranges::find(charts_, name, &Chart::name);
    if (chart != charts_.end()) add_block(Figure{chart->name, chart->caption});
  }
  void add_warnings(const RunSummary& run) {
    for (std::string& text : list_warnings(run)) add_block(Warning{std::move(text)});
    if (run.slowdown && !run.are_long_solves_inflated)
      add_text(std::format("The machine usually took {:.2f}× its best time.", *run.slowdown));
  }

  Document document;

 private:
  std::span<const Chart> charts_;
  std::optional<Heading> heading_;
};

constexpr double bytes_per_mebibyte = 1 << 20;

std::vector<std::string> list_worked_figures(const RunSummary& run) {
  std::vector<std::string> items{
      "Moves: M(1) = 1 and M(n) = 2·M(n − 1) + 1, so M(n) = 2ⁿ − 1. With a constant time C per "
      "move, T(n) = C × (2ⁿ − 1), which is Θ(2ⁿ)."};
  if (!run.baseline_index) return items;
  const SolverSummary& solver = run.get_baseline();
  if (const std::optional<Estimate>& base = solver.fit.growth_base) {
    items.push_back(
        std::format("Growth: each further disk multiplied the time of {} by {} (95% interval: {}). "
                    "Theory expects 2.",
                    solver.info.name, format_number(base->value), format_interval(*base)));
  }
  if (solver.seconds_for_64_disks) {
    const Estimate years = scale_estimate(*solver.seconds_for_64_disks, 1 / seconds_per_year);
    items.push_back(
        std::format("64 disks: {} would take {} ns × (2⁶⁴ − 1) = {}{} years (range: {}). That is "
                    "projected, not measured.",
                    solver.info.name, format_number(solver.fit.ns_per_move->value),
                    solver.fit.is_lower_bound ? "at least " : "", format_number(years.value),
                    format_interval(years)));
  }
  return items;
}

// Says why each empty cell of the times table is empty, unless a warning does.
std::vector<std::string> list_missing_times(const RunSummary& run) {
  const std::map<SkipReason, std::string> reasons{
      {SkipReason::budget, "over the budget, and not projected"},
      {SkipReason::memory, "the solution does not fit in memory"},
      {SkipReason::interrupted, "the run was interrupted"},
      {SkipReason::too_small, "the program does not solve so few disks"}};
  std::vector<std::string> items;
  for (const SolverSummary* solver : run.get_reported_solvers()) {
    for (const auto& [reason, text] : reasons) {
      std::vector<int> sizes;
      for (const Timing& timing : solver->timings) {
        if (!timing.seconds && timing.skip_reason == reason) sizes.push_back(timing.disk_count);
      }
      if (!sizes.empty())
        items.push_back(std::format("{} has no time at n = {}: {}.", solver->info.name,
                                    format_sizes(sizes), text));
    }
  }
  return items;
}

// A page has room for this many solvers beside n and the moves.
std::vector<Table> split_times_table(const Table& table) {
  constexpr std::size_t max_solver_count = 7;
  const std::size_t solver_count = table.columns.size() - 2;
  std::vector<Table> parts((solver_count + max_solver_count - 1) / max_solver_count,
                           {{table.columns[0], table.columns[1]}, table.notes});
  for (std::size_t index = 0; index < solver_count; ++index) {
    parts[index * parts.size() / solver_count].columns.push_back(table.columns[index + 2]);
  }
  return parts;
}

std::vector<std::string> list_memory_facts(const RunSummary& run) {
  std::vector<std::string> items;
  const std::map<Language, std::string> gaps{
      {Language::python,
       "Python has no stack bytes, because the interpreter keeps its frames where they cannot be "
       "measured."},
      {Language::java,
       "Java has no bytes, because its frames change as the JIT compiles, and its heap as the "
       "collector runs."},
      {Language::javascript,
       "JavaScript has no depth or bytes, because Node.js offers no exact hook for calls or "
       "allocations."},
      {Language::executable,
       "An executable has no depth or bytes, because those need its source."}};
  for (const auto& [language, text] : gaps) {
    if (std::ranges::contains(run.records.info.solvers, language, &SolverInfo::language))
      items.push_back(text);
  }
  const SolverSummary* first_to_overflow = nullptr;
  for (const SolverSummary* solver : run.get_reported_solvers()) {
    const MemorySummary& memory = solver->memory;
    if (memory.overflow_size && (first_to_overflow == nullptr ||
                                 memory.overflow_size < first_to_overflow->memory.overflow_size)) {
      first_to_overflow = solver;
    }
    if (memory.max_size_in_memory) {
      items.push_back(
          std::format("The heap of {} doubles with each disk, so this machine's memory ends it "
                      "after n = {}. Its time for 64 disks ignores that.",
                      solver->info.name, *memory.max_size_in_memory));
    }
  }
  if (first_to_overflow != nullptr) {
    const MemorySummary& memory = first_to_overflow->memory;
    items.push_back(
        std::format("{} has the largest frames, at {} bytes per disk. It would overflow this "
                    "machine's {:g} MiB stack at about n = {}.",
                    first_to_overflow->info.name, format_number(*memory.stack_bytes_per_disk),
                    static_cast<double>(run.records.info.stack_limit) / bytes_per_mebibyte,
                    format_number(*memory.overflow_size, 2)));
  }
  return items;
}

std::vector<std::string> describe_solvers(const RunSummary& run) {
  std::vector<std::string> items;
  for (const SolverSummary* solver : run.get_reported_solvers()) {
    if (!solver->info.description.empty())
      items.push_back(std::format("{}: {}.", solver->info.name, solver->info.description));
  }
  return items;
}

// It claims only what the records show.
std::vector<std::string> describe_method(const RunSummary& run) {
  std::vector<std::string> items;
  const auto add_if_any = [&](auto predicate, std::string text) {
    const auto applies = [&predicate](const SolverSummary& solver) {
      return solver.verification && predicate(solver);
    };
    if (std::ranges::any_of(run.solvers, applies)) items.push_back(std::move(text));
  };
  const auto has_kind = [](SolverKind kind) {
    return [kind](const SolverSummary& solver) { return solver.info.kind == kind; };
  };
  add_if_any([](const SolverSummary& solver) { return !solver.is_unverified(); },
             "Before timing, every move was checked against the rules, up to the size that the "
             "summary gives.");
  add_if_any(has_kind(SolverKind::built_in),
             "Google Benchmark timed the built-in solvers, set-up included. Their moves went to a "
             "sink that the optimizer cannot see through, which counted them and verified some. "
             "Printed text went to the null device.");
  add_if_any(has_kind(SolverKind::program),
             "A program was timed as a whole process, with its output sent to the null device.");
  add_if_any(
      has_kind(SolverKind::call),
      "A call was timed inside a new process each time, with its output sent to the null device.");
  add_if_any([](const SolverSummary& solver) { return !solver.info.silent_variant_of.empty(); },
             "A silent variant passes each operand of a print to a sink that the optimizer cannot "
             "remove, and skips only formatting and output. Memory is measured in it, because "
             "output buffers would hide the solver's own.");
  items.push_back(
      std::format("A sample's time is the lesser of its wall and CPU time. Interference only adds "
                  "time, so a time is the {:.0f}nd percentile of its samples, or with few samples "
                  "their minimum. A long solve may have only one.",
                  100 * time_quantile));
  if (run.cpu_clock_tick > 0) {
    items.push_back(std::format(
        "This system's CPU clock ticks only every {}, so short samples have their wall time.",
        format_duration(run.cpu_clock_tick)));
  }
  items.push_back(
      std::format("C is the median time per move of the fitted sizes, after a fixed cost. Its "
                  "interval is Student's t interval over those sizes, widened by {:.0f}% for drift "
                  "between runs. The growth base is twice the trend of that time per move. A "
                  "projection's range covers every measured size past set-up.",
                  100 * drift_tolerance));
  add_if_any(
      [](const SolverSummary& solver) { return solver.get_main_cost().instructions.has_value(); },
      "Valgrind's Callgrind counted instructions and machine calls in one solve of the code that "
      "was timed.");
  add_if_any([](const SolverSummary& solver) { return !solver.memory.profile.empty(); },
             "Depth and memory come from untimed runs. Calls and depth describe the source. For "
             "stack bytes, the machine code ran on a stack filled with a pattern, and the deepest "
             "changed word was found.");
  items.push_back(
      std::format("These figures hold for this machine, compiler and flags. Code placement alone "
                  "can change a time by almost {:.0f}%, so a smaller difference may not repeat.",
                  100 * min_significant_difference));
  return items;
}

}  // namespace

Document create_report(const RunSummary& run, std::span<const Chart> charts) {
  DocumentBuilder report("Towers of Hanoi: the cost of recursion and iteration", charts);
  report.begin_section("Summary");
  report.add_table(create_compact_summary_table(run));
  report.add_chart("time-log");
  report.add_list(list_worked_figures(run));
  for (const FailureRecord& failure : run.records.failures)
    report.add_block(Warning{format_failure(failure)});
  report.add_warnings(run);

  report.begin_section("Time");
  for (Table& part : split_times_table(create_compact_times_table(run)))
    report.add_table(std::move(part));
  report.add_list(list_missing_times(run));
  report.add_table(
      create_fit_table(run),
      "The fit is T = fixed cost + C × (2ⁿ − 1). Its RMS error is the root mean square of its "
      "relative errors at the fitted sizes. The growth base is the b of T = a × bⁿ.");

  report.begin_section("Depth and memory");
  report.add_table(
      create_memory_table(run),
      "Recursion depth is the most calls that are open at once. Stack entries are the peak size of "
      "a stack that a loop keeps itself. Bytes are the peak of one solve, and bytes per disk their "
      "slope. A container that allocates in blocks can look constant at these sizes.");
  report.add_list(list_memory_facts(run));
  report.add_chart("memory");

  report.begin_section("Optimization levels");
  report.add_table(create_levels_table(run),
                   "The options -O0 to -O3 tell the compiler how much to optimize. It can inline a "
                   "call or turn it into a loop, and a machine call is one that remains.");
  for (const SolverSummary* solver : run.get_reported_solvers()) {
    const double count = solver->get_main_cost().system_calls.value_or(0);
    if (solver->info.family != Family::printing || count == 0) continue;
    report.add_text(
        std::format("{} pays for flushing its output: it makes {:.2f} system calls per move, whose "
                    "instructions are not counted here.",
                    solver->info.name, count));
  }
  report.add_chart("levels");

  report.begin_section("Appendix: the calls of a small solve");
  report.add_chart("call-tree");
  report.begin_section("Appendix: solvers and machine");
  report.add_list(describe_solvers(run));
  if (!run.records.info.version.empty()) report.add_table(create_machine_table(run.records.info));
  report.begin_section("Appendix: method");
  report.add_list(describe_method(run));
  return report.document;
}

Document create_terminal_summary(const RunSummary& run) {
  DocumentBuilder summary("", {});
  summary.add_table(create_compact_summary_table(run));
  summary.add_warnings(run);
  return summary.document;
}

}  // namespace hanoi
