// Two runs side by side: B's times over A's, for each solver that both have measured.
#pragma once

#include <string>

#include "analysis/report/charts.hpp"

namespace hanoi {

struct NamedRun {
  std::string name;
  RunSummary summary;
};

struct Comparison {
  Document document;
  Chart chart;
  TextFile csv;  // every size, where the document has only the largest
};

// Throws std::runtime_error if no solver is measured at the same size in both.
Comparison compare_runs(const NamedRun& a, const NamedRun& b);

}  // namespace hanoi
