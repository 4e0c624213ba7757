#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi::test {

TEST_CASE("a trace numbers and indents the calls and shows each move in place") {
  const Shell shell;
  CHECK(shell.run_ok("bench trace 2") ==
        "1  towers(2, A, C, B)\n"
        "2    towers(1, A, B, C)\n"
        "       Move disk 1 from rod A to rod B\n"
        "     Move disk 2 from rod A to rod C\n"
        "3    towers(1, B, C, A)\n"
        "       Move disk 1 from rod B to rod C\n"
        "3 calls, 3 moves, depth 2 (base case: one disk)\n");
  CHECK_THAT(collapse_spaces(shell.run_ok("bench trace 3 --to B")),
             StartsWith("1 towers(3, A, B, C) 2 towers(2, A, C, B) 3 towers(1, A, B, C)"));
}

TEST_CASE("the totals name the base case") {
  const Shell shell;
  CHECK_THAT(shell.run_ok("bench trace 3"),
             contains("7 calls, 7 moves, depth 3 (base case: one disk)"));
  CHECK_THAT(shell.run_ok("bench trace 3 --base-case 0"),
             contains("15 calls, 7 moves, depth 4 (base case: zero disks)"));
  CHECK(shell.run_ok("bench trace 0") == "0 calls, 0 moves, depth 0 (base case: one disk)\n");
  CHECK_THAT(shell.run_ok("bench trace 0 --base-case 0"), contains("1 call, 0 moves, depth 1"));
}

TEST_CASE("the stack is shown after each call and return") {
  CHECK(collapse_spaces(Shell().run_ok("bench trace 2 --stack | grep stack:")) ==
        "stack: towers(2, A, C, B) "
        "stack: towers(2, A, C, B) > towers(1, A, B, C) "
        "stack: towers(2, A, C, B) "
        "stack: towers(2, A, C, B) > towers(1, B, C, A) "
        "stack: towers(2, A, C, B) "
        "stack: empty");
}

TEST_CASE("the table has a row a move and four disks fit 80 columns") {
  const Shell shell;
  const std::vector<std::string> rows = split_lines(shell.run_ok("bench trace 4 --table"));
  REQUIRE(rows.size() == 17);
  CHECK(collapse_spaces(rows[1]) == "1 1 A->B 4 3 2 1 - (4,A,C,B) (3,A,B,C) (2,A,C,B) (1,A,B,C)");
  CHECK(collapse_spaces(rows[8]) == "8 4 A->C - 3 2 1 4 (4,A,C,B)");
  for (const std::string& row : rows) CHECK(row.size() <= 80);
}

TEST_CASE("the tree is drawn in three formats and overwrites nothing") {
  const Shell shell;
  shell.run_ok(
      "bench trace 3 --tree '|a `b`.svg' && bench trace 1 --tree b.PNG && "
      "bench trace 5 --base-case 0 --tree c.pdf");
  CHECK_THAT(shell.read_file("|a `b`.svg"),
             contains("7. towers(1, A, C, B)") && contains("move 4: disk 3, A to C"));
  CHECK(shell.read_file("b.PNG").substr(1, 3) == "PNG");
  CHECK(shell.read_file("c.pdf").starts_with("%PDF"));

  shell.write_file("mine.svg", "precious");
  CHECK(shell.run("bench trace 3 --tree mine.svg").status == 2);
  CHECK(shell.read_file("mine.svg") == "precious");

  shell.disable_external_tools();
  CHECK(shell.run("bench trace 3 --tree d.svg").status == 1);
  CHECK(!shell.exists("d.svg"));
}

}  // namespace hanoi::test
