#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace hanoi::test {
namespace {

const std::string copy_reference = "cp -R \"$SOURCE/results/reference\" run";

RunRecords create_run_with_costs(double first_ns, double second_ns) {
  RunRecords run = create_run(30);
  add_solver(run, "recursive-buffer", create_linear_model(first_ns));
  add_solver(run, "gray-code", create_linear_model(second_ns), 20);
  return run;
}

}  // namespace

TEST_CASE("a directory of an earlier release opens whole") {
  const Shell shell;
  const std::string directory = GENERATE("format-1", "format-1-programs");
  shell.run_ok("cp -R \"$SOURCE/tests/" + directory + "\" old; cp -R old run");
  const std::string out = collapse_spaces(shell.run_ok("bench report run"));
  CHECK_THAT(out,
             !contains("missing") && !contains("cut off") && contains("over recursive-buffer's"));
  shell.run_ok(R"(for file in run.json samples.csv omitted.csv depth.csv trace.csv; do
                cmp old/$file run/$file || exit 1
              done)");
  const std::vector<CsvRow> before = shell.read_csv("old/timings.csv");
  const std::vector<CsvRow> after = shell.read_csv("run/timings.csv");
  REQUIRE(after.size() == before.size());
  for (std::size_t i = 0; i < after.size(); ++i) {
    CHECK(after[i].at("samples") == before[i].at("samples"));
    // The old time is the median of the same samples.
    CHECK(std::stod(after[i].at("seconds")) <= std::stod(before[i].at("seconds")));
    CHECK(std::stod(after[i].at("seconds")) > 0.5 * std::stod(before[i].at("seconds")));
  }
  for (const char* chart : {"time-log", "cost", "memory"}) {
    CHECK(shell.exists("run/charts/" + std::string(chart) + ".png"));
  }
  if (directory == "format-1") {
    CHECK(shell.exists("run/charts/call-tree.png"));
    CHECK(shell.read_file("run/kept/timings.csv") == shell.read_file("old/timings.csv"));
    return;
  }
  CHECK_THAT(shell.read_file("run/report.md"),
             contains("| iter | 1 |") && contains("| rec | 2ⁿ⁺¹ − 1 |"));
  const std::vector<CsvRow> costs = shell.read_csv("run/costs.csv");
  for (const CsvRow& old : shell.read_csv("old/costs.csv")) {
    const CsvRow row = find_row(costs, {{"solver", old.at("solver")}, {"level", old.at("level")}});
    CHECK(row.at("instructions_per_move") == old.at("instructions_per_move"));
    CHECK(std::stod(row.at("ns_per_move")) ==
          Approx(std::stod(old.at("ns_per_move"))).epsilon(0.1));
  }
}

TEST_CASE("a directory of release 1.2 with calls and levels opens whole") {
  const Shell shell;
  shell.run_ok(R"(cp -R "$SOURCE/tests/format-1-calls" old; cp -R old run)");
  CHECK_THAT(shell.run_ok("bench report run"),
             !contains("missing") && !contains("cut ") && contains("Release 1 skipped"));
  CHECK(shell.read_file("run/kept/races.csv") == shell.read_file("old/races.csv"));
  const std::vector<CsvRow> timings = shell.read_csv("run/timings.csv");
  for (const CsvRow& old : shell.read_csv("old/timings.csv")) {
    CHECK(find_row(timings, {{"solver", old.at("solver")}, {"n", old.at("n")}}).at("samples") ==
          old.at("samples"));
  }
  const std::vector<CsvRow> costs = shell.read_csv("run/costs.csv");
  for (const CsvRow& old : shell.read_csv("old/costs.csv")) {
    const CsvRow row = find_row(costs, {{"solver", old.at("solver")}, {"level", old.at("level")}});
    CHECK(row.at("instructions_per_move") == old.at("instructions_per_move"));
    // The old cost is from the medians of the same samples.
    const double ratio = std::stod(row.at("ns_per_move")) / std::stod(old.at("ns_per_move"));
    CHECK((ratio > 0.5 && ratio < 1.05));
  }
  const std::vector<CsvRow> summary = shell.read_csv("run/tables/summary.csv");
  CHECK(find_row(summary, {{"solver", "std-stack"}}).at("recursion_depth") == "1");
  CHECK(find_row(summary, {{"solver", "std-stack"}}).at("stack_entries") == "31");
  CHECK(!find_row(summary, {{"solver", "hw-recursive-silent"}}).at("recursion_depth").empty());
  CHECK(shell.exists("run/charts/levels.png"));
}

TEST_CASE("the committed reference run opens whole and gives its committed tables") {
  const Shell shell;
  shell.run_ok(copy_reference +
               "; cd run; rm -r timings.csv fits.csv ratios.csv costs.csv tables report.md charts");
  CHECK_THAT(shell.run_ok("bench report run"), !contains("missing") && !contains("cut off"));
  shell.run_ok(R"(cd "$SOURCE/results/reference"
              for file in *.csv tables/* run.json report.md; do cmp $file "$OLDPWD/run/$file" || exit 1; done)");
  CHECK(split_lines(shell.run_ok("ls run/charts/*.png")).size() == 11);

  // As a student redraws one.
  const CommandResult redrawn = shell.run(
      "cd run/charts; rm *.svg *.png *.pdf; for script in *.gp; do gnuplot $script || exit 1; "
      "done");
  CHECK(redrawn.status == 0);
  // Under the C locale, gnuplot 6 warns about iconv whatever the script.
  for (const std::string& line : split_lines(redrawn.err))
    CHECK_THAT(line, !contains(".gp\" line") || contains("iconv"));
  CHECK(split_lines(shell.run_ok("ls run/charts/*.svg run/charts/*.png run/charts/*.pdf")).size() ==
        33);
}

TEST_CASE("an interrupt while gnuplot runs leaves no temporary directory and changes no file") {
  const Shell shell;
  shell.install_fake("gnuplot", R"(touch "$TEST_HOME/work/started"; exec sleep 600)");
  const CommandResult result = shell.run(copy_reference + R"(; cp -R run before; mkdir tmp
    TMPDIR=$PWD/tmp bench report run &
    until [ -e started ]; do sleep 0.02; done; kill -INT $!; wait $!)");
  CHECK(result.status == 130);
  CHECK(shell.run_ok("ls tmp; diff -r before run").empty());
}

TEST_CASE("a selection is written elsewhere and leaves the run as it is") {
  const Shell shell;
  shell.disable_external_tools();
  shell.run_ok(copy_reference + "; cp -R run before");
  shell.run_ok(
      "bench report run --solver gray-code,explicit-stack --n 10..12 --out two; diff -r before "
      "run");
  CHECK(split_lines(shell.read_file("two/tables/times.csv")).front() ==
        "n,moves,gray-code,explicit-stack,projected");
  CHECK(shell.read_csv("two/tables/times.csv").size() == 3);
  const CsvRow row = find_row(shell.read_csv("two/tables/summary.csv"),
                              {{"solver", "gray-code"}, {"n", "12"}, {"ratio", "1"}});
  CHECK(row.at("ns_per_move") ==
        find_row(shell.read_csv("run/fits.csv"), {{"solver", "gray-code"}}).at("ns_per_move"));
  CHECK_THAT(shell.run("bench report run --solver absent --out a").err,
             contains("'absent'") && contains("gray-code"));
  CHECK_THAT(shell.run("bench report run --n 50 --out a").err,
             contains("'50'") && contains("1..30"));
  CHECK(!shell.exists("a"));
}

TEST_CASE("a missing raw file costs only what needs it") {
  const Shell shell;
  shell.disable_external_tools();
  const std::string missing =
      GENERATE("run.json", "samples.csv", "omitted.csv", "depth.csv", "trace.csv");
  shell.run_ok(copy_reference + "; rm run/" + missing);
  CHECK_THAT(shell.run_ok("bench report run"), contains(missing + " is missing"));
  CHECK(shell.exists("run/charts/time-log.gp") == (missing != "samples.csv"));
  CHECK(shell.exists("run/charts/stack-bytes.gp") == (missing != "depth.csv"));
  CHECK(shell.exists("run/charts/call-tree.gp") == (missing != "trace.csv"));
}

TEST_CASE("a run from a newer format is refused by name and left alone") {
  const Shell shell;
  shell.write_file("run/run.json", R"({"format": 2})");
  const CommandResult result = shell.run("bench report run");
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains("run/run.json") && contains("format 2"));
  CHECK(shell.run_ok("ls run") == "run.json\n");
}

TEST_CASE("rows deleted from samples.csv are not used") {
  const Shell shell;
  shell.disable_external_tools();
  write_run(shell.get_path("run"), create_run_with_costs(1, 2));
  shell.run_ok(
      "grep -v '^gray-code,7,' run/samples.csv > kept; mv kept run/samples.csv; bench report "
      "run");
  CHECK_THAT(shell.read_file("run/timings.csv"),
             contains("\ngray-code,buffer,7,127,0,,,,,,,skipped\n"));
}

TEST_CASE("CPU times of zero are not taken for times") {
  const Shell shell;
  shell.disable_external_tools();
  RunRecords run = create_run_with_costs(1, 2);
  for (Sample& sample : run.samples) sample.cpu_ns = 0;
  write_run(shell.get_path("run"), run);
  shell.run_ok("bench report run");
  CHECK_THAT(
      shell.read_file("run/timings.csv"),
      contains(
          "\ngray-code,buffer,10,1023,3,2.046e-06,1.98641e-06,2.10738e-06,,2,2.00196,measured\n"));
}

TEST_CASE("report loses nothing that a user wrote or that it cannot make again") {
  const Shell shell;
  write_run(shell.get_path("run"), create_run_with_costs(1, 2));
  shell.run_ok("bench report run");
  const std::string picture = shell.read_file("run/charts/time-log.png");

  SECTION("nothing was edited") {
    shell.run_ok("sed '$d' run/samples.csv > fewer; mv fewer run/samples.csv; bench report run");
    CHECK(!shell.exists("run/kept"));
  }
  SECTION("notes") {
    const CommandResult result = shell.run("echo precious >> run/report.md; bench report run");
    CHECK_THAT(result.err, contains("run/kept"));
    CHECK_THAT(shell.read_file("run/kept/report.md"), contains("precious"));
    shell.run_ok("echo second >> run/report.md; bench report run");
    CHECK_THAT(shell.read_file("run/kept/report.md"), contains("precious"));
    CHECK_THAT(shell.read_file("run/kept-2/report.md"), contains("second"));
  }
  SECTION("pictures without gnuplot") {
    shell.install_fake("gnuplot");
    shell.run_ok("bench report run");
    CHECK((shell.read_file("run/charts/time-log.png") == picture));
    CHECK_THAT(shell.read_file("run/report.html"), contains("data:image/svg"));
  }
  SECTION("pictures of figures that have changed") {
    shell.install_fake("gnuplot");
    shell.run_ok(
        "grep -v '^gray-code,7,' run/samples.csv > fewer; mv fewer run/samples.csv; bench report "
        "run");
    CHECK(!shell.exists("run/charts/time-log.png"));
    CHECK((shell.read_file("run/kept/charts/time-log.png") == picture));
  }
}

TEST_CASE("a directory that only has a depth.csv is no run") {
  const Shell shell;
  shell.write_file("mine/depth.csv",
                   "solver,n,moves,calls,max_depth,stack_bytes,heap_bytes,status\n");
  shell.write_file("mine/report.md", "precious");
  CHECK(shell.run("bench report mine").status == 1);
  CHECK(shell.run_ok("ls -A mine; cat mine/report.md") == "depth.csv\nreport.md\nprecious");
}

TEST_CASE("compare gives B over A and what differs and writes only when asked") {
  const Shell shell;
  RunRecords a = create_run_with_costs(1, 1);
  RunRecords b = create_run_with_costs(3, 1.04);
  a.profiles = {{{"recursive-buffer"}, 18, {}, {}, 30, 752, 0, ProfileStatus::partial}};
  b.profiles = {{{"recursive-buffer"}, 18, {}, {}, 30, 1440, 0, ProfileStatus::partial}};
  b.info.sink = SinkKind::text;
  b.info.processor = "Abacus";
  write_run(shell.get_path("a"), a);
  write_run(shell.get_path("b"), b);
  const std::string before = shell.run_ok("find .");

  const std::string text = collapse_spaces(shell.run_ok("bench compare a b"));
  CHECK_THAT(text, contains("recursive-buffer 18 262 µs 786 µs 3.00 (2.88–3.13) slower 752 1,440"));
  CHECK_THAT(text, contains("gray-code 20 1.05 ms 1.09 ms 1.04 (0.997–1.08) unclear"));
  CHECK_THAT(text, contains("sink: A has 'buffer', and B has 'text'") &&
                       contains("The sinks differ") && contains("The machines differ"));
  CHECK(shell.run_ok("find .") == before);

  shell.run_ok("bench compare a b --out both");
  CHECK(shell.read_csv("both/compare.csv").size() == 50);
  CHECK(shell.exists("both/charts/compare.pdf"));
  CHECK(shell.run("bench compare a b --out both").status == 2);
}

TEST_CASE("compare tells apart two processors of one name") {
  const Shell shell;
  RunRecords run = create_run_with_costs(1, 1);
  run.info.processor_details = "family 25";
  write_run(shell.get_path("a"), run);
  run.info.processor_details = "family 26";
  write_run(shell.get_path("b"), run);
  CHECK_THAT(collapse_spaces(shell.run_ok("bench compare a b")),
             contains("family 26") && contains("The machines differ"));
  CHECK_THAT(collapse_spaces(shell.run_ok("bench compare a a")), !contains("The machines differ"));
}

TEST_CASE("runs with nothing in common cannot be compared") {
  const Shell shell;
  RunRecords other = create_run(5);
  add_solver(other, "coroutine", create_linear_model(20));
  write_run(shell.get_path("a"), create_run_with_costs(1, 1));
  write_run(shell.get_path("b"), other);
  const CommandResult result = shell.run("bench compare a b --out both");
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains("no solver measured at the same size"));
  CHECK(!shell.exists("both"));
}

}  // namespace hanoi::test
