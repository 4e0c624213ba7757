// A user's program, or a call into it, as a benchmark or as a submission to check.
#pragma once

#include <vector>

#include "bench/executor/benchmark.hpp"
#include "bench/program/program_verifier.hpp"
#include "bench/program/sources.hpp"

namespace hanoi {

// Returns what is known of the program without building it.
SolverInfo describe_program(const ProgramSpec& spec);

// Builds, verifies and profiles it. Returns the program, and then its silent variant if it has one.
// With a `level`, which is only for C and C++, it is not profiled.
Result<std::vector<Benchmark>> prepare_program(const ProgramSpec& spec,
                                               std::optional<OptimizationLevel> level,
                                               const PrepareOptions& options);

// Builds it, and verifies it from 1 disk to `puzzle.disks`. Throws FailureKind::cancelled.
VerificationResult check_program(const ProgramSpec& spec, const Puzzle& puzzle,
                                 TimeoutRule timeout_rule, const std::stop_token& stop);

}  // namespace hanoi
