// Silent variants, return values, memory, levels and calls. Every fact here is known before timing.
#include "tests/support/program_run.hpp"
#include "tests/support/programs.hpp"

namespace hanoi::test {

TEST_CASE("a silent variant evaluates the operands of each print") {
  const Shell shell;
  // Each program fails unless the operand of its print has counted every move.
  const auto [file, source] = GENERATE(table<std::string, std::string>(
      {{"a.py", R"(n = int(input())
pegs, done = "ABC" if n % 2 else "ACB", []
for k in range(1, 2**n):
    print(f"{done.append(k) or pegs[(k & k - 1) % 3]} -> {pegs[((k | k - 1) + 1) % 3]}")
assert len(done) == 2**n - 1)"},
       {"a.c", R"(#include <stdio.h>
int main(void) {
  int n; long done = 0;
  if (scanf("%d", &n) != 1) return 1;
  const char* pegs = n % 2 ? "ABC" : "ACB";
  for (long k = 1; k < 1L << n; ++k) printf("%c -> %c\n", pegs[(k & done++) % 3], pegs[((k | (k - 1)) + 1) % 3]);
  return done != (1L << n) - 1;
})"},
       {"a.js", R"(const n = Number(process.argv[2]), pegs = n % 2 ? "ABC" : "ACB";
let done = 0;
for (let k = 1; k < 2 ** n; k++) console.log(`${pegs[(k & done++) % 3]} -> ${pegs[((k | k - 1) + 1) % 3]}`);
process.exitCode = done === 2 ** n - 1 ? 0 : 1;)"}}));
  if (shell.skip_unless("python3 -V && node -v")) return;
  shell.write_file(file, source);
  const ProgramRun run(shell, file);
  CHECK(run.get_info("a-silent").silent_variant_of == "a");
  CHECK(!run.get_info("a-silent").formats);
}

TEST_CASE("a line that is built before its print is marked as formatted and gets no ratio") {
  const Shell shell;
  if (shell.skip_unless("python3 -V")) return;
  shell.write_file("hw.py", create_python_program(R"(def logged(n, a, c, b):
    if n:
        logged(n - 1, a, b, c)
        line = a + " to " + c
        print(line)
        logged(n - 1, b, c, a))"));
  const ProgramRun run(shell, R"x('hw.py:hanoi(n, *"ACB")' 'hw.py:logged(n, *"ACB")')x");
  CHECK(run.get_info("hw-logged-silent").formats);
  CHECK(!run.get_info("hw-hanoi-silent").formats);
  CHECK(find_row(shell.read_csv("run/costs.csv"), {{"solver", "hw-logged-silent"}})
            .at("ratio")
            .empty());
}

TEST_CASE("a C++ line is marked as formatted in a char array and behind a std::ostream") {
  const Shell shell;
  shell.write_file("hw.cpp", R"(#include <cstdio>
#include <iostream>
#include <string>
template <class Show> void solve(int n, char a, char c, char b, Show show) {
  if (n) { solve(n - 1, a, b, c, show); show(a, c); solve(n - 1, b, c, a, show); }
}
void array(int n) { solve(n, 'A', 'C', 'B', [](char a, char c) { char line[16]; std::snprintf(line, 16, "%c to %c\n", a, c); std::cout << line; }); }
void joined(int n, std::ostream& out = std::cout) { solve(n, 'A', 'C', 'B', [&](char a, char c) { out << a + std::string(" to ") + c << '\n'; }); }
void apart(int n, std::ostream& out = std::cout) { solve(n, 'A', 'C', 'B', [&](char a, char c) { out << a << " to " << c << '\n'; }); }
)");
  const ProgramRun run(shell, "'hw.cpp:array(n)' 'hw.cpp:joined(n)' 'hw.cpp:apart(n)'");
  CHECK(run.get_info("hw-array-silent").formats);
  CHECK(run.get_info("hw-joined-silent").formats);
  CHECK(!run.get_info("hw-apart-silent").formats);
}

TEST_CASE("a silent variant makes no call into the library through a std::ostream") {
  const Shell shell;
  shell.write_file("hw.cpp", R"(#include <bits/stdc++.h>
struct Move { char from, to; };
std::ostream& operator<<(std::ostream& out, Move move) { return out.put(move.from) << " to " << std::setw(2) << move.to; }
void solve(int n, char a, char c, char b, std::ostream& out) {
  if (n) { solve(n - 1, a, b, c, out); (out << Move{a, c}).write("\n", 1).flush(); solve(n - 1, b, c, a, out); }
}
int main(int, char** words) {
  solve(std::atoi(words[1]), 'A', 'C', 'B', std::cout);
  return std::cout.rdstate() & std::ios::failbit;  // which the library sets if there is no buffer
})");
  CHECK(!ProgramRun(shell, "hw.cpp").get_info("hw-silent").formats);
}

TEST_CASE("a C++ program has a silent variant under an old standard and with std::println") {
  const Shell shell;
  const auto [source, variables] =
      GENERATE(table<std::string, std::string>({{cpp_loop, "CXXFLAGS=-std=c++11"},
                                                {R"(#include <print>
#include <string>
int main(int, char** argv) {
  const int n = std::stoi(argv[1]);
  const char* pegs = n % 2 == 1 ? "ABC" : "ACB";
  long done = 0;
  for (long k = 1; k < 1L << n; ++k) std::println("{} -> {}", pegs[(k & done++) % 3], pegs[((k | (k - 1)) + 1) % 3]);
  return done != (1L << n) - 1;
})",
                                                 ""}}));
  shell.write_file("hw.cpp", source);
  CHECK(!ProgramRun(shell, "hw.cpp", variables).get_info("hw-silent").formats);
}

TEST_CASE("returned and yielded moves are verified, and only the list's heap doubles") {
  const Shell shell;
  if (shell.skip_unless("python3 -V")) return;
  shell.write_file("hw.py", R"(def generate(n, a="A", c="C", b="B"):
    if n:
        yield from generate(n - 1, a, b, c)
        yield (a, c)
        yield from generate(n - 1, b, c, a)
def collect(n):
    return list(generate(n))
)");
  const ProgramRun run(shell, "'hw.py:generate(n)' 'hw.py:print(end=\"\"); collect(n)'");
  for (const char* name : {"hw-generate", "hw-collect"})
    CHECK(run.get_verification(name).max_verified_size >= 11);
  const auto get_growth = [&run](const char* name) {
    return static_cast<double>(run.get_profile(name, 8).heap_bytes.value()) /
           static_cast<double>(run.get_profile(name, 4).heap_bytes.value());
  };
  CHECK(get_growth("hw-generate") < 2.5);
  CHECK(get_growth("hw-collect") > 5);
  CHECK(!run.get_profile("hw-collect", 8).stack_bytes);
  CHECK_THAT(run.report, contains("Python has no stack bytes"));
}

TEST_CASE("a C++ call that returns its moves gets stack bytes, heap bytes and other levels") {
  const Shell shell;
  shell.write_file("hw.cpp", R"(#include <utility>
#include <vector>
using Moves = std::vector<std::pair<char, char>>;
void add(int n, char a, char c, char b, Moves& moves) {
  if (n == 0) return;
  add(n - 1, a, b, c, moves);
  moves.emplace_back(a, c);
  add(n - 1, b, c, a, moves);
}
Moves solve(int n) { Moves moves; moves.reserve(1L << n); add(n, 'A', 'C', 'B', moves); return moves; }
)");
  const ProgramRun run(shell, "--levels O0,O2 'hw.cpp:solve(n)'");
  CHECK(run.get_verification("hw-solve").max_verified_size >= 11);
  const ProfileRecord small = run.get_profile("hw-solve", 4);
  const ProfileRecord large = run.get_profile("hw-solve", 8);
  CHECK(large.recursion_depth == 9U);
  CHECK(large.stack_bytes.value() > small.stack_bytes.value());
  CHECK(static_cast<double>(large.heap_bytes.value()) == Approx(512).margin(16));
  CHECK(!find_row(shell.read_csv("run/costs.csv"), {{"solver", "hw-solve"}, {"level", "O2"}})
             .at("ns_per_move")
             .empty());
}

TEST_CASE("a C++ call may return its moves as structs, tuples or text, or any other value") {
  const Shell shell;
  shell.write_file("hw.cpp", R"(#include <string>
#include <tuple>
#include <vector>
struct Move { int disk; std::string from, to; };
struct Packed { char pegs[2]; };
template <class List, class Make> List solve(int n, Make make) {
  List moves;
  const std::string pegs = n % 2 ? "ABC" : "ACB";
  for (int k = 1; k < 1 << n; ++k) moves.push_back(make(__builtin_ctz(k) + 1, pegs.substr((k & (k - 1)) % 3, 1), pegs.substr(((k | (k - 1)) + 1) % 3, 1)));
  return moves;
}
auto as_structs(int n) { return solve<std::vector<Move>>(n, [](int d, auto a, auto c) { return Move{d, a, c}; }); }
auto as_tuples(int n) { return solve<std::vector<std::tuple<int, char, char>>>(n, [](int d, auto a, auto c) { return std::tuple(d, a[0], c[0]); }); }
auto as_text(int n) { return solve<std::vector<std::string>>(n, [](int, auto a, auto c) { return a + " -> " + c; }); }
std::vector<Packed> as_other(int) { return {Packed{}}; }
)");
  const std::vector<std::string> lines = split_lines(
      shell
          .run(
              R"x(bench check 3 --run 'hw.cpp:as_structs(n)' 'hw.cpp:as_tuples(n)' 'hw.cpp:as_text(n)' 'hw.cpp:as_other(n)')x")
          .out);
  REQUIRE(lines.size() == 4);
  for (const std::string& line : std::span(lines).first(3))
    CHECK_THAT(line, StartsWith("Right") && contains("its return value"));
  CHECK_THAT(lines[3], contains("no moves to read"));
}

TEST_CASE("a Python call survives its file's top level and names a line that was skipped") {
  const Shell shell;
  if (shell.skip_unless("python3 -V")) return;
  shell.write_file(
      "parser.py",
      "from __future__ import annotations\nimport argparse\n" +
          create_python_program(
              "parser = argparse.ArgumentParser()\nparser.add_argument('--disks', required=True)\n"
              "options = parser.parse_args()\nhanoi(options.disks, *'ACB')"));
  shell.write_file("stale.py", create_python_program(
                                   "pegs = 'ABC'\npegs = input()\ndef solve(n): hanoi(n, *pegs)"));
  shell.write_file("waits.py", create_python_program("async def solve(n): hanoi(n, *'ACB')"));
  const std::vector<std::string> lines = split_lines(
      shell
          .run(
              R"x(bench check 3 --run 'parser.py:hanoi(n, *"ACB")' 'stale.py:solve(n)' 'waits.py:solve(n)')x")
          .out);
  REQUIRE(lines.size() == 3);
  CHECK_THAT(lines[0], StartsWith("Right"));
  CHECK_THAT(lines[1], !StartsWith("Right") && contains("`pegs`, which line 7"));
  CHECK_THAT(lines[2], StartsWith("Right"));
}

TEST_CASE("a call into a directory sees every file, whatever a comment includes") {
  const Shell shell;
  shell.write_file("hw/main.c",
                   "// #include \"towers.c\"\nstatic char get_target(void) { return 'C'; }\nint "
                   "main(void) { return 0; }\n");
  shell.write_file("hw/towers.c", R"(#include <stdio.h>
void hanoi(int n, char a, char c, char b) {
  if (n > 0) { hanoi(n - 1, a, b, c); printf("%c to %c\n", a, c); hanoi(n - 1, b, c, a); }
})");
  CHECK_THAT(shell.run("bench check 3 --run \"hw:hanoi(n, 'A', get_target(), 'B')\"").out,
             StartsWith("Right"));
}

TEST_CASE("an ES module runs as the main one behind a symbolic link to TMPDIR") {
  const Shell shell;
  if (shell.skip_unless("node -v")) return;
  shell.write_file("hw.mjs",
                   "import { pathToFileURL } from 'node:url';\nif (import.meta.url !== "
                   "pathToFileURL(process.argv[1]).href) process.exit(0);\n" +
                       javascript_recursion);
  CHECK_THAT(
      shell.run("mkdir real; ln -s real link; TMPDIR=$PWD/link bench check 3 --run hw.mjs").out,
      StartsWith("Right"));
}

TEST_CASE("a Java program keeps the user's CLASSPATH") {
  const Shell shell;
  if (shell.skip_unless("javac -version")) return;
  shell.write_file("lib/Out.java",
                   "public class Out { public static void show(String a, String c) { "
                   "System.out.println(a + \" to \" + c); } }");
  shell.write_file(
      "Hw.java",
      R"(public class Hw { public static void main(String[] words) { Out.show("A", "C"); } })");
  CHECK_THAT(shell.run("javac lib/Out.java; CLASSPATH=lib bench check 1 --run Hw.java").out,
             StartsWith("Right"));
}

TEST_CASE("old C, a missing return and a notebook each get their own answer") {
  const Shell shell;
  shell.write_file("old.c", "typedef int bool;\n" + create_c_program());
  shell.write_file("falls.cpp",
                   "#include <cstdlib>\nint solve(int n) { if (n < 0) return 0; }\nint main() { "
                   "std::abort(); }\n");
  shell.write_file("hw.ipynb", "{}");
  const std::vector<std::string> lines =
      split_lines(shell.run("bench check 3 --run old.c falls.cpp hw.ipynb").out);
  REQUIRE(lines.size() == 3);
  CHECK_THAT(lines[0], StartsWith("Right"));
  CHECK_THAT(lines[1], StartsWith("Cannot tell") && contains("-Wreturn-type"));
  CHECK_THAT(lines[2], contains("Export it as a .py file"));
}

TEST_CASE("a program that rejects a large n keeps its smaller sizes and its own message") {
  const Shell shell;
  shell.write_file(
      "limit.c",
      create_c_program(
          R"(if (n > 9) { puts("at most 9, please"); return 1; } hanoi(n, 'A', 'C', 'B');)"));
  const ProgramRun run(shell, "limit.c --n 1..12");
  CHECK_THAT(run.report, contains("at most 9, please"));
  const std::vector<CsvRow> rows = shell.read_csv("run/timings.csv");
  CHECK(find_row(rows, {{"solver", "limit"}, {"n", "9"}}).at("status") == "measured");
  CHECK(find_row(rows, {{"solver", "limit"}, {"n", "10"}}).at("status") == "skipped");
}

TEST_CASE("a program with a menu is not timed on its default branch") {
  const Shell shell;
  shell.write_file(
      "menu.c",
      create_c_program(
          R"(int choice = 0; if (scanf("%d", &choice) == 1 && choice == 2) return 0; hanoi(n, 'A', 'C', 'B');)"));
  CHECK_THAT(ProgramRun(shell, "menu.c").result.err,
             contains("reads more input than n") && contains("menu.c:hanoi(n, "));
}

}  // namespace hanoi::test
