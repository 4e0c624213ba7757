#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "analysis/report/charts.hpp"
#include "bench/cli/commands.hpp"
#include "bench/export/gnuplot.hpp"
#include "bench/platform/file.hpp"
#include "bench/platform/signals.hpp"
#include "bench/verification/call_trace.hpp"

namespace hanoi {
namespace {

constexpr int max_tree_depth = 6;  // a deeper tree is illegible on one page

struct TraceOptions {
  Puzzle puzzle;
  BaseCase base_case = BaseCase::one_disk;
  TraceLayout layout = TraceLayout::calls;
  std::optional<std::filesystem::path> tree_path;
};

std::string get_image_format(const std::filesystem::path& path) {
  return boost::to_lower_copy(path.extension().string().erase(0, 1));
}

std::filesystem::path parse_tree_path(std::string_view text) {
  if (!std::ranges::contains(image_formats, get_image_format(text))) {
    throw std::invalid_argument("end the name in .svg, .png or .pdf");
  }
  if (std::filesystem::exists(text)) {
    throw std::invalid_argument("the file exists. Remove it, or give another name");
  }
  return text;
}

void draw_tree(const TraceOptions& options) {
  const int depth = get_max_depth(options.puzzle, options.base_case);
  if (depth < 1 || depth > max_tree_depth) {
    throw_failure(
        FailureKind::usage,
        "--tree cannot draw {} disks legibly: give 1 to {} disks, or 0 to {} with --base-case 0",
        options.puzzle.disks, max_tree_depth, max_tree_depth - 1);
  }
  const StopMonitor monitor;
  const Chart chart = create_call_tree_chart(trace_solve(options.puzzle, options.base_case));
  const RenderedImages images =
      render_charts({&chart, 1}, get_image_format(*options.tree_path), monitor.get_token());
  if (images.files.empty()) throw std::runtime_error(images.error_message);
  replace_file(*options.tree_path, images.files.begin()->second);
}

}  // namespace

Action declare_trace_command(CLI::App& app) {
  const auto options = std::make_shared<TraceOptions>();
  const auto parse_base_case = [](std::string_view text) {
    return static_cast<BaseCase>(parse_integer(text, 0, 1));
  };
  add_puzzle_options(app, options->puzzle);
  add_parsed_option(app, "--base-case", "1|0", options->base_case, parse_base_case,
                    "The disk count at which the recursion stops", "1");
  app.add_flag_callback(
      "--stack", [options] { options->layout = TraceLayout::stack; },
      "Show the call stack after each call and return");
  app.add_flag_callback(
         "--table", [options] { options->layout = TraceLayout::table; },
         "Print a row a move, with the pegs and the call stack")
      ->excludes("--stack");
  add_parsed_option(
      app, "--tree", "FILE", options->tree_path, parse_tree_path,
      std::format("Draw the call tree, up to depth {}, as .svg, .png or .pdf", max_tree_depth));
  return [options, &app] {
    validate_puzzle(app, options->puzzle);
    if (options->tree_path) draw_tree(*options);
    write_trace(options->puzzle, options->base_case, options->layout,
                [](std::string_view text) { File::get_standard_output().write(text); });
    return ExitStatus::success;
  };
}

}  // namespace hanoi
