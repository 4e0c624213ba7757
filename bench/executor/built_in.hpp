// Prepares a solver of the table as a benchmark.
#pragma once

#include <memory>

#include "bench/executor/benchmark.hpp"
#include "bench/executor/worker_client.hpp"
#include "solvers/core/solver.hpp"

namespace hanoi {

SolverInfo describe_solver(const Solver& solver);

// Verifies `solver` in a worker of its own, and profiles it if this is the main build. Its samples
// run in `shared_worker`, which all solvers of a build share, and with it the memory sink's pages.
Result<Benchmark> prepare_solver(const Solver& solver, std::shared_ptr<WorkerClient> shared_worker,
                                 const PrepareOptions& options);

}  // namespace hanoi
