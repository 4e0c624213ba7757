#include "analysis/report/series.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>
#include <set>

namespace hanoi {
namespace {

constexpr double max_linear_span = 100;
constexpr double max_interval_factor = 1.5;  // a wider interval is clipped, not fitted in
constexpr double min_margin_factor = 1.2;    // on a logarithmic axis
constexpr std::size_t markers_per_line = 8;
// As fractions of the chart's height or width:
constexpr double linear_margin = 0.08;
constexpr double logarithmic_margin = 0.05;
constexpr double max_label_gap = 0.075;
constexpr double max_marker_offset = 0.012;

struct AxisRange {
  double min = HUGE_VAL;
  double max = 0;
  bool is_logarithmic = true;

  // 0 is the bottom of the chart, and 1 its top.
  [[nodiscard]] double get_height(double y) const {
    return is_logarithmic ? std::log(y / min) / std::log(max / min) : y / max;
  }
};

AxisRange compute_range(std::span<const Series> all_series, Axis axis) {
  AxisRange range;
  if (axis == Axis::ratio)
    range = {1 / (1 + min_significant_difference), 1 + min_significant_difference};
  for (const Series& series : all_series) {
    for (const auto& [x, y, is_projected] : series.points) {
      if (is_projected && axis == Axis::measured) continue;
      range.min = std::min(range.min, std::max(y.lower_bound, y.value / max_interval_factor));
      range.max = std::max(range.max, std::min(y.upper_bound, y.value * max_interval_factor));
    }
  }
  const bool is_wide = range.min > 0 && range.max > max_linear_span * range.min;
  if (axis == Axis::measured || (axis == Axis::automatic && !is_wide)) {
    return {0, range.max > 0 ? (1 + linear_margin) * range.max : 1, false};
  }
  const double margin =
      std::max(std::pow(range.max / range.min, logarithmic_margin), min_margin_factor);
  return {range.min / margin, range.max * margin};
}

// Places each label as near to the height of its line's end as the other labels allow.
std::vector<double> place_labels(std::span<const Series> all_series, const AxisRange& range) {
  std::vector<double> heights;
  for (const Series& series : all_series)
    heights.push_back(range.get_height(series.points.back().y.value));
  std::vector<std::size_t> order(heights.size());
  std::iota(order.rbegin(), order.rend(), 0);  // NOLINT(modernize-use-ranges): libc++ lacks it
  std::ranges::stable_sort(order, {}, [&heights](std::size_t i) { return heights[i]; });
  for (double& height : heights) height = std::min(height, 1.0);
  const double gap = std::min(max_label_gap, 1.0 / static_cast<double>(order.size()));
  constexpr int pass_count = 500;  // each halves the overlaps of neighbours
  for (int pass = 0; pass < pass_count; ++pass) {
    for (std::size_t i = 1; i < order.size(); ++i) {
      double& lower = heights[order[i - 1]];
      double& upper = heights[order[i]];
      const double overlap = std::max(gap - (upper - lower), 0.0);
      lower = std::max(lower - overlap / 2, 0.0);
      upper = std::min(upper + overlap / 2, 1.0);
    }
  }
  return heights;
}

}  // namespace

// Names and colours are the only outside text in a script, and both are validated to hold nothing
// that could end a quoted string.
std::string format_styles(std::span<const Series> all_series) {
  std::string text = std::format(
      "count = {}\narray name[count]\narray colour[count]\narray marker[count]\narray "
      "size[count]\n",
      all_series.size());
  std::size_t max_length = 0;
  for (int index = 0; const auto& [label, style, points] : all_series) {
    max_length = std::max(max_length, label.size());
    text += std::format(
        "name[{0}] = '{1}'; colour[{0}] = '{2}'; marker[{0}] = {3}; size[{0}] = {4:.2f}\n", ++index,
        label, style.colour, style.marker, style.marker_size);
  }
  return text + std::format("longest_name = {}\n", max_length);
}

std::string format_series(std::span<const Series> all_series, Axis axis) {
  std::set<int> xs;
  bool has_projection = false;
  for (const Series& series : all_series) {
    for (const SeriesPoint& point : series.points) {
      xs.insert(point.x);
      has_projection = has_projection || point.is_projected;
    }
  }
  const AxisRange range = compute_range(all_series, axis);
  std::string text = format_styles(all_series);
  text += std::format("array name_height[count] = {::.3f}\n", place_labels(all_series, range));
  text += std::format(
      "n_min = {}; n_max = {}; y_min = {:.6e}; y_max = {:.6e}; is_log = {:d}; any_projected = "
      "{:d}\n",
      *xs.begin(), *xs.rbegin(), range.min, range.max, range.is_logarithmic, has_projection);
  if (axis == Axis::ratio) text += std::format("band = {}\n", 1 + min_significant_difference);

  // Markers rotate between the series, so that coinciding lines stay visible. With few sizes, each
  // series has a marker at every size, with a horizontal offset.
  const std::size_t marker_period =
      std::clamp<std::size_t>(xs.size() / markers_per_line, 1, all_series.size());
  const auto count = static_cast<double>(all_series.size());
  const double width = *xs.rbegin() - *xs.begin() + 1;
  const double offset_step =
      marker_period > 1
          ? 0
          : width * std::min(max_marker_offset, 0.5 / (static_cast<double>(xs.size()) * count));
  text +=
      "# solver, n, value, low, high, projected, on the dashed line, n of the marker\n$points << "
      "END\n";
  for (std::size_t index = 0; index < all_series.size(); ++index) {
    const std::vector<SeriesPoint>& points = all_series[index].points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto& [size, y, is_projected] = points[i];
      const std::string x = std::format(
          "{:.4g}", size + offset_step * (static_cast<double>(index) - (count - 1) / 2));
      const bool is_dashed = is_projected || (i + 1 < points.size() && points[i + 1].is_projected);
      const bool has_marker = (i + index) % marker_period == 0 || points.size() < marker_period;
      text += std::format("{} {} {:.6g} {:.6g} {:.6g} {:d} {:d} {}\n", index + 1, x, y.value,
                          y.lower_bound, y.upper_bound, is_projected, is_dashed,
                          has_marker ? x : "NaN");
    }
  }
  return text + "END\n";
}

}  // namespace hanoi
