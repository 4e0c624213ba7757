#include <algorithm>
#include <format>

#include "build_config.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi::test {
namespace {

// Sends `signal` to a run in the middle of a solve that would not end.
CommandResult signal_run(const Shell& shell, const std::string& signal) {
  shell.disable_external_tools();
  return shell.run(
      std::format("REAL_TIMING=stalls bench-faulty --n 1..2 --solver gray-code,stalls --out run &\n"
                  "until [ -e stalled ] || ! kill -0 $!; do sleep 0.05; done\n"
                  "cp run/samples.csv before.csv; kill -{} $!; wait $!",
                  signal));
}

}  // namespace

TEST_CASE("a faulty solver is named with its smallest n and cause and the others are measured") {
  struct Case {
    std::string solver;
    int n;
    std::string cause;
    std::string sizes = "8";
    std::string variables{};
  };
  const std::vector<Case> cases{
      {"wrong-peg", 2, "legal, but the tower ends on the wrong peg: B and not C"},
      {"swapped", 2, "move 3 is illegal: it moves disk 1, but the top disk of peg C is disk 2"},
      {"onto-smaller", 2, "move 2 is illegal: it puts disk 2 from peg A on the smaller disk 1"},
      {"too-few", 3, "too few moves"},
      {"too-many", 1, "too many moves: 2 where the solution has 1"},
      {"no-base-case", 1, "the stack overflows"},
      {"endless-moves", 1, "it does not stop"},
      {"endless-loop", 4, "it timed out after 1 s", "8", "TIMEOUT_SECONDS=1"},
      {"fixed-pegs", 1, "asked to go from peg A to peg B"},
      {"throws", 5, "it throws an exception: no such disk"},
      {"aborts", 6, "it crashes"},
      {"exits", 2, "it ends the program"},
      {"narrow-count", 32, "too few moves", "8,40"},
      {"wrong-when-large", 21, "too few moves: 2097150", "8,21"},
      {"masked", 15, "move 16384 is illegal"},
      {"short-counter", 17, "move 65536 is illegal"},
      {"masked-when-large", 21, "move 1048576 is wrong", "8,21"},
      {"slow-and-illegal", 2, "move 2 is illegal"},
      {"prints-backwards", 3, "move 5 is illegal"}};
  for (const Case& fault : cases) {
    const Shell shell;
    shell.disable_external_tools();
    const CommandResult result = shell.run(std::format(
        "{} REAL_TIMING={} bench-faulty --n {} --solver {},block-copy --budget 20s --out run",
        fault.variables, fault.solver, fault.sizes, fault.solver));
    INFO(fault.solver);
    CHECK(result.status == 1);
    const std::string message = std::format("{} is faulty and was left out. At n = {}: {}",
                                            fault.solver, fault.n, fault.cause);
    CHECK_THAT(result.err, contains(message));
    CHECK_THAT(shell.read_file("run/report.md"), contains(message));
    CHECK_THAT(shell.read_file("run/omitted.csv"), contains(fault.solver + ",8,faulty"));
    for (const CsvRow& row : shell.read_csv("run/timings.csv")) {
      if (row.at("n") != "8") continue;
      CHECK(row.at("status") == (row.at("solver") == fault.solver ? "skipped" : "measured"));
    }
    CHECK_THAT(shell.read_file("run/report.md"), !contains("| " + fault.solver));
  }
}

TEST_CASE("an unusual solver is not called faulty and leaves time for the others") {
  const std::string solver =
      GENERATE("helper-thread", "slow-set-up", "sleeps", "searches", "prints-arrows");
  const Shell shell;
  shell.disable_external_tools();
  CAPTURE(solver);
  shell.run_ok(std::format(
      "REAL_TIMING={0} bench-faulty --n 3,24 --budget 5s --out run --solver gray-code,{0}",
      solver));
  const std::vector<CsvRow> timings = shell.read_csv("run/timings.csv");
  CHECK(find_row(timings, {{"solver", solver}, {"n", "3"}}).at("status") == "measured");
  CHECK(find_row(timings, {{"solver", "gray-code"}, {"n", "24"}}).at("status") == "measured");
}

TEST_CASE("our own failures are no solver's fault") {
  const Shell shell;
  shell.disable_external_tools();
  const std::string limit = GENERATE("-s 64", "-n 7");
  const CommandResult result =
      shell.run("ulimit " + limit + "; bench --n 3 --solver gray-code,coroutine --out run");
  INFO(limit << '\n' << result.err);
  CHECK(result.status == 1);
  CHECK_THAT(result.err,
             contains("bench: ") && !contains("faulty") &&
                 contains(limit == "-n 7" ? "Too many open files" : "`ulimit -s` is 64"));
  CHECK(!shell.exists("run/faults.csv"));
}

TEST_CASE("a pause that is longer than the budget costs no size") {
  const Shell shell;
  shell.disable_external_tools();
  shell.run_ok(
      "bench --n 1..12 --solver gray-code --budget 5s --out run 2> log &\n"
      "until grep -q Timing log || ! kill -0 $!; do sleep 0.02; done\n"
      "kill -STOP $!; sleep 6; kill -CONT $!; wait $!");
  for (const CsvRow& row : shell.read_csv("run/timings.csv")) CHECK(row.at("status") == "measured");
}

TEST_CASE("an interrupt in the middle of a solve keeps the samples and writes the report") {
  const Shell shell;
  const CommandResult result = signal_run(shell, GENERATE("INT", "TERM"));
  CHECK(result.status == 130);
  CHECK(shell.read_file("run/samples.csv") == shell.read_file("before.csv"));
  CHECK_THAT(shell.read_file("run/timings.csv"), contains("measured"));
  CHECK_THAT(shell.read_file("run/report.html"), contains("cut short"));
  CHECK(!shell.exists("run/faults.csv"));
}

TEST_CASE("after kill -9 the report works on what is there") {
  const Shell shell;
  CHECK(signal_run(shell, "KILL").status == 137);
  CHECK(!shell.exists("run/timings.csv"));
  CHECK_THAT(shell.run_ok("bench report run"), contains("cut short"));
  const std::string timings = shell.read_file("run/timings.csv");
  CHECK_THAT(timings, contains("measured"));

  CHECK_THAT(collapse_spaces(shell.run_ok(
                 "printf gray-code,1,9999,100,99999.00,9 >> run/samples.csv; bench report run")),
             contains("looks cut off"));
  CHECK(shell.read_file("run/timings.csv") == timings);

  CHECK_THAT(
      shell.run_ok("head -n 1 before.csv > run/samples.csv; rm -f run/level-*; bench report run"),
      contains("no samples"));
  CHECK_THAT(shell.run_ok("rm run/*.*; : > run/samples.csv; bench report run"),
             contains("no samples"));
  CHECK_THAT(shell.run("rm run/*.*; bench report run").err, contains("before its first sample"));
}

TEST_CASE("an output directory that is taken or cannot be made fails before any measuring") {
  const Shell shell;
  shell.write_file("taken/notes.txt", "precious");
  for (const auto& [directory, status] : std::map<std::string, int>{
           {"taken", 2}, {"taken/notes.txt", 2}, {"taken/notes.txt/run", 1}}) {
    const CommandResult result = shell.run("bench --out " + directory);
    CHECK(result.status == status);
    CHECK_THAT(result.err, contains("'" + directory + "'") && !contains("Checking"));
  }
  CHECK(shell.run_ok("ls taken; cat taken/*") == "notes.txt\nprecious");
}

TEST_CASE("a disk that fills is a clear error and the samples so far are kept") {
  const Shell shell;
  shell.disable_external_tools();
  const CommandResult result =
      shell.run("ulimit -f 4; bench-faulty --n 1..16 --solver gray-code --out run");
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains("cannot write 'run/samples.csv'"));
  shell.run_ok("bench report run");
  CHECK_THAT(shell.read_file("run/timings.csv"), contains("measured"));
}

TEST_CASE("the memory sink leaves out what does not fit") {
  const Shell shell;
  shell.disable_external_tools();
  // A sanitizer cannot start under ulimit -v, and macOS does not enforce it.
  const bool limited = !config::has_sanitizer && shell.run("ulimit -v 200000").status == 0;
  shell.run_ok(std::format("{} bench-faulty --n 12,{} --sink memory --solver block-copy --out run",
                           limited ? "ulimit -v 200000;" : "", limited ? "27,64" : "64"));
  CHECK(shell.read_file("run/omitted.csv") ==
        std::format("solver,n,reason\n{}block-copy,64,memory\n",
                    limited ? "block-copy,27,memory\n" : ""));
  CHECK(shell.read_csv("run/timings.csv").front().at("status") == "measured");
  CHECK(shell.read_csv("run/timings.csv").back().at("status") == "skipped");
  CHECK(shell.read_csv("run/depth.csv").back().at("heap_bytes").empty());
}

TEST_CASE("trouble with gnuplot costs only pictures and leaves no empty file") {
  const Shell shell;
  const std::string run = "\"$BIN/bench-faulty\" --n 3 --solver gray-code --out run";
  shell.install_fake("valgrind");
  CommandResult result;
  std::size_t pictures = 0;
  SECTION("missing") {
    result = shell.run("PATH=/nowhere " + run);
    CHECK_THAT(result.err, contains("gnuplot is not installed"));
  }
  SECTION("failing after it has opened its output") {
    shell.install_fake("gnuplot", R"(: > "${4%.gp}.svg"; exit 1)");
    result = shell.run(run);
  }
  SECTION("failing with a message of its own") {
    shell.install_fake("gnuplot", "echo 'No space left on device' >&2; exit 1");
    result = shell.run(run);
    CHECK_THAT(result.err, contains("No space left on device") && !contains("terminal"));
  }
  SECTION("without a temporary directory") {
    result = shell.run("TMPDIR=/nowhere " + run);
    CHECK_THAT(result.err, contains("TMPDIR '/nowhere'") && !contains("terminal"));
  }
  SECTION("succeeding with half a picture") {
    shell.install_fake("gnuplot", R"(echo '<svg' > "${4%.gp}.svg")");
    result = shell.run(run);
  }
  SECTION("without the cairo terminals") {
    const std::string real = collapse_spaces(shell.run_ok("command -v gnuplot"));
    shell.install_fake("gnuplot", std::format(R"('{}' -e "formats = 'svg'" "$4"; exit 1)", real));
    result = shell.run(run);
    pictures = split_lines(shell.run_ok("ls run/charts/*.dat")).size();
    CHECK_THAT(shell.read_file("run/report.md"), contains("(charts/time-log.svg)"));
  }
  CHECK(result.status == 0);
  CHECK_THAT(result.err, contains("gnuplot NAME.gp"));
  CHECK(shell.exists("run/charts/time-log.gp"));
  CHECK(shell.exists("run/report.html"));
  CHECK(split_lines(shell.run_ok("find run -name '*.svg' -o -name '*.png' -o -name '*.pdf'"))
            .size() == pictures);
  CHECK(shell.run_ok("find run -size 0").empty());
}

}  // namespace hanoi::test
