#pragma once

#include <vector>

#include "analysis/report/document.hpp"
#include "analysis/statistics/summary.hpp"

namespace hanoi {

// Returns timings.csv, fits.csv, ratios.csv, costs.csv and the files of tables/.
std::vector<TextFile> create_derived_files(const RunSummary& run);

}  // namespace hanoi
