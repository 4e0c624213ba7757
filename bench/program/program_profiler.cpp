#include "bench/program/program_profiler.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "analysis/records/raw_files.hpp"

namespace hanoi {
namespace {

using FunctionNames = std::set<std::string>;

constexpr int small_size = 4;
constexpr int large_size = 8;
constexpr int max_profiled_size = 20;      // its trace has 100 MB
constexpr Seconds expected_trace_time{1};  // Java's debugger is slow to start

struct CallCounts {
  std::uint64_t total = 0;
  std::uint64_t outermost = 0;  // made while none of them was open
  std::uint64_t max_outermost_per_thread = 0;
  std::uint64_t max_depth = 0;
};
using CallsByFunction = std::map<std::string, CallCounts, std::less<>>;

// The functions in `merged` count as one, under the name "". Returns nothing if entries and exits
// do not match.
CallsByFunction count_trace(std::string_view trace, const FunctionNames& ignored,
                            const FunctionNames& merged = {}) {
  struct Thread {
    std::vector<std::string_view> stack;
    std::map<std::string_view, std::uint64_t> open_counts;
    std::map<std::string_view, std::uint64_t> outermost_counts;
  };
  const std::set<std::string_view> ignored_names(ignored.begin(), ignored.end());
  const std::set<std::string_view> merged_names(merged.begin(), merged.end());
  std::map<std::string_view, CallCounts> functions;
  std::map<std::string_view, Thread> threads;
  for (std::size_t end = 0; (end = trace.find('\n')) != std::string_view::npos;
       trace.remove_prefix(end + 1)) {
    const std::string_view line = trace.substr(0, end);
    const std::size_t space = line.find(' ', 2);
    if (space == std::string_view::npos) return {};
    const std::string_view function = line.substr(space + 1);
    if (ignored_names.contains(function)) continue;
    Thread& thread = threads[line.substr(2, space - 2)];
    const std::string_view name = merged_names.contains(function) ? "" : function;
    std::uint64_t& open_count = thread.open_counts[name];
    if (line[0] == '-') {
      if (thread.stack.empty() || thread.stack.back() != function) return {};
      thread.stack.pop_back();
      --open_count;
      continue;
    }
    CallCounts& counts = functions[name];
    if (line[0] == '+') ++counts.total;
    if (line[0] == '+' && open_count == 0) {
      ++counts.outermost;
      counts.max_outermost_per_thread =
          std::max(counts.max_outermost_per_thread, ++thread.outermost_counts[name]);
    }
    counts.max_depth = std::max(counts.max_depth, ++open_count);
    thread.stack.push_back(function);
  }
  return {functions.begin(), functions.end()};
}

// Returns the functions that nest deeper with more disks, and whose calls double under one
// outermost call; a loop's helper doubles only in total. Empty for a loop, and none if that is
// unclear.
std::optional<FunctionNames> find_recursive_functions(CallsByFunction small,
                                                      const CallsByFunction& large) {
  constexpr std::uint64_t min_growth = 6;  // with four more disks, where 16 is expected
  if (small.empty() || large.empty()) return std::nullopt;
  bool nests_deeper = false;
  FunctionNames names;
  for (const auto& [name, counts] : large) {
    const CallCounts& before = small[name];
    if (counts.max_depth <= std::max<std::uint64_t>(before.max_depth, 1)) continue;
    nests_deeper = true;
    if (before.total > 0 &&
        counts.total * before.outermost >= min_growth * before.total * counts.outermost)
      names.insert(name);
  }
  return nests_deeper && names.empty() ? std::nullopt : std::optional(names);
}

// Returns what `command` writes to the file that `variable` names. Empty if it fails.
std::string collect_output(ProgramRunner runner, const std::optional<Command>& command,
                           const char* variable, int disk_count, Seconds timeout) {
  if (!command) return "";
  const TemporaryDirectory directory;
  const std::filesystem::path path = directory.get_path() / "output";
  runner.command = *command;
  const bool has_exited =
      runner.with_variable(variable, path.string()).run_program(disk_count, timeout).has_exited();
  return has_exited && exists(path) ? read_file(path) : "";
}

void parse_memory(const std::string& text, ProfileRecord& record) {
  std::istringstream numbers(text);
  for (std::optional<std::uint64_t>* bytes : {&record.stack_bytes, &record.heap_bytes}) {
    if (long long number = -1; numbers >> number && number >= 0) *bytes = number;
  }
}

// Larger sizes show the growth best, so they come first, and each from the one before.
std::vector<int> list_further_sizes(std::span<const int> requested_sizes, int min_size) {
  std::vector<int> sizes;
  for (int size = large_size + 1; size <= std::min(requested_sizes.back(), max_profiled_size);
       ++size)
    sizes.push_back(size);
  for (const int size : requested_sizes) {
    if (size >= min_size && size < large_size && size != small_size) sizes.push_back(size);
  }
  return sizes;
}

// Records in `profile` what the calls at large_size show.
void classify_calls(const CallCounts& counts, ProgramProfile& profile) {
  profile.repeats_recursion = counts.max_outermost_per_thread > 1 &&
                              counts.total >= counts.outermost * move_count(large_size);
  if (counts.max_outermost_per_thread < counts.outermost)
    profile.family.reset();  // it is spread over threads
}

}  // namespace

ProgramProfile profile_program(const ProgramRunner& runner, const BuildArtifact& traced,
                               const std::optional<Command>& memory_meter, int min_size,
                               const PrepareOptions& options) {
  const Seconds start_time = get_active_time();
  const Seconds timeout = options.timeout_rule.compute_timeout(expected_trace_time);
  const auto trace_size = [&](int size) {
    return collect_output(runner, traced.trace_command, "HANOI_TRACE", size, timeout);
  };
  std::map<int, std::string> traces{{small_size, ""}, {large_size, ""}};
  run_in_parallel(traces.size(), [&](std::size_t i) {
    const int size = std::array{small_size, large_size}.at(i);
    traces.at(size) = trace_size(size);
  });
  Seconds duration = get_active_time() - start_time;
  const std::optional<FunctionNames> recursive =
      find_recursive_functions(count_trace(traces[small_size], traced.library_functions),
                               count_trace(traces[large_size], traced.library_functions));
  ProgramProfile profile;
  profile.family = recursive.transform([](const FunctionNames& names) {
    return names.empty() ? Family::iterative : Family::recursive;
  });

  const bool is_recursive = profile.family == Family::recursive;

  const auto add_record = [&](int size) {
    ProfileRecord record{{}, size};
    parse_memory(collect_output(runner, memory_meter, "HANOI_MEMORY", size, timeout), record);
    CallCounts counts{1, 1, 1, 1};
    if (is_recursive) {
      const std::string trace = traces.contains(size) ? traces[size] : trace_size(size);
      counts = count_trace(trace, traced.library_functions, *recursive)[""];
    }
    if (recursive && counts.total > 0) {
      record.call_count = counts.total;
      record.max_depth = record.recursion_depth = counts.max_depth;
    }
    if (size == large_size) classify_calls(counts, profile);
    const bool has_figures = record.max_depth || record.heap_bytes || record.stack_bytes;
    if (has_figures) profile.records.push_back(record);
    return has_figures;
  };
  if (!add_record(small_size) || !add_record(large_size)) return profile;

  for (const Seconds small_duration = duration;
       const int size : list_further_sizes(options.sizes, min_size)) {
    const Seconds size_start = get_active_time();
    const Seconds expected = size < large_size ? small_duration : 2 * duration;
    if (size_start - start_time + expected > options.time_budget / 2) continue;
    duration = add_record(size) ? get_active_time() - size_start : options.time_budget;
  }
  std::ranges::sort(profile.records, {}, &ProfileRecord::disk_count);
  return profile;
}

}  // namespace hanoi
