#pragma once

#include "bench/worker/protocol.hpp"
#include "solvers/core/solver.hpp"

namespace hanoi {

// Runs the probed build of `solver`, and stops it soon after `move_limit` moves. Each write of a
// printing solver counts as a move.
ProbeCounts count_calls(const Solver& solver, int disk_count, std::uint64_t move_limit);

}  // namespace hanoi
