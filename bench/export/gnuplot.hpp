// Renders charts with gnuplot.
#pragma once

#include <map>

#include <span>
#include <stop_token>
#include <string>

#include "analysis/report/charts.hpp"

namespace hanoi {

inline constexpr auto image_formats = list_names("svg", "png", "pdf");

struct RenderedImages {
  std::map<std::string, std::string> files;  // the bytes of each complete image, by file name
  std::string error_message;                 // about the first chart with a missing image
};

// `formats` lists some of image_formats, separated by spaces. Throws FailureKind::cancelled.
RenderedImages render_charts(std::span<const Chart> charts, std::string_view formats,
                             const std::stop_token& stop);

}  // namespace hanoi
