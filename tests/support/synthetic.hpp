// Runs whose samples follow a formula.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "analysis/records/records.hpp"

namespace hanoi::test {

using TimeModel = std::function<double(int n)>;

TimeModel create_linear_model(double ns, double setup_ns = 0);

// Asks for sizes 1..largest, and has no solver yet.
RunRecords create_run(int largest);

// Three equal samples at each size up to `measured`. Larger sizes are over the budget.
SolverInfo& add_solver(RunRecords& run, const std::string& name, const TimeModel& time,
                       int measured = 64);

// The same, and checked in full, as a user's program is.
SolverInfo& add_program(RunRecords& run, const std::string& name, const TimeModel& time);

// Three equal samples of another build, at 16 disks.
void add_level(RunRecords& run, const std::string& name, const std::string& level,
               double ns_a_move);

// Into a directory that does not exist yet.
void write_run(const std::filesystem::path& directory, const RunRecords& run);

}  // namespace hanoi::test
