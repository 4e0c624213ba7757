#include "analysis/report/report.hpp"

#include <algorithm>
#include <format>
#include <random>
#include <set>

#include "analysis/report/derived_files.hpp"
#include "analysis/report/format.hpp"
#include "bench/cli/values.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace hanoi::test {
namespace {

RunRecords create_two_solver_run() {
  RunRecords run = create_run(30);
  add_solver(run, "mine", create_linear_model(1), 28).family = Family::recursive;
  add_solver(run, "yours", create_linear_model(0.5)).family = Family::iterative;
  run.profiles = {{{"mine"}, 30, {}, {}, 30, 752, 0}, {{"yours"}, 30, {}, {}, 30, 4321, 480}};
  return run;
}

std::string get_terminal_text(const RunRecords& run) {
  return render_terminal(create_terminal_summary(analyze_run(run)));
}
std::string get_markdown(const RunRecords& run) {
  return render_markdown(create_report(analyze_run(run), {}), {});
}

std::string get_derived_file(const RunRecords& run, const std::string& name) {
  const std::vector<TextFile> files = create_derived_files(analyze_run(run));
  REQUIRE(std::ranges::contains(files, name, &TextFile::name));
  return std::ranges::find(files, name, &TextFile::name)->text;
}

std::string get_chart_data(const RunRecords& run, const std::string& name) {
  const std::vector<Chart> charts = create_charts(analyze_run(run));
  REQUIRE(std::ranges::contains(charts, name, &Chart::name));
  return std::ranges::find(charts, name, &Chart::name)->data;
}

}  // namespace

TEST_CASE("numbers have three digits and times a readable unit") {
  CHECK(format_duration(0.254e-9) == "0.254 ns");
  CHECK(format_duration(1.5e-6) == "1.50 µs");
  CHECK(format_duration(999.7e-6) == "1.00 ms");
  CHECK(format_duration(9.996) == "10.0 s");
  CHECK(format_duration(300) == "5.00 min");
  CHECK(format_duration(21'345 * seconds_per_year) == "21,300 years");
  CHECK(format_number(428'900, 2) == "430,000");
  CHECK(format_integer(1'073'001'823) == "1,073,001,823");
}

TEST_CASE("any set of sizes is written so that --n reads it back") {
  std::mt19937 random(6);
  for (int trial = 0; trial < 300; ++trial) {
    std::set<int> chosen;
    for (auto count = random() % 64 + 1; count > 0; --count)
      chosen.insert(static_cast<int>(random() % 64) + 1);
    const std::vector<int> sizes(chosen.begin(), chosen.end());
    REQUIRE(parse_sizes(format_sizes(sizes)) == sizes);
  }
  CHECK(format_sizes(parse_sizes("2..31:2")) == "2..30:2");
  CHECK(parse_sizes("9, 1..3,2") == std::vector{1, 2, 3, 9});
}

TEST_CASE("the summary ranks the solvers against the baseline and names no winning family") {
  const RunRecords run = create_two_solver_run();
  CHECK(get_derived_file(run, "tables/summary.csv") ==
        "solver,family,language,level,output,verified_to,ns_per_move,ratio,years_64_disks,n,"
        "recursion_depth,stack_entries,stack_bytes,heap_bytes\n"
        "yours,iterative,c++,O3,none,,0.499999,0.500001,292.27,30,1,29,4321,480\n"
        "mine,recursive,c++,O3,none,,0.999996,1,584.54,30,30,,752,0\n");
  CHECK_THAT(collapse_spaces(get_terminal_text(run)),
             contains("yours iterative 0.500 0.500 ~292 1 29 4,321 480 mine recursive") &&
                 contains("All rows: C++, -O3, output none, depth and bytes at n = 30."));
  CHECK_THAT(get_markdown(run),
             contains("1.00 ns × (2⁶⁴ − 1) = 585 years") && !contains("wins") && !contains("race"));
  CHECK_THAT(get_derived_file(run, "costs.csv"), contains(",,,,,mine,0.500001,0.479"));
}

TEST_CASE("a projected time is marked wherever it is shown") {
  const RunRecords run = create_two_solver_run();
  CHECK_THAT(get_markdown(run), contains("| *\\~1,070* | 537 |") && contains("| 268 | 134 |"));
  CHECK_THAT(render_html(create_report(analyze_run(run), {}), {}),
             contains(R"(class="projected">~1,070)"));
  CHECK_THAT(get_derived_file(run, "tables/times.csv"),
             StartsWith("n,moves,mine,yours,projected\n") &&
                 contains("\n28,268435455,268.435,134.218,\n") &&
                 contains("\n30,1073741823,1073.74,536.871,mine\n"));
  CHECK_THAT(get_derived_file(run, "tables/times.tex"),
             contains(R"(30 & 1,073,741,823 & $\sim$1,070 & 537 \\)"));
  for (const char* chart : {"time-log", "time-linear"})
    CHECK_THAT(get_chart_data(run, chart), contains("any_projected = 1"));
}

TEST_CASE("a LaTeX table is plain ASCII") {
  RunRecords run = create_two_solver_run();
  add_solver(run, "rising", [](int n) { return create_linear_model(30 * (n + 9))(n); }, 18);
  for (const char* name : {"tables/summary.tex", "tables/times.tex"}) {
    const std::string text = get_derived_file(run, name);
    CHECK_THAT(text, contains(R"($\geq$)") && !contains("~") && !contains("_"));
    CHECK(std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; }));
  }
}

TEST_CASE("the summary fits 100 columns with any number of solvers") {
  RunRecords run = create_run(64);
  run.info.is_optimized = false;
  for (int i = 0; i < 12; ++i) {
    const std::string name = "a-name-of-thirty-one-letters-" + std::to_string(i);
    i % 2 == 0 ? add_solver(run, name, create_linear_model(900), 20)
               : add_program(run, name, create_linear_model(900));
    run.profiles.push_back({{name}, 20 + i, {}, {}, 30, 123'456, 123'456'789});
  }
  CHECK_THAT(get_terminal_text(run), contains("letters-11") && contains("123,456,789"));
  for (const std::string& line : split_lines(get_terminal_text(run))) {
    CHECK(std::ranges::count_if(line, [](unsigned char c) { return (c & 0xC0) != 0x80; }) <= 100);
  }
}

TEST_CASE("every chart draws every solver and labels builds that differ") {
  RunRecords run = create_run(25);
  for (int i = 0; i < 12; ++i) {
    const std::string name = "s" + std::to_string(i);
    add_solver(run, name, create_linear_model(1 + i));
    add_level(run, name, "O0", 9);
    run.profiles.push_back({{name}, 20, {}, {}, 1, 24, i * 10'000});
  }
  const std::vector<Chart> charts = create_charts(analyze_run(run));
  CHECK(charts.size() == 9);
  for (const Chart& chart : charts) CHECK_THAT(chart.data, contains("name[12] = 's11'"));
  CHECK_THAT(get_chart_data(run, "memory"), contains("is_log = 1"));
  CHECK_THAT(get_chart_data(run, "stack-bytes"), contains("is_log = 0"));

  add_program(run, "own", create_linear_model(9)).level = OptimizationLevel::O0;
  CHECK_THAT(get_chart_data(run, "time-log"), contains("'own (-O0)'") && contains("'s0 (-O3)'"));
}

TEST_CASE("a ratio with an unverified side is marked") {
  RunRecords run = create_two_solver_run();
  add_program(run, "quiet", create_linear_model(8, 1e6));
  run.verifications[0].max_verified_size = 0;
  CHECK_THAT(collapse_spaces(get_terminal_text(run)),
             contains("8.00*") && contains("could not be verified"));
  CHECK_THAT(get_derived_file(run, "timings.csv"), contains("\nquiet,unchecked,"));
}

TEST_CASE("ratios at each size are of measured times and have no verdict below 8 disks") {
  CHECK_THAT(get_derived_file(create_two_solver_run(), "ratios.csv"),
             contains("\nyours,mine,28,0.5,0.47953,0.521344,faster\n") && !contains(",29,") &&
                 contains("\nyours,mine,7,0.5,0.47953,0.521344,unclear\n"));
}

TEST_CASE("the overflow size is that of the largest frames to two digits") {
  RunRecords run = create_two_solver_run();
  run.info.stack_limit = 8 << 20;
  for (int n = 4; n <= 64; ++n)
    run.stack_sweep.insert(run.stack_sweep.end(), {{{"mine"}, n, 20 * n}, {{"yours"}, n, 64 * n}});
  CHECK_THAT(get_markdown(run), contains("yours has the largest frames, at 64.0 bytes") &&
                                    contains("8 MiB stack at about n = 130,000."));
}

TEST_CASE("the method claims only what the records show") {
  RunRecords run = create_two_solver_run();
  CHECK_THAT(get_markdown(run), !contains("against the rules") && !contains("Google Benchmark") &&
                                    !contains("Callgrind") && !contains("null device"));
  run.verifications = {{{"mine"}, 20}};
  CHECK_THAT(get_markdown(run), contains("against the rules") && contains("Google Benchmark"));
}

TEST_CASE("a solver that fails during timing is in no table") {
  RunRecords run = create_two_solver_run();
  CHECK_THAT(get_markdown(run), contains("4,321"));
  run.failures = {{{"yours"}, 25, "it crashes"}};
  CHECK_THAT(get_markdown(run), contains("752") && !contains("4,321") && !contains("| yours") &&
                                    contains("At n = 25: it crashes"));
}

TEST_CASE("users' text stays text in a page") {
  RunRecords run = create_run(1);
  run.info.command = "bench --out '<script>|`x`*{{title}}'";
  CHECK_THAT(render_html(create_report(analyze_run(run), {}), {}),
             contains("&lt;script&gt;|`x`*{{title}}") && !contains("<script>"));
  CHECK_THAT(get_markdown(run),
             contains(R"(\<script\>\|\`x\`\*)") && contains(R"(bench \--out \')"));
}

TEST_CASE("each of the first dozen solvers has a colour and a marker of its own") {
  std::set<std::string> colours;
  std::set<std::pair<int, double>> markers;
  for (std::size_t index = 0; index < 12; ++index) {
    colours.insert(get_chart_style(index).colour);
    markers.emplace(get_chart_style(index).marker, get_chart_style(index).marker_size);
  }
  CHECK(colours.size() == 12);
  CHECK(markers.size() == 12);
}

}  // namespace hanoi::test
