// The interface that all solvers share.
#pragma once

#include <span>
#include <string_view>

#include "solvers/core/family.hpp"
#include "solvers/core/output.hpp"

namespace hanoi {

// The two builds of one function. It is called with 1 to 64 disks, puts every move to `out`, and
// returns `out`.
struct SolverCode {
  TimedOutput (*timed)(const Puzzle& puzzle, TimedOutput out);
  ProbedOutput (*probed)(const Puzzle& puzzle, ProbedOutput out);
};

// Declares both builds of hanoi::function, so that a solver needs no header. Use it inside a
// function in namespace hanoi.
#define CODE(function)                                  \
  [] {                                                  \
    TimedOutput function(const Puzzle&, TimedOutput);   \
    ProbedOutput function(const Puzzle&, ProbedOutput); \
    return SolverCode{function, function};              \
  }()

// An extra solver runs only by name, or with --solver all.
enum class SolverSet { standard, extra };

struct Solver {
  std::string_view name;
  SolverCode code;
  Family family;
  std::string_view description;
  SolverSet set = SolverSet::standard;
};

// Every solver, in the order of tables and chart styles.
std::span<const Solver> solver_table();

// One whole solve by the build that is timed, into the buffer's sink.
inline void solve(const Solver& solver, const Puzzle& puzzle, MoveBuffer& buffer) {
  if (puzzle.disks > 0) solver.code.timed(puzzle, TimedOutput(buffer)).finish();
}

}  // namespace hanoi
