// Counts what the timed machine code executes, with Valgrind's Callgrind.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/records/records.hpp"
#include "bench/executor/worker_client.hpp"
#include "solvers/core/solver.hpp"

namespace hanoi {

struct CallgrindResult {
  std::vector<CounterRecord> records;
  std::optional<Failure> failure;  // why some records are missing
};

CallgrindResult run_callgrind(std::span<const Solver* const> solvers, const WorkerConfig& worker,
                              Seconds time_budget, const std::stop_token& stop);

}  // namespace hanoi
