// Writes the derived files of a run or a comparison. A failure of gnuplot is only reported.
#pragma once

#include <filesystem>
#include <stop_token>

#include "analysis/report/comparison.hpp"
#include "analysis/statistics/summary.hpp"

namespace hanoi {

void export_results(const RunSummary& run, const std::filesystem::path& directory,
                    const std::stop_token& stop);

void export_comparison(const Comparison& comparison, const std::filesystem::path& directory,
                       const std::stop_token& stop);

// Formats the last lines of a command's output, which say where `page_name` is.
std::string format_location(const std::filesystem::path& directory, std::string_view page_name);

}  // namespace hanoi
