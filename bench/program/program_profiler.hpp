// A program's calls, depth, family and memory, from untimed runs.
//
// A trace has a line for each event: "+ THREAD FUNCTION" for a call, "> ..." for a generator that
// resumes, and "- ..." for an exit. A meter writes stack and heap bytes, with -1 for unknown.
#pragma once

#include "bench/executor/benchmark.hpp"
#include "bench/program/build_context.hpp"
#include "bench/program/program_runner.hpp"

namespace hanoi {

struct ProgramProfile {
  std::optional<Family> family;
  bool repeats_recursion = false;  // it makes the whole recursion's calls more than once
  std::vector<ProfileRecord> records;
};

// Profiles two small sizes, and the requested ones while that is quick. `runner` supplies the
// input.
ProgramProfile profile_program(const ProgramRunner& runner, const BuildArtifact& traced,
                               const std::optional<Command>& memory_meter, int min_size,
                               const PrepareOptions& options);

}  // namespace hanoi
