// Timing users' programs. Nothing here depends on how long a solve takes.
#include "tests/support/programs.hpp"

#include <algorithm>
#include <format>

#include "tests/support/catch.hpp"
#include "tests/support/program_run.hpp"

namespace hanoi::test {
namespace {

// `file` has a function `down`, which recurses to zero disks, and a loop `around`.
void compare_two_calls(const Shell& shell, const std::string& file, const std::string& call) {
  const ProgramRun whole(shell, file);
  CHECK_THAT(whole.result.err, contains(std::format("{}:{}", file, call)) &&
                                   contains(file + ":around(n)") && contains("it printed"));
  CHECK(shell.read_csv("run/fits.csv").at(0).at("ns_per_move").empty());

  shell.write_file("call", std::format("{}:{}", file, call));
  const ProgramRun run(shell, std::format("--name one,two \"$(cat call)\" '{}:around(n)'", file));
  CHECK(run.result.status == 0);
  CHECK(run.get_info("one").family == Family::recursive);
  CHECK(run.get_info("two").family == Family::iterative);
  CHECK(run.format_calls("one") == "31/5");
  CHECK(run.format_calls("two") == "1/1");
  for (const std::string name : {"one", "two"}) {
    CHECK(run.get_verification(name).max_verified_size >= 11);
    CHECK(run.get_info(name).kind == SolverKind::call);
    CHECK(!run.get_info(name).heap_grows.has_value());
  }
  CHECK(find_row(shell.read_csv("run/costs.csv"), {{"solver", "two-silent"}}).at("baseline") ==
        "one-silent");
}

const std::string python_loop = R"(
def around(n):
    pegs = "ABC" if n % 2 else "ACB"
    for k in range(1, 2**n):
        print(f"{pegs[(k & k - 1) % 3]} ->", pegs[((k | k - 1) + 1) % 3])
)";

}  // namespace

TEST_CASE("two calls into one Python file are compared as silent variants") {
  const Shell shell;
  if (shell.skip_unless("python3 -V")) return;
  shell.write_file("hw.py", R"py(def down(n, a, c, b):
    """print("in a comment")"""
    if n: down(n - 1, a, b, c); print(a, "->", c); down(n - 1, b, c, a)
)py" + python_loop + "size = int(input())\ntotal = down(size, 'A', 'C', 'B')\naround(size)\n");
  compare_two_calls(shell, "hw.py", R"(down(n, "A", "C", "B"))");
}

TEST_CASE("two calls into one C++ file are compared as silent variants") {
  const Shell shell;
  shell.write_file("hw.cpp", R"(#include <cstdio>
#define SHOW(a, c) std::printf("%c -> %c\n", a, c)
static void down(int n, char a, char c, char b) {
  if (n == 0) return;
  down(n - 1, a, b, c);
  if (n > 0) SHOW(a, c); else return;
  down(n - 1, b, c, a);
}
static void around(int n) {
  const char* pegs = n % 2 ? "ABC" : "ACB";
  for (long k = 1; k < 1L << n; ++k) SHOW(pegs[(k & (k - 1)) % 3], pegs[((k | (k - 1)) + 1) % 3]);
}
int main() { down(3, 'A', 'C', 'B'); around(3); }
)");
  compare_two_calls(shell, "hw.cpp", "down(n, 'A', 'C', 'B')");
}

TEST_CASE("two calls into one Java file are compared as silent variants") {
  const Shell shell;
  if (shell.skip_unless("javac -version")) return;
  shell.write_file("Hw.java", R"(package lab;
public class Hw {
  private static void down(int n, String a, String c, String b) {
    if (n == 0) return;
    down(n - 1, a, b, c);
    if (n > 0) System.out.println(a + " -> " + c); else return;
    down(n - 1, b, c, a);
  }
  private static void around(int n) {
    String pegs = n % 2 == 1 ? "ABC" : "ACB";
    for (long k = 1; k < 1L << n; k++)
      System.out.println(pegs.charAt((int) ((k & k - 1) % 3)) + " -> " + pegs.charAt((int) (((k | k - 1) + 1) % 3)));
  }
  public static void main(String[] words) { down(3, "A", "C", "B"); around(3); }
})");
  compare_two_calls(shell, "Hw.java", R"(down(n, "A", "C", "B"))");
}

TEST_CASE("a call that returns its moves has its heap growth observed") {
  const Shell shell;
  shell.write_file("hw.cpp", R"(#include <cstdlib>
#include <utility>
#include <vector>
std::vector<std::pair<char, char>> solve(int n) {
  std::vector<std::pair<char, char>> moves;
  const char* pegs = n % 2 ? "ABC" : "ACB";
  for (long k = 1; k < 1L << n; ++k) moves.emplace_back(pegs[(k & (k - 1)) % 3], pegs[((k | (k - 1)) + 1) % 3]);
  return moves;
})");
  CHECK(ProgramRun(shell, "'hw.cpp:solve(n)'").get_info("hw-solve").heap_grows.has_value());
}

TEST_CASE("a call into JavaScript runs after its top level and has a silent variant") {
  const Shell shell;
  if (shell.skip_unless("node -v")) return;
  shell.write_file("towers.js", javascript_recursion + "process.exit(0);\n");
  const ProgramRun run(shell, "'towers.js:solve(n, 1, 3, 2)'");
  CHECK(run.get_verification("towers-solve").max_verified_size >= 11);
  CHECK(run.has_solver("towers-solve-silent"));
  CHECK(run.result.status == 0);
}

TEST_CASE("a mistake in a call gets the compiler's words about the call") {
  const Shell shell;
  shell.write_file("a.c", create_c_program());
  CHECK_THAT(shell.run("bench check 3 --run 'a.c:hanio(n)'").out,
             contains("the call does not compile: CALL:1") && contains("hanio") &&
                 !contains("hanoi_call"));
}

TEST_CASE("two whole programs get the whole report and nothing is written beside them") {
  const Shell shell;
  shell.write_file(
      "mine/Rec Tower.c",
      create_c_program(R"(fclose(fopen("litter", "w")); hanoi(n, 'A', 'B', 'C'); return 7;)"));
  shell.write_file("mine/iter.cpp", cpp_loop);
  const ProgramRun run(shell, "mine/*", "CXXFLAGS=-O1");
  CHECK(run.result.status == 0);
  CHECK(shell.run_ok("ls -A mine | LC_ALL=C sort") == "Rec Tower.c\niter.cpp\n");
  CHECK_THAT(run.get_info("iter").build, contains("-O1 iter.cpp"));
  CHECK(run.get_info("iter-silent").level == OptimizationLevel::O1);
  CHECK(run.format_calls("rec-tower") == "31/5");
  CHECK(run.format_calls("iter") == "1/1");
  CHECK_THAT(run.report, contains("2ⁿ⁺¹ − 1") && contains("verified") && !contains("call-tree"));
}

TEST_CASE("a loop is not recursive for its library or its helpers") {
  const Shell shell;
  const std::string moves = R"(
  const char* pegs = n % 2 ? "ABC" : "ACB";
  for (long k = 1; k <= last; ++k) printf("%c -> %c\n", pegs[(k & (k - 1)) % 3], pegs[((k | (k - 1)) + 1) % 3]);
})";
  const std::string head = "#include <stdio.h>\n#include <stdlib.h>\n";
  shell.write_file("map.cpp", head + R"(#include <map>
int main(int, char** words) {
  const int n = atoi(words[1]);
  const long last = (1L << n) - 1;
  std::map<int, int> disks;
  for (int disk = 0; disk < n * n; ++disk) disks[disk] = 0;)" +
                                  moves);
  shell.write_file("helper.c", head + R"(long power(int n) { return n ? 2 * power(n - 1) : 1; }
int main(int count, char** words) {
  const int n = atoi(words[count - 1]);
#define last (power(n) - 1))" + moves);
  const ProgramRun run(shell, "map.cpp helper.c");
  CHECK(run.get_info("map-silent").family == Family::iterative);
  CHECK(run.get_info("helper").family == std::nullopt);
  CHECK(run.format_calls("helper").empty());
}

TEST_CASE("a program whose memory grows with the moves is recorded as such") {
  const Shell shell;
  const auto create_source = [](const char* each_move) {
    return std::format(R"(#include <stdlib.h>
int main(int count, char** words) {{
  const int n = atoi(words[count - 1]);
  for (long k = 1; k < 1L << n; ++k) {{ volatile char* task = malloc(3000); *task = 1; {} }}
}})",
                       each_move);
  };
  shell.write_file("keeps.c", create_source(""));
  shell.write_file("frees.c", create_source("free((char*)task);"));
  const ProgramRun run(shell, "keeps.c frees.c");
  CHECK(run.get_info("keeps").heap_grows == true);
  CHECK(run.get_info("frees").heap_grows == false);
}

TEST_CASE("a recursion in two threads has its depth and no family") {
  const Shell shell;
  shell.write_file("halves.cpp", R"(#include <cstdio>
#include <cstdlib>
#include <thread>
long moves(int n) { return n ? moves(n - 1) + 1 + moves(n - 1) : 0; }
int main(int, char** words) {
  const int n = std::atoi(words[1]);
  long other = 0;
  std::thread helper([&] { other = moves(n - 1); });
  const long own = moves(n - 1);
  helper.join();
  std::printf("%ld\n", own + 1 + other);
})");
  const ProgramRun run(shell, "halves.cpp", "CXXFLAGS=-pthread");
  CHECK(run.format_calls("halves") == "30/4");
  CHECK(!run.get_info("halves").family);
  CHECK_THAT(run.report, contains("could not be verified"));
  CHECK(shell.read_csv("run/timings.csv").at(0).at("sink") == "unchecked");
}

TEST_CASE("a recursion is seen under a profiler and in a module of a subdirectory") {
  const Shell shell;
  if (shell.skip_unless("python3 -V")) return;
  shell.write_file("lib/towers.py", create_python_program(""));
  shell.write_file(
      "timed.py",
      "import cProfile\nfrom lib.towers import hanoi\ncProfile.Profile().runcall(hanoi, "
      "int(input()), 'A', 'C', 'B')\n");
  const ProgramRun run(shell, "timed.py", "PYTHONUNBUFFERED=1");
  CHECK(run.get_info("timed-silent").family == Family::recursive);
  CHECK(run.format_calls("timed") == "31/5");
  CHECK_THAT(run.get_info("timed").build, contains("PYTHONUNBUFFERED=1"));
  CHECK(!shell.exists("lib/__pycache__"));
}

TEST_CASE("a program that prints only when small or that solves inside its print is described so") {
  const Shell shell;
  if (shell.skip_unless("python3 -V")) return;
  shell.write_file(
      "small.py",
      "size = int(input())\nshow = print\ndef print(*words):\n    if size <= 10: show(*words)\n" +
          create_python_program("hanoi(size, 'A', 'C', 'B')"));
  shell.write_file("inside.py", R"(def moves(n, a, c, b):
    return moves(n - 1, a, b, c) + a + " to " + c + "\n" + moves(n - 1, b, c, a) if n else ""
print(moves(int(input()), "A", "C", "B")))");
  const ProgramRun run(shell, "small.py inside.py");
  CHECK(run.get_verification("small").max_verified_size == 10);
  CHECK_THAT(run.report, contains("| 10 |"));
  CHECK(run.get_info("inside-silent").formats);
  CHECK(run.raw.failures.empty());
}

TEST_CASE("a second solve that prints nothing is not taken for the cost of the first") {
  const Shell shell;
  shell.write_file(
      "twice.c",
      create_c_program(
          R"(hanoi(n, 'A', 'C', 'B'); fflush(stdout); close(1); hanoi(n, 'A', 'C', 'B');)"));
  CHECK_THAT(ProgramRun(shell, "twice.c").result.err,
             contains("runs its recursion more than once"));
}

TEST_CASE("a file that is edited during the run is not what is timed") {
  const Shell shell;
  SECTION("a source") {
    if (shell.skip_unless("python3 -V")) return;
    shell.write_file("own.py", create_python_program(R"x(import os
open(os.environ["TEST_HOME"] + "/work/own.py", "w").write("raise SystemExit(1)")
hanoi(int(input()), 'A', 'C', 'B'))x"));
    const ProgramRun run(shell, "--budget 15s own.py", "REAL_TIMING=own");
    CHECK(run.get_verification("own").max_verified_size >= 11);
    CHECK(run.raw.failures.empty());
  }
  SECTION("an executable") {
    shell.write_script("own", R"(touch -t 202001010101 "$0"; exec "$BIN/bench" solve "$1")");
    CHECK_THAT(ProgramRun(shell, "own", "REAL_TIMING=own").result.err,
               contains("its file was changed"));
  }
}

TEST_CASE("a program that ignores n is not fitted and is told what to try") {
  const Shell shell;
  shell.write_file("idle.c", create_c_program(""));
  CHECK_THAT(ProgramRun(shell, "idle.c").report,
             contains("does not grow with n") && contains("idle.c:hanoi(n, "));
  CHECK(shell.read_csv("run/fits.csv").at(0).at("status") == "not-growing");
}

TEST_CASE("any file name works and runs nothing and equal names get their directories") {
  const Shell shell;
  for (const char* name : {"-o.c", "it's \"é\" $(touch hit) `touch hit`.c", "gray-code.c",
                           "@x:y(n).c", "ann/a.c", "bo/a.c"})
    shell.write_file(name, create_c_program(""));
  const ProgramRun run(shell, "*.c */a.c");
  CHECK(run.raw.verifications.size() == 6);
  for (const char* name : {"o", "gray-code-2", "x-y-n-", "ann-a", "bo-a"})
    CHECK(run.has_solver(name));
  CHECK(shell.run_ok("find . -name hit").empty());
}

}  // namespace hanoi::test
