#pragma once

#include <span>

#include "bench/runner/suite.hpp"

namespace hanoi {

// Parses `arguments`, runs the command, reports any error, and returns the exit status.
int run_application(std::span<char* const> arguments, const RunContext& context);

}  // namespace hanoi
