#include <format>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi::test {
namespace {

CommandResult run_check(const std::string& arguments, const std::string& moves) {
  const Shell shell;
  shell.write_file("moves", moves);
  return shell.run("bench check " + arguments + " moves");
}

}  // namespace

TEST_CASE("check accepts our own three formats") {
  const Shell shell;
  for (const std::string format : {"rods", "pegs", "pairs"}) {
    for (const std::string puzzle : {"0", "1", "2 --from B --to A", "15 --from C --to B"}) {
      CHECK_THAT(shell.run_ok(
                     std::format("bench solve {0} --format {1} | bench check {0}", puzzle, format)),
                 StartsWith("Right: a legal, shortest solution"));
    }
  }
}

TEST_CASE("check skips prompts and totals and says how many") {
  const CommandResult result =
      run_check("2", "How many disks? 2\r\n\r\n0 1\r\n0 2\r\n1 2\r\n2 disks, 3 moves");
  CHECK(result.status == 0);
  CHECK_THAT(result.out, contains("Skipped 3 lines"));
}

TEST_CASE("an illegal move gets its line and number and rule and pegs") {
  const CommandResult result = run_check("3", "Moves:\nA -> C\nA -> C\nA -> B\n");
  CHECK(result.status == 1);
  CHECK_THAT(result.out, contains("line 3 ('A -> C')") && contains("move 2 is illegal") &&
                             contains("on the smaller disk 1") && contains("A [3 2] B [] C [1]"));
  CHECK_THAT(run_check("2", "Move disk 2 from A to B\n").out,
             contains("the top disk of peg A is disk 1"));
  CHECK_THAT(run_check("2", "A B\n\033[2J C A\n").out,
             contains("peg C, which is empty") && !contains("\033"));
}

TEST_CASE("legal moves that are not the shortest solution each get their own message") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"A B\nA C\n", "unfinished after 2 moves"},
      {"", "Cannot tell: there is no text"},
      {"A C\nA B\nC B\n",
       "Legal: a legal, shortest solution: 3 moves from A to B, where A to C was expected. If that "
       "is what you meant, add --to B."},
      {"A B\nA C\nB A\nA C\n", "longer than the shortest: 4 moves where 3"}};
  for (const auto& [moves, message] : cases) {
    const CommandResult result = run_check("2", moves);
    CHECK(result.status == 1);
    CHECK_THAT(result.out, contains(message));
  }
}

TEST_CASE("explicit pegs are refused for names that have no order") {
  const std::string moves = "left to mid\nleft to right\nmid to right\n";
  CHECK(run_check("2", moves).status == 0);
  CHECK_THAT(run_check("2 --to C", moves).out,
             StartsWith("Cannot tell") && contains("--to apply only"));
}

TEST_CASE("endless text without moves ends at the limit") {
  const Shell shell;
  for (const std::string source : {"yes ''", "yes hello", "cat /dev/zero"}) {
    CHECK_THAT(shell.run(source + " | bench check 3").out,
               StartsWith("Cannot tell") && contains("stopped reading after 50"));
  }
  CHECK_THAT(shell.run("(bench solve 3; yes Again) | bench check 3").out,
             StartsWith("Right") && contains("stopped reading"));
}

TEST_CASE("check stops reading at an illegal move and names a file that it cannot read") {
  const Shell shell;
  CHECK(shell.run("yes 'A C' | bench check 3").status == 1);
  const CommandResult result = shell.run("bench check 3 absent.txt");
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains("'absent.txt'"));
}

}  // namespace hanoi::test
