#include "bench/export/export.hpp"

#include <algorithm>

#include "analysis/report/derived_files.hpp"
#include "analysis/report/document.hpp"
#include "analysis/report/report.hpp"
#include "bench/export/gnuplot.hpp"
#include "bench/export/output_directory.hpp"
#include "bench/platform/file.hpp"

namespace hanoi {
namespace {

std::string get_chart_path(std::string_view chart_name, std::string_view extension) {
  return std::format("charts/{}.{}", chart_name, extension);
}

// An image that gnuplot did not draw this time stays if its data is unchanged.
ChartImage write_images(DerivedFileWriter& writer, const Chart& chart,
                        const RenderedImages& images) {
  const bool is_unchanged = writer.read_existing(get_chart_path(chart.name, "dat")) == chart.data;
  for (const std::string_view format : image_formats) {
    const auto image = images.files.find(std::format("{}.{}", chart.name, format));
    if (image != images.files.end()) {
      writer.write_file(get_chart_path(chart.name, format), image->second);
    } else if (!is_unchanged) {
      writer.back_up_file(get_chart_path(chart.name, format));
    }
  }
  return {writer.read_existing(get_chart_path(chart.name, "svg")),
          writer.read_existing(get_chart_path(chart.name, "png")).has_value()};
}

// gnuplot runs first, so that an interrupt leaves the directory as it was.
void write_files(DerivedFileWriter& writer, const std::string& page_name, const Document& document,
                 std::span<const Chart> charts, std::span<const TextFile> files,
                 const std::stop_token& stop) {
  const RenderedImages images = render_charts(charts, "svg png pdf", stop);
  if (!images.error_message.empty()) {
    print_error(
        "bench: {}. The scripts are kept: run `gnuplot NAME.gp` in charts/ for one image, or "
        "`bench {}` again for the whole page.\n",
        images.error_message, page_name);
  }
  for (const TextFile& file : files) writer.write_file(file.name, file.text);
  ChartImages chart_images;
  for (const Chart& chart : charts) chart_images[chart.name] = write_images(writer, chart, images);
  for (const TextFile& file : create_chart_files(charts))
    writer.write_file("charts/" + file.name, file.text);
  writer.write_file(page_name + ".html", render_html(document, chart_images));
  writer.write_file(page_name + ".md", render_markdown(document, chart_images));
}

}  // namespace

void export_results(const RunSummary& run, const std::filesystem::path& directory,
                    const std::stop_token& stop) {
  DerivedFileWriter writer(directory, run.records.has_missing_file);
  const std::vector<Chart> charts = create_charts(run);
  write_files(writer, "report", create_report(run, charts), charts, create_derived_files(run),
              stop);
  // A file that this report does not write must not look like part of it.
  writer.back_up_file("races.csv");
  std::vector<std::string_view> names(run_chart_names.begin(), run_chart_names.end());
  names.emplace_back("races");
  for (const std::string_view name : names) {
    if (std::ranges::contains(charts, name, &Chart::name)) continue;
    for (const char* extension : {"gp", "dat", "svg", "png", "pdf"}) {
      writer.back_up_file(get_chart_path(name, extension));
    }
  }
  writer.finish();
}

void export_comparison(const Comparison& comparison, const std::filesystem::path& directory,
                       const std::stop_token& stop) {
  DerivedFileWriter writer(directory, false);
  write_files(writer, "compare", comparison.document, {&comparison.chart, 1}, {&comparison.csv, 1},
              stop);
  writer.finish();
}

std::string format_location(const std::filesystem::path& directory, std::string_view page_name) {
  return std::format("Open {} in this directory:\n{}\n", page_name, directory.string());
}

}  // namespace hanoi
