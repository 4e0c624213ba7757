// One run, from its options to its raw files.
#pragma once

#include <string>

#include "bench/export/output_directory.hpp"
#include "bench/runner/suite.hpp"

namespace hanoi {

inline constexpr Seconds min_budget{5};
inline constexpr Seconds max_budget = std::chrono::hours(10'000);

// Formats a value for --budget of at least `time`: "45s", "3m", "2h".
std::string format_budget(Seconds time);

// Prepares, counts and times the benchmarks, until the budget ends or an interrupt arrives. If the
// budget left sizes unmeasured, returns a sentence on the budget that would measure them.
std::string execute_run(const RunOptions& options, const RunContext& context,
                        const OutputDirectory& directory);

}  // namespace hanoi
