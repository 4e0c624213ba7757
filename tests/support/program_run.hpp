// Runs users' programs with a fake executor, so that only their preparation is real.
#pragma once

#include <algorithm>
#include <format>

#include "analysis/records/raw_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi::test {

// The raw records of a run, by solver.
class ProgramRun {
 public:
  ProgramRun(const Shell& shell, const std::string& arguments, const std::string& variables = "") {
    // The long timeout keeps the verified sizes independent of the load.
    shell.disable_external_tools();
    result =
        shell.run(std::format("rm -rf run; TIMEOUT_SECONDS=60 {} bench-faulty {} --out run {}",
                              variables, arguments.contains("--n ") ? "" : "--n 4", arguments));
    raw = read_run(shell.get_path("run"));
    report = shell.read_file("run/report.md");
  }

  [[nodiscard]] bool has_solver(const std::string& name) const {
    return std::ranges::contains(raw.info.solvers, name, &SolverInfo::name);
  }
  [[nodiscard]] SolverInfo get_info(const std::string& name) const {
    INFO(result.err << result.out);
    REQUIRE(has_solver(name));
    return *std::ranges::find(raw.info.solvers, name, &SolverInfo::name);
  }
  [[nodiscard]] VerificationRecord get_verification(const std::string& name) const {
    INFO(result.err << result.out);
    REQUIRE(std::ranges::count(raw.verifications, BenchmarkId{name}, &VerificationRecord::id) == 1);
    return *std::ranges::find(raw.verifications, BenchmarkId{name}, &VerificationRecord::id);
  }
  [[nodiscard]] ProfileRecord get_profile(const std::string& name, int disk_count) const {
    INFO(result.err << result.out);
    const auto record = std::ranges::find_if(raw.profiles, [&](const ProfileRecord& row) {
      return row.id.name == name && row.disk_count == disk_count;
    });
    REQUIRE(record != raw.profiles.end());
    return *record;
  }
  // "calls/depth" for four disks.
  [[nodiscard]] std::string format_calls(const std::string& name) const {
    const auto record = std::ranges::find_if(raw.profiles, [&name](const ProfileRecord& row) {
      return row.id.name == name && row.disk_count == 4;
    });
    return record == raw.profiles.end() || !record->call_count
               ? ""
               : std::format("{}/{}", *record->call_count, record->max_depth.value());
  }

  CommandResult result;
  RunRecords raw;
  std::string report;
};

}  // namespace hanoi::test
