#include <algorithm>
#include <format>
#include <random>

#include "bench/verification/move_text.hpp"
#include "build_config.hpp"
#include "solvers/core/nth_move.hpp"
#include "solvers/core/solver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi::test {

TEST_CASE("every solver prints the textbook's three disks") {
  const Shell shell;
  const std::string expected =
      "Move disk 1 from rod A to rod C\nMove disk 2 from rod A to rod B\n"
      "Move disk 1 from rod C to rod B\nMove disk 3 from rod A to rod C\n"
      "Move disk 1 from rod B to rod A\nMove disk 2 from rod B to rod C\n"
      "Move disk 1 from rod A to rod C\n";
  CHECK(shell.run_ok("bench solve 3") == expected);
  for (const Solver& solver : solver_table()) {
    const auto run_solve = [&](std::string_view arguments) {
      return shell.run_ok(std::format("bench solve {} --solver {}", arguments, solver.name));
    };
    CAPTURE(solver.name);
    CHECK(run_solve("3") == expected);
    CHECK(run_solve("0").empty());
    CHECK(run_solve("0 --format pairs") == "0\n");
    CHECK(run_solve("5 --count 0 --format pairs") == "0\n");
    CHECK(run_solve("2 --count 99 --format pairs") == "3\n1 2\n1 3\n2 3\n");
    CHECK(run_solve("64 --count 2 --format pairs") == "2\n1 2\n1 3\n");
    CHECK(run_solve("64 --start 18446744073709551614 --format pairs") == "2\n1 3\n2 3\n");
    CHECK(run_solve("1 --from b --to 1 --format pegs") == "Move circle from peg 2 to peg 1\n");
  }
}

TEST_CASE("the middle and the end of 64 disks can be had") {
  const Shell shell;
  CHECK(shell.run_ok("bench solve 64 --start 9223372036854775808 --count 1") ==
        "Move disk 64 from rod A to rod C\n");
  CHECK(shell.run_ok("bench solve 64 --start 18446744073709551614 --format pairs") ==
        "2\n1 3\n2 3\n");
  CHECK(shell.run_ok("bench solve 64 --format pairs | head -n 1") == "18446744073709551615\n");
}

TEST_CASE("any slice is the same as its moves one by one") {
  const Shell shell;
  std::mt19937_64 random(9);
  const std::array formats{"rods", "pegs", "pairs"};
  for (int trial = 0; trial < 60; ++trial) {
    const auto from = static_cast<unsigned>(random() % 3);
    const Puzzle puzzle{static_cast<int>(random() % 64) + 1, static_cast<Peg>(from),
                        static_cast<Peg>((from + 1 + random() % 2) % 3)};
    // Every other slice begins next to the edge of a block.
    const std::uint64_t anywhere = trial % 2 == 0 ? random() : (random() << 15) + random() % 3 - 1;
    const std::uint64_t start = std::max<std::uint64_t>(anywhere & move_count(puzzle.disks), 1);
    const std::uint64_t count =
        std::min(random() % (trial % 4 == 0 ? 70'000 : 5000), move_count(puzzle.disks) - start + 1);
    const auto format = static_cast<TextFormat>(trial % 3);

    std::string expected = format == TextFormat::pairs ? std::format("{}\n", count) : "";
    for (std::uint64_t i = 0; i < count; ++i)
      expected += format_move(nth_move(puzzle, start + i), format);
    const std::string command =
        std::format("bench solve {} --from {} --to {} --start {} --count {} --format {} | cat",
                    puzzle.disks, letter(puzzle.from), letter(puzzle.to), start, count,
                    formats.at(static_cast<std::size_t>(format)));
    INFO(command);
    CHECK((shell.run_ok(command) == expected));
  }
}

TEST_CASE("the bytes are the same through a file and a pipe and a slow reader") {
  const Shell shell;
  shell.run_ok("bench solve 17 --solver recursive-print > expected");
  shell.run_ok("bench solve 17 > file && cmp file expected");
  shell.run_ok("bench solve 17 | cmp - expected");
  shell.run_ok("bench solve 17 | (sleep 1; dd bs=1001 2>/dev/null) | cmp - expected");
  // pv splices, and so still holds our pages after we have exited.
  if (shell.run("command -v pv").status == 0) {
    shell.run_ok("bench solve 17 | pv -q | (sleep 1; cat) | cmp - expected");
  }
}

TEST_CASE("a closed pipe ends the output quietly") {
  const Shell shell;
  for (const std::string command : {"solve 64", "solve 64 --solver coroutine",
                                    "solve 64 --solver recursive-print", "trace 64 --stack"}) {
    // AddressSanitizer prints a warning whenever a coroutine is unwound.
    if (config::has_sanitizer && command.ends_with("coroutine")) continue;
    const CommandResult result = shell.run("(bench " + command + "; echo $? >&2) | head -n 1");
    INFO(command);
    CHECK(split_lines(result.out).size() == 1);
    CHECK(result.err == "0\n");
  }
}

TEST_CASE("output that cannot be written is an error") {
  const Shell shell;
  for (const std::string command : {"solve 20", "solve 20 --solver recursive-print", "trace 20"}) {
    const CommandResult result = shell.run("ulimit -f 8; bench " + command + " > file");
    INFO(command);
    CHECK(result.status == 1);
    CHECK_THAT(result.err, contains("cannot write standard output"));
  }
  if (std::filesystem::exists("/dev/full")) {
    CHECK_THAT(shell.run("bench solve 3 > /dev/full").err, contains("No space left"));
  }
}

}  // namespace hanoi::test
