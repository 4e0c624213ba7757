#include "build_config.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi::test {

TEST_CASE("machine calls and system calls are counted at every level and the same in two runs") {
  const Shell shell;
  shell.install_fake("gnuplot");
  if (shell.skip_unless("valgrind --version && test $(uname -m) = x86_64")) return;
  const std::string out = shell.run_ok(
      "bench-faulty --n 1 --solver "
      "recursive-print,recursive-buffer,recursive-noinline,explicit-stack,gray-code,three-pegs,"
      "recursive-unrolled --budget 4m --out run");
  if (config::has_sanitizer) {
    CHECK_THAT(collapse_spaces(out),
               contains("Counts of instructions and machine calls are missing"));
    return;
  }
  const auto get_count = [rows = shell.read_csv("run/costs.csv")](
                             const char* solver, const char* level, const char* column) {
    return std::stod(find_row(rows, {{"solver", solver}, {"level", level}}).at(column));
  };
  for (const char* level : {"O0", "O1", "O2", "O3"}) {
    CAPTURE(level);
    CHECK(get_count("recursive-noinline", level, "calls_per_move") == Approx(1).margin(0.005));
    CHECK(get_count("explicit-stack", level, "calls_per_move") < 0.01);
    CHECK(get_count("gray-code", level, "calls_per_move") < 0.01);
    CHECK(get_count("gray-code", level, "system_calls_per_move") == 0);
  }
  CHECK(get_count("three-pegs", "O0", "calls_per_move") > 10);
  CHECK(get_count("recursive-unrolled", "O0", "calls_per_move") == Approx(0.125).margin(0.005));
  CHECK(get_count("recursive-print", "O3", "system_calls_per_move") == Approx(1).margin(0.005));
  CHECK(get_count("recursive-buffer", "O0", "instructions_per_move") >
        2 * get_count("recursive-buffer", "O3", "instructions_per_move"));

  shell.run_ok("bench-faulty --n 1 --solver recursive-buffer --budget 4m --out again");
  CHECK(shell.run_ok("grep ^recursive-buffer again/counts.csv") ==
        shell.run_ok("grep ^recursive-buffer run/counts.csv"));
}

TEST_CASE("without Valgrind only the counts are lost") {
  const Shell shell;
  const std::string run =
      "\"$BIN/bench-faulty\" --n 16 --solver recursive-buffer,gray-code --out run";
  SECTION("missing") {
    CHECK_THAT(collapse_spaces(shell.run_ok("PATH=/nowhere " + run)),
               contains("apt install valgrind"));
  }
  SECTION("failing") {
    shell.disable_external_tools();
    shell.install_fake("valgrind", "echo 'cannot allocate memory' >&2; exit 1");
    CHECK_THAT(collapse_spaces(shell.run_ok(run)), contains("Valgrind could not run this build") &&
                                                       contains("cannot allocate memory") &&
                                                       !contains("-march"));
  }
  const std::vector<CsvRow> rows = shell.read_csv("run/costs.csv");
  CHECK(rows.size() == 8);
  for (const CsvRow& row : rows) {
    CHECK(!row.at("ns_per_move").empty());
    CHECK(row.at("instructions_per_move").empty());
  }
}

TEST_CASE("a solver that is wrong at one level loses only that level") {
  const Shell shell;
  shell.disable_external_tools();
  const CommandResult result =
      shell.run("bench-faulty --n 16 --solver wrong-unoptimised --out run");
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains("wrong-unoptimised is faulty at -O0"));
  CHECK_THAT(shell.read_file("run/costs.csv"), !contains(",O0,") && contains(",O2,"));
  CHECK(shell.read_csv("run/timings.csv").at(0).at("status") == "measured");
}

}  // namespace hanoi::test
