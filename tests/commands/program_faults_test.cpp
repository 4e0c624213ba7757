#include "tests/support/catch.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/shell.hpp"

namespace hanoi::test {
namespace {

void check_isolated_failure(const std::string& body, const std::string& message,
                            const std::string& variables = "") {
  const Shell shell;
  shell.disable_external_tools();
  shell.write_file("bad.c", create_c_program(body));
  // The budget only has to be ample: endless output is slow to read under a sanitizer.
  const CommandResult result =
      shell.run(variables + " bench-faulty --n 5 --budget 90s --out run --solver block-copy bad.c");
  INFO(body);
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains(message));
  CHECK(find_row(shell.read_csv("run/timings.csv"), {{"solver", "bad"}}).at("status") == "skipped");
  CHECK(find_row(shell.read_csv("run/timings.csv"), {{"solver", "block-copy"}}).at("status") ==
        "measured");
}

}  // namespace

TEST_CASE("a program that cannot be built has its own message") {
  check_isolated_failure("return oops;", "it does not compile:\nbad.c");
  check_isolated_failure("", "it needs `absent-cc`", "CC=absent-cc");
}

TEST_CASE("a program with wrong moves has its own message") {
  check_isolated_failure("hanoi(3, 'A', 'C', 'B');", R"x(Try: "bad.c:hanoi(n, 'A', 'C', 'B')")x");
  check_isolated_failure("if (n % 2) hanoi(n, 'A', 'C', 'B'); else hanoi(n, 'A', 'B', 'C');",
                         "the classic parity bug");
  check_isolated_failure("hanoi(n, 'A', 'C', n < 5 ? 'B' : 'C');", "for 5 disks, line 2");
  check_isolated_failure("hanoi(n, 'A', 'C', 'B'); hanoi(n, 'A', 'C', 'B');",
                         "it must solve n disks just once");
  check_isolated_failure("if (n < 5) hanoi(n, 'A', 'C', 'B');",
                         "right up to 4 disks, but for 5 disks, it prints no moves");
}

TEST_CASE("a program that fails has its own message") {
  check_isolated_failure(R"(fputs("last words\n", stderr); abort();)",
                         "The end of its standard error:\nlast words");
  check_isolated_failure("hanoi(-1, 'A', 'C', 'B');", "as a recursion with no base case does");
  check_isolated_failure("return 3;", "it fails, with exit status 3");
}

TEST_CASE("a program that does not end has its own message") {
  check_isolated_failure(R"(int a, b; while (scanf("%d %d", &a, &b) != 2) puts("Again?");)",
                         "it waits for more input than n");
  check_isolated_failure("for (volatile int k = 0; k < 1;) {}", "it timed out after",
                         "TIMEOUT_SECONDS=0.5");
  check_isolated_failure("for (;;) hanoi(n, 'A', 'C', 'B');",
                         "it exceeded the output limit of 40 MB", "TIMEOUT_SECONDS=60");
}

TEST_CASE("a program that grows without bound has its own message") {
#ifdef __linux__
  // The same pages are mapped again and again. A virtual machine can be so slow to find new ones
  // that the time would run out first.
  check_isolated_failure(R"(FILE* file = tmpfile(); fprintf(file, "%4000000d", n);
    for (;;) mmap(0, 4000000, PROT_READ, MAP_SHARED | MAP_POPULATE, fileno(file), 0);)",
                         "it exceeded the memory limit");
#endif
  check_isolated_failure(R"(FILE* log = fopen("log", "w"); for (;;) fprintf(log, "%999d", n);)",
                         "it exceeded the file limit of 50 MB");
}

TEST_CASE("no process that a program started outlives the run") {
  const Shell shell;
  shell.disable_external_tools();
  const bool leaves_its_group = shell.has_program("setsid");
  shell.write_script("spawns", std::string(leaves_its_group ? "setsid " : "") + R"(sleep 600 &
    echo $! >> "$TEST_HOME/work/started")");
  shell.run_ok("bench-faulty --n 2 --out run spawns");
  CHECK(!shell.read_file("started").empty());
  CHECK(shell.run_ok("for id in $(cat started); do kill $id 2> /dev/null && echo $id; done; true")
            .empty());
}

TEST_CASE("Ctrl-Z stops the program too") {
  const Shell shell;
  if (shell.skip_unless("test -r /proc/self/stat")) return;
  shell.write_script("waits", R"(echo $$ > "$TEST_HOME/work/id"; exec sleep 600)");
  shell.run_ok(R"sh(
    bench check 1 --run waits & bench=$!
    until [ -s id ]; do sleep 0.02; done
    state() { cut -d ' ' -f 3 /proc/$1/stat; }
    kill -TSTP $bench
    until [ "$(state $bench)" = T ]; do sleep 0.02; done
    for try in $(seq 500); do [ "$(state $(cat id))" = T ] && echo stopped > seen && break; sleep 0.02; done
    kill -CONT $bench; kill -INT $bench; wait; test -s seen)sh");
}

}  // namespace hanoi::test
