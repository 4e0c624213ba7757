// Runs a built program for n disks within resource limits, and diagnoses its failures.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "bench/platform/process.hpp"

namespace hanoi {

inline constexpr const char* output_channel = "standard output";
inline constexpr const char* returned_channel = "its return value";
inline constexpr const char* returned_text_channel = "its return value, as text";

struct ProgramRunner {
  // `channel` is one of the above, "standard error" or "the file NAME".
  using OutputCallback = std::function<void(const std::string& channel, std::string_view text)>;

  Command command;  // without n
  std::stop_token stop;
  std::string reply{};  // follows n on standard input, for a last question such as "Again?"

  [[nodiscard]] ProgramRunner with_variable(const std::string& name,
                                            const std::string& value) const;

  // Runs it in an empty directory, with n as its argument and on standard input. Without
  // `on_output`, its output goes to the null device. Throws if it cannot start or is cancelled.
  [[nodiscard]] ProcessResult run_program(int disk_count, Seconds timeout,
                                          const OutputCallback& on_output = {}) const;

  [[nodiscard]] Command get_command(int disk_count, const std::filesystem::path& directory) const;
  [[nodiscard]] std::string get_input(int disk_count) const;

  // Whether it blocks on its input before it has printed its moves, and more lines let it continue.
  [[nodiscard]] bool reads_more_before_output(Seconds launch_time) const;

  // Adds the program's own last output to the failure of `result`. It may run the program again.
  [[nodiscard]] Failure diagnose_failure(int disk_count, const ProcessResult& result) const;
};

ResourceLimits get_resource_limits(int disk_count, Seconds timeout);

// Returns the lesser of the wall time and the CPU time.
Seconds get_effective_time(const ProcessResult& result);

}  // namespace hanoi
