#include <algorithm>
#include <format>

#include "analysis/report/charts.hpp"
#include "build_config.hpp"
#include "solvers/core/solver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi::test {

TEST_CASE("a run writes every file of the contract") {
  const Shell shell;
  const CommandResult result = shell.run("bench --n 1..10 --out run");
  INFO(result.err);
  REQUIRE(result.status == 0);
  CHECK(split_lines(result.out).back() == "run");
  CHECK(split_lines(result.err).size() <= 6);
  CHECK_THAT(result.err, !contains("\r") && !contains("gnuplot"));

  const std::map<std::string, std::string> headers{
      {"omitted", "solver,n,reason"},
      {"samples", "solver,n,round,iterations,wall_ns,cpu_ns"},
      {"depth",
       "solver,n,moves,calls,max_depth,stack_bytes,heap_bytes,status,recursion_depth,stack_"
       "entries"},
      {"trace", "step,event,depth,disks,from,to,spare"},
      {"timings",
       "solver,sink,n,moves,samples,seconds,seconds_low,seconds_high,cpu_seconds,ns_per_move,"
       "growth_ratio,status"},
      {"fits",
       "solver,base,base_low,base_high,ns_per_move,fit_from,fit_to,seconds_64_disks,"
       "max_n_10_minutes,status,startup_seconds,max_n_memory,rms_error,lower_bound"},
      {"costs",
       "solver,level,main,ns_per_move,ns_per_move_low,ns_per_move_high,instructions_per_move,calls_"
       "per_move,memory_accesses_per_move,system_calls_per_move,baseline,ratio,ratio_low,ratio_"
       "high"},
      {"ratios", "solver,baseline,n,ratio,ratio_low,ratio_high,verdict"}};
  for (const auto& [name, header] : headers) {
    CHECK(split_lines(shell.read_file("run/" + name + ".csv")).at(0) == header);
  }
  CHECK_THAT(shell.read_file("run/run.json"),
             contains("\"format\": 1") && contains("bench --n 1..10 --out run"));

  CHECK(shell.read_csv("run/tables/summary.csv").size() == 6);
  for (const char* name : {"summary", "times"}) {
    CHECK_THAT(shell.read_file(std::format("run/tables/{}.tex", name)), contains("\\toprule"));
  }
  if (!config::has_sanitizer) CHECK(shell.read_csv("run/costs.csv").size() == 24);

  const std::vector<CsvRow> timings = shell.read_csv("run/timings.csv");
  CHECK(timings.size() == 60);
  for (const CsvRow& row : timings) {
    CHECK(row.at("status") == "measured");
    CHECK(row.at("sink") == (row.at("solver") == "recursive-print" ? "print" : "buffer"));
    CHECK(row.at("growth_ratio").empty() == (row.at("n") == "1"));
  }
  for (const CsvRow& row : shell.read_csv("run/depth.csv")) {
    CHECK(row.at("stack_bytes").empty() == config::has_sanitizer);
    CHECK(row.at("heap_bytes").empty() == config::has_sanitizer);
  }
  for (const std::string_view chart : run_chart_names) {
    if ((chart == "stack-bytes" || chart == "memory") && config::has_sanitizer) continue;
    for (const char* extension : {".gp", ".svg", ".png", ".pdf"}) {
      CHECK(shell.read_file("run/charts/" + std::string(chart) + extension).size() > 200);
    }
  }
  CHECK(shell.run_ok("grep -c 'src=\"data:image/svg' run/report.html") ==
        (config::has_sanitizer ? "3\n" : "4\n"));
}

TEST_CASE("a size beyond the budget is not begun but still profiled") {
  const Shell shell;
  shell.disable_external_tools();
  CHECK_THAT(
      collapse_spaces(shell.run_ok("bench-faulty --n 64 --solver recursive-noinline --out run")),
      contains("Measuring every size would take"));
  CHECK(shell.read_file("run/omitted.csv") == "solver,n,reason\nrecursive-noinline,64,budget\n");
  CHECK(shell.read_csv("run/timings.csv").size() == 1);
  CHECK(!shell.read_csv("run/samples.csv").empty());
  const CsvRow deepest = shell.read_csv("run/depth.csv").back();
  CHECK(deepest.at("max_depth") == "64");
  CHECK(deepest.at("status") == "partial");
  CHECK(deepest.at("moves").empty());
  CHECK(deepest.at("calls").empty());
}

TEST_CASE("the text and memory sinks are timed") {
  const Shell shell;
  shell.disable_external_tools();
  const std::string sink = GENERATE("text", "memory");
  shell.run_ok("bench --n 3,15 --solver gray-code --budget 5s --out run --sink " + sink);
  for (const CsvRow& row : shell.read_csv("run/timings.csv")) {
    CHECK(row.at("sink") == sink);
    CHECK(row.at("status") == "measured");
  }
  if (!config::has_sanitizer) {
    CHECK(shell.read_csv("run/depth.csv").back().at("heap_bytes") ==
          (sink == "memory" ? "65534" : "0"));
  }
}

TEST_CASE("the manual's example is at every level and in every chart") {
  const Shell shell;
  const std::string out =
      shell.run_ok("bench-faulty --n 9..12 --solver example,round-robin --out run");
  CHECK_THAT(out, contains("over example's"));
  CHECK(shell.read_csv("run/costs.csv").size() == 8);
  CHECK(shell.read_csv("run/ratios.csv").back().at("baseline") == "example");
  CHECK(
      find_row(shell.read_csv("run/depth.csv"), {{"solver", "example"}, {"n", "9"}}).at("calls") ==
      "1023");
  CHECK(shell.run_ok("cd run/charts; grep -L example *.svg; true") ==
        "call-tree.svg\ndepth-trace.svg\n");
  CHECK_THAT(shell.read_file("run/report.html"), contains("&lt;b&gt;the manual's"));
  CHECK_THAT(shell.run_ok("cat \"$SOURCE/docs/solvers.md\""),
             contains(shell.run_ok("cat \"$SOURCE/docs/example/my_recursion.cpp\"")));
}

TEST_CASE("the heap counts malloc") {
  const Shell shell;
  shell.disable_external_tools();
  shell.run_ok("bench-faulty --n 5 --solver uses-malloc --out run");
  CHECK(shell.read_csv("run/depth.csv").back().at("heap_bytes") ==
        (config::has_sanitizer ? "" : "5000"));
}

TEST_CASE("a heap that is still growing when the solve is cut has no figure") {
  const Shell shell;
  shell.disable_external_tools();
  shell.run_ok("bench-faulty --n 64 --solver round-robin --out run");
  const CsvRow row = shell.read_csv("run/depth.csv").back();
  CHECK(row.at("max_depth") == "1");
  CHECK(row.at("heap_bytes").empty());
}

TEST_CASE("a solver without a probe has bytes but no calls or depth") {
  const Shell shell;
  shell.disable_external_tools();
  shell.run_ok("bench-faulty --n 10,64 --solver hoards --out run");
  const std::vector<CsvRow> rows = shell.read_csv("run/depth.csv");
  REQUIRE(rows.size() == 1);  // it would never reach its first move of 64 disks
  CHECK(rows[0].at("moves") == "1023");
  CHECK(rows[0].at("calls").empty());
  CHECK(rows[0].at("max_depth").empty());
  if (!config::has_sanitizer) {
    CHECK(std::stoi(rows[0].at("stack_bytes")) > 0);
    CHECK(std::stoi(rows[0].at("heap_bytes")) >= 2046);
  }
}

TEST_CASE("the environment changes nothing") {
  const std::string locale = GENERATE("de_DE.UTF-8", "xx_YY.UTF-8");
  const Shell shell;
  shell.run_ok(
      "export BENCHMARK_FILTER=none BENCHMARK_REPETITIONS=7 BENCHMARK_LIST_TESTS=true "
      "BENCHMARK_OUT=stray.json BENCHMARK_DRY_RUN=true V=3 LC_ALL=" +
      locale + "\nbench --n 4 --solver gray-code --out run");
  CHECK(!shell.exists("stray.json"));
  CHECK(shell.exists("run/charts/time-log.svg"));
  const std::vector<CsvRow> samples = shell.read_csv("run/samples.csv");
  CHECK(shell.read_csv("run/timings.csv").at(0).at("status") == "measured");
  CHECK(std::stoi(shell.read_csv("run/timings.csv").at(0).at("samples")) <= 30);
  for (const CsvRow& row : samples) CHECK_THAT(row.at("wall_ns"), contains("."));
}

TEST_CASE("any directory name works and runs nothing") {
  const Shell shell;
  const std::string name = "<a b'c\"d`touch hit`$(touch hit)|é\\";
  shell.write_file("name", name);
  shell.run_ok(R"sh(name=$(cat name); bench-faulty --n 3 --solver gray-code --out "$name" &&
             bench report "$name" && bench compare "$name" "$name" --out "|$name")sh");
  CHECK(shell.exists(name + "/charts/depth.png"));
  CHECK(shell.exists("|" + name + "/charts/compare.png"));
  CHECK(shell.run_ok("find . -name hit").empty());
}

TEST_CASE("runs begun together get a directory each") {
  const Shell shell;
  shell.disable_external_tools();
  shell.run_ok("for i in 1 2 3; do bench-faulty --n 1 --solver gray-code & done; wait");
  CHECK(split_lines(shell.run_ok("ls results/*/timings.csv")).size() == 3);
}

}  // namespace hanoi::test
