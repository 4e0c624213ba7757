// The options of a run, and the preparation of its benchmarks.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "bench/executor/built_in.hpp"
#include "bench/program/sources.hpp"

namespace hanoi {

// The dependencies that main() supplies. Tests inject a shorter timeout and fake executors.
struct RunContext {
  std::span<const Solver> solvers;
  std::string worker_name;
  TimeoutRule timeout_rule{};
  Seconds max_preparation_time{4};  // for one benchmark: enough to profile a slow program
  std::function<std::shared_ptr<Executor>(const Benchmark&)> get_executor = &Benchmark::executor;
};

struct RunOptions {
  std::vector<int> sizes;                   // ascending
  std::vector<std::size_t> solver_indices;  // into RunContext::solvers
  std::vector<ProgramSpec> programs;
  std::vector<OptimizationLevel> levels;  // for C and C++ programs, besides their own
  SinkKind sink = SinkKind::buffer;
  std::optional<Seconds> budget;
  std::string command_line;
};

// The built-in solvers of one build that Callgrind can count.
struct CountableBuild {
  WorkerConfig worker;
  std::vector<const Solver*> solvers;
};

struct BenchmarkSuite {
  std::vector<SolverInfo> solvers;  // including those that failed
  std::vector<Benchmark> benchmarks;
  std::vector<std::pair<BenchmarkId, Failure>> failures;
  std::vector<CountableBuild> builds;
};

// Builds, verifies and profiles all benchmarks in parallel. Throws FailureKind::system_error.
BenchmarkSuite prepare_suite(const RunOptions& options, const RunContext& context,
                             Seconds remaining_time, const std::stop_token& stop);

}  // namespace hanoi
