#include "bench/export/gnuplot.hpp"

#include <algorithm>
#include <atomic>

#include "analysis/records/raw_files.hpp"
#include "bench/platform/process.hpp"

namespace hanoi {
namespace {

constexpr Seconds expected_render_time{2};  // the first image builds the font cache

// gnuplot can exit with status 0 after a failed write.
bool is_complete_image(std::string_view bytes) {
  constexpr std::size_t tail_length = 16;
  const std::string_view tail = bytes.substr(bytes.size() - std::min(bytes.size(), tail_length));
  return tail.contains("</svg>") || tail.contains("IEND") || tail.contains("%%EOF");
}

// Adds the complete images to `files`, and throws if any is missing.
void render_chart(const Chart& chart, std::string_view formats, const std::stop_token& stop,
                  std::map<std::string, std::string>& files) {
  const TemporaryDirectory directory;
  for (const TextFile& file : create_chart_files({&chart, 1}))
    File::create(directory.get_path() / file.name).write(file.text);
  // gnuplot sees only fixed file names. -d skips ~/.gnuplot.
  Command command{
      {"gnuplot", "-d", "-e", std::format("formats = '{}'", formats), chart.name + ".gp"},
      directory.get_path()};
  command.environment["LC_ALL"] = "C";  // gnuplot 6 crashes on a locale that is not installed
  const ProcessResult result =
      run_process(command, {}, {TimeoutRule{}.compute_timeout(expected_render_time)}, stop).value();
  for (const std::string_view format : image_formats) {
    const std::string name = std::format("{}.{}", chart.name, format);
    const auto path = directory.get_path() / name;
    const std::string bytes = exists(path) ? read_file(path) : "";
    if (is_complete_image(bytes)) files[name] = bytes;
    if (files.contains(name) || !formats.contains(format)) continue;
    if (result.failure) throw FailureException(get_failure_with_output(result));
    throw_failure(FailureKind::exit_status, "its output is truncated, as when TMPDIR is full");
  }
}

}  // namespace

RenderedImages render_charts(std::span<const Chart> charts, std::string_view formats,
                             const std::stop_token& stop) {
  std::vector<RenderedImages> results(charts.size());
  std::atomic<bool> has_timed_out = false;
  run_in_parallel(charts.size(), [&](std::size_t i) {
    if (has_timed_out) return;
    const auto status =
        capture_failure([&] { render_chart(charts[i], formats, stop, results[i].files); });
    if (status) return;
    if (status.error().kind == FailureKind::timeout) has_timed_out = true;
    results[i].error_message =
        status.error().kind == FailureKind::not_runnable
            ? "gnuplot is not installed. Get it with `sudo apt install gnuplot-nox`, `brew install "
              "gnuplot` or `conda install -c conda-forge gnuplot`"
            : std::format("gnuplot could not draw {}: {}", charts[i].name, status.error().detail);
  });
  if (stop.stop_requested()) throw FailureException({FailureKind::cancelled});

  RenderedImages images;
  for (RenderedImages& result : results) {
    images.files.merge(result.files);
    if (images.error_message.empty()) images.error_message = result.error_message;
  }
  return images;
}

}  // namespace hanoi
