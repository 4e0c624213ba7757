#include "solvers/core/solver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi::test {

TEST_CASE("bad usage has status 2 and names the value and writes nothing") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--n -1", "'-1'"},
      {"--n abc", "'abc'"},
      {"--n 3x", "'3x'"},
      {"--n 5..2", "'5..2'"},
      {"--n 1..", "'1..'"},
      {"--n 0", "'0'"},
      {"--n 65", "'65'"},
      {"--n 1..9:0", "'1..9:0'"},
      {"--n 3,", "'3,'"},
      {"--n 99999999999999999999", "'99999999999999999999'"},
      {"--solver gray-code,quick", "'quick'"},
      {"--solver ''", "''"},
      {"--sink disk", "'disk'"},
      {"--budget 4s", "'4s'"},
      {"--budget 1.2.3m", "'1.2.3m'"},
      {"--budget inf", "'inf'"},
      {"--out ''", "''"},
      {"--n 64 --budget none --out a/b", "years"},
      {"--quick", "--quick"},
      {"report . --solver gray-code", "--out"},
      {"report . --n 5", "--out"},
      {"--n 5 list", "--n"},
      {"30", "30"},
      {"solve", "N"},
      {"solve -1", "-1"},
      {"solve 65", "'65'"},
      {"solve 3 --from c", "'c'"},
      {"solve 3 --from 2 --to B", "'B'"},
      {"solve 3 --to D", "'D'"},
      {"solve 3 --format json", "'json'"},
      {"solve 3 --start 0", "'0'"},
      {"solve 3 --start 8", "'8'"},
      {"solve 3 --count -2", "'-2'"},
      {"absent.py", "'absent.py'"},
      {"'absent.py:solve(n)'", "'absent.py'"},
      {".:solve", "'.:solve(n)'"},
      {"--name a,b .", "'a,b'"},
      {"--name =a .", "'=a'"},
      {"--name gray-code .", "'gray-code'"},
      {"check 3 --run", "--run"},
      {"check 3 a b", "'b'"},
      {"trace 3 --stack --table", "--table"},
      {"trace 3 --base-case 2", "'2'"},
      {"trace 3 --tree tree.gif", "'tree.gif'"},
      {"trace 7 --tree tree.svg", "7 disks"},
      {"trace 6 --base-case 0 --tree tree.svg", "6 disks"},
      {"check 3 --from A --to 1", "'1'"}};
  const Shell shell;
  for (const auto& [arguments, named] : cases) {
    const CommandResult result = shell.run("bench " + arguments);
    INFO(arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, contains(named));
    CHECK(result.out.empty());
    CHECK(std::filesystem::is_empty(shell.get_path()));
  }
}

TEST_CASE("help has examples and there is a version and a list") {
  const Shell shell;
  CHECK_THAT(shell.run_ok("bench --help"), contains("Examples:") && contains("bench --n 1..30"));
  CHECK_THAT(shell.run_ok("bench solve --help"), contains("--start"));
  CHECK_THAT(shell.run_ok("bench --version"), StartsWith("bench 2."));
  const std::vector<std::string> list = split_lines(shell.run_ok("bench list"));
  CHECK(list.size() == solver_table().size());
  CHECK_THAT(list.at(3), StartsWith("gray-code "));
}

TEST_CASE("a solver's name must be plain and its own") {
  const Shell shell;
  for (const std::string name :
       {"My Solver", "a,b", "-x", "x`y`", "<i>", "gray-code", "all", "n"}) {
    const CommandResult result = shell.run("EXTRA_NAME='" + name + "' bench-faulty list");
    CHECK(result.status == 1);
    CHECK_THAT(result.err, contains("'" + name + "'"));
  }
  CHECK_THAT(shell.run_ok("EXTRA_NAME=mine-2 bench-faulty list"), contains("mine-2"));
}

}  // namespace hanoi::test
