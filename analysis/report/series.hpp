// Chart data as gnuplot source: a series for each solver.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/records/run_info.hpp"
#include "analysis/statistics/estimate.hpp"

namespace hanoi {

struct SeriesPoint {
  int x = 0;
  Estimate y;
  bool is_projected = false;
};

struct Series {
  std::string label;
  ChartStyle style;
  std::vector<SeriesPoint> points{};  // ascending
};

enum class Axis {
  automatic,  // logarithmic if the values span more than a factor of 100, otherwise from zero
  logarithmic,
  measured,  // from zero to the largest measured value; projections leave through the top
  ratio,     // logarithmic, and includes the band of insignificant ratios
};

// Defines the labels and the styles.
std::string format_styles(std::span<const Series> all_series);

// Also defines the ranges, the height of each label, and the block $points. Every series must have
// a point.
std::string format_series(std::span<const Series> all_series, Axis axis);

}  // namespace hanoi
