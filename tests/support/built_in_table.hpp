#pragma once

#include "solvers/core/solver.hpp"

namespace hanoi {

// That of solvers/table.cpp, in an executable whose solver_table() is longer.
std::span<const Solver> built_in_table();

}  // namespace hanoi
