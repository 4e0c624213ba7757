// A run as a document. Its sentences are fixed text around the numbers of a RunSummary.
#pragma once

#include <span>

#include "analysis/report/charts.hpp"

namespace hanoi {

// For report.html and report.md.
Document create_report(const RunSummary& run, std::span<const Chart> charts);

// For the terminal: the ranked summary and any warnings. The failures are not included.
Document create_terminal_summary(const RunSummary& run);

// Returns the reasons to distrust or misread the figures of `run`, each with its remedy.
std::vector<std::string> list_warnings(const RunSummary& run);

}  // namespace hanoi
