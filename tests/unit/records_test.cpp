#include <random>

#include "analysis/records/raw_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace hanoi {
namespace {

const std::string header = "solver,n,round,iterations,wall_ns,cpu_ns\n";

RunRecords read_samples(const std::string& text) {
  const test::Shell shell;
  shell.write_file("samples.csv", text);
  return read_run(shell.get_path());
}

std::string format_samples(const RunRecords& run) {
  std::string text;
  for (const Sample& sample : run.samples) text += format_record(sample).row;
  return text;
}

}  // namespace

TEST_CASE("samples read the same however a spreadsheet saved them") {
  const std::string clean = "gray-code,5,1,2000,1234.50,1230.25\n";
  const std::string text = GENERATE_COPY(
      header + clean, "\xEF\xBB\xBF" + header + clean,
      "solver,n,round,iterations,wall_ns,cpu_ns\r\ngray-code,5,1,2000,1234.5,1230.25\r\n",
      "solver,n,round,iterations,wall_ns,cpu_ns\rgray-code,5,1,2000,1234.5,1230.25\r",
      header + R"("gray-code","5","1","2,000","1,234.50","1,230.25")" + "\n",
      header + R"(gray-code,5,1,2000,"1234,5","1230,25")" + "\n",
      "solver;n;round;iterations;wall_ns;cpu_ns\ngray-code;5;1;2.000;1.234,5;1230,25\n",
      "solver\tn\tround\titerations\twall_ns\tcpu_ns\ngray-code\t5\t1\t2 "
      "000\t1.2345E+03\t1230.25\n",
      "CPU_NS,Note,Wall_ns,Iterations,Round,N,Solver\n1230.25,\"a "
      "\"\"b\"\",\nc\",1234.5,2000,1,5.0, Gray-Code ",
      "My results, week 3,,,,\n,,,,,\n" + header + "\n,,,,,\n" + clean + "\n\n",
      header + "gray-code,5,1,2000,1234.50,1230.25");
  CAPTURE(text);
  CHECK(format_samples(read_samples(text)) == clean);
}

TEST_CASE("a damaged or ambiguous row is named by file and line and cause") {
  const auto check_rejected = [](const std::string& text, const std::string& cause) {
    CHECK_THROWS_WITH(read_samples(text), contains("samples.csv, line") && contains(cause));
  };
  check_rejected(header + "a,5,1,1,fast,1\n", "line 2: wall_ns 'fast' is not a number");
  check_rejected(header + "a,5,1,1,-3,1\n", "wall_ns '-3'");
  check_rejected(header + "a,5,1,1,0,1\n", "wall_ns '0'");
  check_rejected(header + "a,5,1,1,,1\n", "wall_ns ''");
  check_rejected(header + "a,5,1,1,nan,1\n", "wall_ns 'nan'");
  check_rejected(header + "a,5,1,1,1e999,1\n", "too large");
  check_rejected(header + "a,65,1,1,1,1\n", "n '65'");
  check_rejected(header + "a,5.5,1,1,1,1\n", "n '5.5'");
  check_rejected(header + "a,5,1,1,12,5,12,5\n", "it has 8 field(s)");
  check_rejected(header + "a,5,1\n", "it has 3 field(s)");
  check_rejected(header + "=1+1,5,1,1,1,1\n", "solver '=1+1'");
  check_rejected(header + "a,5,1,1,1,1\na,5,1,1,1,1\n", "line 3: round '1' comes twice");
  check_rejected(header + "a,5,1,1,\"1,1\n", "never closed");
  check_rejected(header + "a,5,1,1,\"1,234\",\"1,234\"\n", "'1,234' is ambiguous");
  check_rejected("solver;n;round;iterations;wall_ns;cpu_ns\na;5;1;1;1.234;1.234\n",
                 "'1.234' is ambiguous");
  check_rejected("solver,n,round,iterations,time,cpu_ns\n", "no header with the column(s) wall_ns");
  check_rejected("solver,n,n,round,iterations,wall_ns,cpu_ns\n", "two columns are called n");
}

TEST_CASE("a file cut at any byte of a row yields only whole samples") {
  const std::string rows =
      "a,5,1,100,1234.50,1230.25\na,15,2,100,99.10,\na,25,3,1,7654321.00,7654.99\n";
  for (std::size_t length = 0; length <= rows.size(); ++length) {
    const std::string kept = rows.substr(0, length);
    const std::string read = format_samples(read_samples(header + kept));
    CAPTURE(kept);
    CHECK(rows.starts_with(read));
    CHECK(read.size() >= kept.rfind('\n') + 1);
  }
  CHECK_THAT(read_samples(header + "a,5,1,100,1234.50,12").notices.at(1),
             contains("Line 2 of samples.csv"));
}

TEST_CASE("random runs survive being written and read") {
  std::mt19937 random(5);
  RunRecords run = test::create_run(64);
  test::add_solver(
      run, "one", [&random](int n) { return 1.0 + n * static_cast<double>(random()) / 4; }, 40);
  run.profiles = {{{"one"}, 3, 7, 7, 3, 144, 0},
                  {{"one"}, 64, {}, {}, 64, {}, {}, ProfileStatus::partial}};
  const test::Shell shell;
  test::write_run(shell.get_path("run"), run);

  const RunRecords read = read_run(shell.get_path("run"));
  CHECK(format_samples(read) == format_samples(run));
  CHECK(format_run_info(read.info) == format_run_info(run.info));
  CHECK(read.skips.size() == 24);
  CHECK(format_record(read.profiles.at(0)).row == "one,3,7,7,3,144,0,complete,,\n");
  CHECK(format_record(read.profiles.at(1)).row == "one,64,,,64,,,partial,,\n");
  CHECK(read.notices.empty());
}

TEST_CASE("the keys of run.json are those of format 1") {
  const std::string text = read_file(HANOI_SOURCE "/tests/format-1-programs/run.json");
  const std::string written = format_run_info(parse_run_info(text, "run.json"));
  for (std::string line : test::split_lines(text)) {
    if (line.ends_with(',')) line.pop_back();
    CHECK_THAT(written, contains(line));
  }
}

TEST_CASE("nothing in run.json can carry code into a chart script") {
  RunRecords run = test::create_run(3);
  test::add_solver(run, "one", test::create_linear_model(1));
  SECTION("name") { run.info.solvers[0].name = "x'; system('true') #"; }
  SECTION("colour") { run.info.solvers[0].style.colour = "#00'`ls"; }
  CHECK_THROWS_WITH(parse_run_info(format_run_info(run.info), "run.json"),
                    StartsWith("run.json: "));
}

}  // namespace hanoi
