#include "analysis/records/raw_files.hpp"
#include "analysis/report/document.hpp"
#include "analysis/report/format.hpp"
#include "analysis/report/report.hpp"
#include "bench/cli/commands.hpp"
#include "bench/export/export.hpp"
#include "bench/export/output_directory.hpp"
#include "bench/platform/file.hpp"
#include "bench/platform/signals.hpp"

namespace hanoi {

namespace {

struct ReportOptions {
  std::filesystem::path directory;
  std::optional<std::string> solver_names;
  std::optional<std::vector<int>> sizes;
  std::optional<std::filesystem::path> output_directory;
};

void apply_selection(RunInfo& info, const ReportOptions& options) {
  if (options.solver_names) {
    const auto parse_names = [&info](std::string_view text) {
      return parse_solvers(text, list_solver_names(info.solvers));
    };
    std::vector<SolverInfo> selected;
    for (const std::size_t index : parse_option("--solver", *options.solver_names, parse_names))
      selected.push_back(info.solvers[index]);
    info.solvers = selected;
  }
  if (!options.sizes) return;
  const std::string available_sizes = format_sizes(info.sizes);
  std::erase_if(info.sizes,
                [&options](int size) { return !std::ranges::contains(*options.sizes, size); });
  if (info.sizes.empty()) {
    throw_failure(FailureKind::usage, "--n '{}': give sizes that the run has: {}",
                  format_sizes(*options.sizes), available_sizes);
  }
}

ExitStatus write_report(const ReportOptions& options) {
  const StopMonitor monitor;
  RunRecords records = read_run(options.directory);
  apply_selection(records.info, options);
  std::erase_if(records.failures, [&records](const FailureRecord& failure) {
    return !std::ranges::contains(records.info.solvers, failure.id.name, &SolverInfo::name);
  });
  const RunSummary run = analyze_run(std::move(records));
  const std::filesystem::path directory = options.output_directory
                                              ? OutputDirectory(options.output_directory).get_path()
                                              : options.directory;
  export_results(run, directory, monitor.get_token());
  print_summary(run, format_location(directory, "report.html"));
  return ExitStatus::success;
}

}  // namespace

void print_summary(const RunSummary& run, const std::string& footer) {
  for (const FailureRecord& failure : run.records.failures)
    print_error("{}\n", format_failure(failure));
  print_result(render_terminal(create_terminal_summary(run)) + footer);
}

Action declare_report_command(CLI::App& app) {
  const auto options = std::make_shared<ReportOptions>();
  add_parsed_option(app, "DIR", "", options->directory, parse_path, "The run directory");
  CLI::Option* const output =
      add_parsed_option(app, "--out", "DIR", options->output_directory, parse_path,
                        "Write to this new directory, and leave the run as it is");
  add_parsed_option(app, "--solver", "NAME,NAME", options->solver_names, std::identity(),
                    "Only these solvers")
      ->needs(output);
  add_parsed_option(app, "--n", "SIZES", options->sizes, parse_sizes, "Only these sizes")
      ->needs(output);
  return [options] { return write_report(*options); };
}

Action declare_compare_command(CLI::App& app) {
  struct CompareOptions {
    std::filesystem::path first_directory;
    std::filesystem::path second_directory;
    std::optional<std::filesystem::path> output_directory;
  };
  const auto options = std::make_shared<CompareOptions>();
  add_parsed_option(app, "DIR_A", "", options->first_directory, parse_path, "The baseline run");
  add_parsed_option(app, "DIR_B", "", options->second_directory, parse_path, "The other run");
  add_parsed_option(app, "--out", "DIR", options->output_directory, parse_path,
                    "Also write a chart, CSV and page to this new directory");
  return [options] {
    const StopMonitor monitor;
    const auto load_run = [](const std::filesystem::path& directory) {
      return NamedRun{directory.string(), analyze_run(read_run(directory))};
    };
    const NamedRun first = load_run(options->first_directory);
    const Comparison comparison = compare_runs(first, load_run(options->second_directory));
    std::string footer = "Add --out DIR for a chart, and for every size as CSV.\n";
    if (options->output_directory) {
      const OutputDirectory directory(options->output_directory);
      export_comparison(comparison, directory.get_path(), monitor.get_token());
      footer = format_location(directory.get_path(), "compare.html");
    }
    print_result(render_terminal(comparison.document) + '\n' + footer);
    return ExitStatus::success;
  };
}

}  // namespace hanoi
