#include "bench/program/program_runner.hpp"

#include <algorithm>
#include <thread>

#include "analysis/statistics/samples.hpp"
#include "bench/platform/memory.hpp"
#include "bench/program/build_context.hpp"
#include "bench/verification/lines.hpp"

namespace hanoi {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t megabyte = 1'000'000;

// Returns far more bytes than any solution needs, even one that draws the pegs after each move.
std::uint64_t scale_limit(int disk_count, std::uint64_t base_bytes) {
  constexpr std::uint64_t bytes_per_move = 4000;
  return base_bytes + bytes_per_move * move_count(std::min(disk_count, 40));
}

ProcessResult start_program(const ProgramRunner& runner, int disk_count, const fs::path& directory,
                            const ProcessOptions& options, Seconds timeout) {
  const Result<ProcessResult> result =
      run_process(runner.get_command(disk_count, directory), options,
                  get_resource_limits(disk_count, timeout), runner.stop);
  if (result || result.error().kind != FailureKind::not_runnable) return result.value();
  if (fs::path(runner.command.arguments.front()).parent_path() == runner.command.directory) {
    throw_failure(FailureKind::system_error,
                  "what was built cannot be started ({}). Set TMPDIR to a directory in which "
                  "programs may run",
                  result.error().detail);
  }
  throw_failure(FailureKind::not_runnable,
                "it cannot be started: {}. A script needs a first line such as #!/bin/sh, with the "
                "name of a program that is installed",
                result.error().detail);
}

// With its input left open, a program that waits for a line blocks, and more lines unblock it. One
// that reads to the end of its input blocks either way. Returns both runs if the first one blocked.
std::optional<std::pair<ProcessResult, ProcessResult>> probe_input(const ProgramRunner& runner,
                                                                   int disk_count,
                                                                   Seconds run_time) {
  constexpr Seconds min_wait{0.3};  // longer than the start of an interpreter
  constexpr Seconds max_wait{1};
  const Seconds wait = std::min(min_wait + 2 * run_time, max_wait);
  ProcessOptions options{std::format("{}\n", disk_count), true, [](Stream, std::string_view) {}};
  const TemporaryDirectory directory;
  const ProcessResult blocked =
      start_program(runner, disk_count, directory.get_path(), options, wait);
  if (!blocked.has_failed_with(FailureKind::timeout) ||
      blocked.exit.cpu_time > blocked.wall_time / 2)
    return std::nullopt;
  options.input += "1\n1\n1\n1\n1\n1\n1\n1\n";
  return std::pair(blocked, start_program(runner, disk_count, directory.get_path(), options, wait));
}

// The end of its input makes such a program crash or spin. One that only sleeps prints at the same
// pace with any input.
bool waits_for_input(const ProgramRunner& runner, int disk_count, const ProcessResult& failed) {
  const auto runs = probe_input(runner, disk_count, failed.wall_time);
  if (!runs) return false;
  const auto& [blocked, fed] = *runs;
  return !fed.has_failed_with(FailureKind::timeout) ||
         (!failed.has_failed_with(FailureKind::timeout) &&
          fed.output_bytes != blocked.output_bytes);
}

}  // namespace

ResourceLimits get_resource_limits(int disk_count, Seconds timeout) {
  static const std::uint64_t available_bytes = get_available_memory();
  // Small solves may run on every core at once.
  const std::uint64_t core_bytes =
      available_bytes / 2 / std::max(std::thread::hardware_concurrency(), 1U);
  const std::uint64_t base_memory = std::clamp(core_bytes, 200 * megabyte, 600 * megabyte);
  return {.timeout = timeout,
          .output_bytes = scale_limit(disk_count, 40 * megabyte),
          .memory_bytes = std::min(scale_limit(disk_count, base_memory), available_bytes / 2),
          .file_bytes = std::min(scale_limit(disk_count, 50 * megabyte), 1000 * megabyte)};
}

ProgramRunner ProgramRunner::with_variable(const std::string& name,
                                           const std::string& value) const {
  ProgramRunner copy = *this;
  copy.command.environment[name] = value;
  return copy;
}

Command ProgramRunner::get_command(int disk_count, const fs::path& directory) const {
  return {command.arguments + Arguments{std::to_string(disk_count)}, directory,
          command.environment};
}

std::string ProgramRunner::get_input(int disk_count) const {
  return std::format("{}\n{}", disk_count, reply);
}

ProcessResult ProgramRunner::run_program(int disk_count, Seconds timeout,
                                         const OutputCallback& on_output) const {
  const TemporaryDirectory directory;
  ProcessOptions options{get_input(disk_count)};
  if (!on_output) return start_program(*this, disk_count, directory.get_path(), options, timeout);

  options.on_output = [&on_output](Stream stream, std::string_view text) {
    on_output(stream == Stream::output ? output_channel : "standard error", text);
  };
  ProcessResult result = start_program(*this, disk_count, directory.get_path(), options, timeout);
  constexpr int max_file_count = 8;
  int file_count = 0;
  std::vector<char> buffer(std::size_t{1} << 16);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
           directory.get_path(), fs::directory_options::skip_permission_denied)) {
    if (entry.is_symlink() || !entry.is_regular_file() || ++file_count > max_file_count) continue;
    const File file = File::open(entry.path());
    std::string channel = "the file " + sanitize_line(entry.path().filename().string());
    if (entry.path().filename() == "hanoi-returned") channel = returned_channel;
    if (entry.path().filename() == "hanoi-returned-text") channel = returned_text_channel;
    while (const std::size_t size = file.read(buffer)) on_output(channel, {buffer.data(), size});
  }
  return result;
}

bool ProgramRunner::reads_more_before_output(Seconds launch_time) const {
  constexpr int size = 11;  // its moves overflow any output buffer
  const auto runs = probe_input(*this, size, launch_time);
  return runs && runs->first.output_bytes < move_count(size) &&
         !runs->second.has_failed_with(FailureKind::timeout);
}

Failure ProgramRunner::diagnose_failure(int disk_count, const ProcessResult& result) const {
  Failure failure = result.failure.value();
  if (failure.kind == FailureKind::memory_limit || failure.kind == FailureKind::file_limit)
    return failure;
  if (waits_for_input(*this, disk_count, result)) {
    failure.detail = "it waits for more input than n, such as a choice from a menu";
  } else if (const std::string errors = get_last_lines(result.error_output, 4); !errors.empty()) {
    failure.detail += ". The end of its standard error:" + errors;
  } else if (failure.kind == FailureKind::exit_status && result.wall_time < TimeoutRule{}.base) {
    // A timed run has no output to show, so it is repeated.
    std::string printed;
    const auto keep_end = [&printed](const std::string& /*channel*/, std::string_view text) {
      if (!text.empty()) printed = text;
    };
    static_cast<void>(
        run_program(disk_count, TimeoutRule{}.compute_timeout(result.wall_time), keep_end));
    if (!printed.empty()) failure.detail += ". Its last output:" + get_last_lines(printed, 1);
  }
  return failure;
}

Seconds get_effective_time(const ProcessResult& result) {
  return get_effective_time(result.wall_time, result.exit.cpu_time);
}

}  // namespace hanoi
