#include "bench/executor/callgrind.hpp"

#include <map>
#include <sstream>

#include "analysis/records/raw_files.hpp"

namespace hanoi {
namespace {

// On ARM, Valgrind counts a plain branch as a call.
#if defined(__x86_64__) || defined(__i386__)
constexpr bool can_count_calls = true;
#else
constexpr bool can_count_calls = false;
#endif

// Returns none if the dump is incomplete.
std::optional<CounterRecord> parse_dump(const std::string& text, const Solver& solver,
                                        std::optional<OptimizationLevel> level) {
  std::uint64_t call_count = 0;
  std::string events;
  std::map<std::string, std::uint64_t> totals;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("calls=")) call_count += std::strtoull(line.c_str() + 6, nullptr, 10);
    if (line.starts_with("events:")) events = line.substr(7);
    if (!line.starts_with("totals:")) continue;
    std::istringstream names(events);
    std::istringstream values(line.substr(7));
    for (std::string name; names >> name;) values >> totals[name];  // trailing zeros are left out
  }
  if (totals["Ir"] == 0 || !totals.contains("Dw") || !totals.contains("sysCount")) return {};
  // Callgrind counts each switch of stacks as a call.
  const bool has_calls = can_count_calls && solver.family != Family::generator;
  return CounterRecord{{std::string(solver.name), level},
                       get_counted_size(solver.family),
                       totals["Ir"],
                       has_calls ? std::optional(call_count) : std::nullopt,
                       totals["Dr"] + totals["Dw"],
                       totals["sysCount"]};
}

}  // namespace

CallgrindResult run_callgrind(std::span<const Solver* const> solvers, const WorkerConfig& worker,
                              Seconds time_budget, const std::stop_token& stop) {
  // The caches are specified only because Callgrind rejects some real ones.
  Arguments arguments{"valgrind",
                      "--tool=callgrind",
                      "--quiet",
                      "--command-line-only=yes",
                      "--vgdb=no",
                      "--cache-sim=yes",
                      "--I1=32768,8,64",
                      "--D1=32768,8,64",
                      "--LL=262144,8,64",
                      "--collect-systime=yes",
                      "--callgrind-out-file=dump"};
  arguments.insert(arguments.end(), {std::format("--dump-before={}", count_marker),
                                     worker.executable.string(), "count", to_string(worker.sink)});
  for (const Solver* solver : solvers) arguments.emplace_back(solver->name);

  std::vector<CounterRecord> records;
  const Result<void> status = capture_failure([&] {
    const TemporaryDirectory directory;
    const Command command{arguments, directory.get_path(), get_clean_environment()};
    const ProcessResult result = run_process(command, {}, {time_budget}, stop).value();
    for (const Solver* solver : solvers) {
      const auto path = directory.get_path() / std::format("dump.{}", 2 * (records.size() + 1));
      const auto record = parse_dump(exists(path) ? read_file(path) : "", *solver, worker.level);
      if (!record) throw FailureException(get_failure_with_output(result));
      records.push_back(*record);
    }
  });
  if (status) return {records, std::nullopt};
  const std::map<FailureKind, std::string> messages{
      {FailureKind::not_runnable,
       "Valgrind is not installed. On Linux, get it with `sudo apt install valgrind` or `conda "
       "install -c conda-forge valgrind`"},
      {FailureKind::timeout, "they did not fit the budget. Give a larger --budget"},
      {FailureKind::cancelled, "the run ended before they were made"}};
  const auto& [kind, detail, disk_count] = status.error();
  return {records,
          Failure{kind, messages.contains(kind) ? messages.at(kind)
                                                : "Valgrind could not run this build: " + detail}};
}

}  // namespace hanoi
