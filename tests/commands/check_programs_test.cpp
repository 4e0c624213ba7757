#include <algorithm>
#include <format>

#include "tests/support/catch.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/shell.hpp"

namespace hanoi::test {
namespace {

struct Case {
  std::string source;
  std::string verdict;
  std::string words;
};

// All in one command, which must give each its line in order.
void check_verdicts(const Shell& shell, const std::string& extension,
                    const std::vector<Case>& cases, int disks = 4) {
  for (std::size_t i = 0; i < cases.size(); ++i)
    shell.write_file(std::format("p{:02}{}", i, extension), cases[i].source);
  const CommandResult result =
      shell.run(std::format("bench check {} --run p*{}", disks, extension));
  const std::vector<std::string> verdicts = split_lines(result.out);
  REQUIRE(verdicts.size() == cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    CHECK_THAT(verdicts[i],
               StartsWith(std::format("{}: p{:02}{}: ", cases[i].verdict, i, extension)) &&
                   contains(cases[i].words));
  }
  const bool all_right = std::ranges::count(cases, "Right", &Case::verdict) == std::ssize(cases);
  CHECK(result.status == (all_right ? 0 : 1));
}

const std::string solve_statement = "hanoi(n, 'A', 'C', 'B');";

}  // namespace

TEST_CASE("only moves that were read make a program wrong") {
  const Shell shell;
  check_verdicts(
      shell, ".c",
      {{create_c_program(), "Right", "a legal, shortest solution from A to C, for 1 to 4 disks."},
       {create_c_program("hanoi(n, 'A', 'B', 'C');"), "Legal", "--to B"},
       {create_c_program("hanoi(3, 'A', 'C', 'B');"), "Right",
        "solves 3 disks whatever it is given"},
       {create_c_program("hanoi(3, 'A', 'C', 'C');"), "Wrong", "the same moves. For 3 disks"},
       {create_c_program("hanoi(3, 'A', 'C', 'B'); hanoi(5, 'A', 'C', 'B');"), "Right",
        "2 solutions, of 3 and 5"},
       {create_c_program("hanoi(2, 'A', 'C', 'B'); puts(\"Yours:\");" + solve_statement), "Right",
        "2 solutions, of 2 and 4"},
       {create_c_program("for (int k = 1; k <= n; ++k) hanoi(k, 'A', 'C', 'B');"), "Right",
        "4 solutions, of 1 to 4"},
       {create_c_program("if (n < 3) n = 3;" + solve_statement), "Right", "for 3 to 4 disks"},
       {create_c_program("if (n < 3) return puts(\"Too few\");" + solve_statement), "Right",
        "for 3 to 4 disks"},
       {create_c_program("++n;" + solve_statement), "Wrong", "given 2, it solves 3 disks"},
       {create_c_program("if (n > 3) n = 3;" + solve_statement), "Wrong",
        "given 4, it solves 3 disks"},
       {create_c_program(solve_statement + "hanoi(n, 'A', 'B', 'C');"), "Wrong",
        "solution 2 goes from A to B"},
       {create_c_program(solve_statement + "return 5;"), "Right", "exit status 5"},
       {create_c_program("char c = 'y'; while (c == 'y') {" + solve_statement +
                         R"(printf("Again? "); scanf(" %c", &c); })"),
        "Right", "waits for a reply"},
       {create_c_program(R"(freopen("moves.txt", "w", stdout);)" + solve_statement), "Right",
        "the file moves.txt"},
       {create_c_program("dup2(2, 1);" + solve_statement), "Right", "standard error"},
       {create_c_program(R"(puts("Solving from A to C");)" + solve_statement), "Right",
        "Skipped as a title: line 1"},
       {create_c_program(R"(for (int k = 1; k < 1 << n; ++k) printf("(A, C) ");)"), "Cannot tell",
        "no moves could be read"},
       {create_c_program("if (n > 1)" + solve_statement), "Cannot tell",
        "for 1 disk, it prints no moves"},
       {create_c_program("puts(\"No such choice\");"), "Cannot tell", "No such choice"},
       {create_c_program("hanoi(-1, 'A', 'C', 'B');"), "Cannot tell", "no base case"},
       {"int main(void) { return oops; }\n", "Cannot tell", "oops"},
       {"void hanoi(int n) {}\n", "Cannot tell", "no function main"}});
  CHECK(shell.run("bench check 4 --to B --run p01.c").status == 0);
}

TEST_CASE("Python is checked as its author runs it") {
  const Shell shell;
  if (shell.skip_unless("python3 -V")) return;
  check_verdicts(
      shell, ".py",
      {{create_python_program("hanoi(int(input()), 'A', 'C', 'B'); input('Press Enter')"), "Right",
        "1 to 4"},
       {create_python_program("hanoi(int(input()), 'Source', 'Spare', 'Target')"), "Legal",
        "Spare"},
       {create_python_program("input('Method? '); hanoi(int(input()), 'A', 'C', 'B')"),
        "Cannot tell", "more input"}});

  // A version manager chooses by the directory that it is asked in.
  const std::string real =
      collapse_spaces(shell.run_ok("python3 -c 'import sys; print(sys.executable)'"));
  shell.install_fake("python3", std::format("test -e .python-version && exec '{}' \"$@\"", real));
  shell.write_file("own/.python-version", "3\n");
  shell.write_file("own/a.py", create_python_program());
  CHECK_THAT(shell.run_ok("bench check 3 --run own/a.py"), StartsWith("Right"));
}

TEST_CASE("Java is checked whatever its file is called and however it was saved") {
  const Shell shell;
  if (shell.skip_unless("javac -version")) return;
  check_verdicts(shell, ".java",
                 {{java_recursion, "Right", "from left to right"},
                  {"// Han\xF3i, caf\xE9\n" + java_recursion, "Right", "1 to 2"},
                  {"\uFEFF" + java_recursion, "Right", "1 to 2"},
                  {"class A { static void solve(int n) {} }", "Cannot tell", "no method main"},
                  {"class A { public static void main(String[] a) { main(a); } }", "Cannot tell",
                   "StackOverflowError"}},
                 2);
  shell.write_file("team/src/homework/Towers.java", java_recursion);
  shell.write_file("team/src/other/Unused.java", "package other; class Unused {}");
  CHECK_THAT(shell.run_ok("bench check 2 --run team"), StartsWith("Right: team: "));
}

TEST_CASE("Node's output survives process.exit") {
  const Shell shell;
  if (shell.skip_unless("node -v")) return;
  check_verdicts(
      shell, ".js",
      {{"const lines = []; const console = {log: (line) => lines.push(line)};\n" +
            javascript_recursion + "process.stdout.write(lines.join('\\n')); process.exit(0);",
        "Right", "1 to 14"}},
      14);
}

TEST_CASE("each student's directory gets a line") {
  const Shell shell;
  shell.write_file("class/ann/main.cpp",
                   "#include <cstdlib>\n#include \"towers.hpp\"\nint main(int, char** a) { "
                   "solve(std::atoi(a[1])); }");
  shell.write_file("class/ann/include/towers.hpp", "void solve(int n);");
  shell.write_file("class/ann/towers.cpp", R"(#include <cstdio>
#include <optional>
void go(int n, char a, char c, char b) { if (n) { go(n - 1, a, b, c); std::printf("%c %c\n", a, c); go(n - 1, b, c, a); } }
void solve(int n) { go(*std::optional(n), 'A', 'C', 'B'); })");
  shell.write_file("class/ann/build/CMakeFiles/id.c", "int main(void) {}");
  shell.write_file("class/bo/first.c", create_c_program());
  shell.write_file("class/bo/second.c", create_c_program());
  shell.write_file("class/cy/essay.txt", "Nothing yet");
  shell.write_file("class/marks.txt", "");
  // clang 14 is one of those whose default is older than C++17.
  const std::vector<std::string> verdicts = split_lines(
      shell.run("CXX=$(command -v clang++ || echo c++) bench check 4 --run class/*").out);
  REQUIRE(verdicts.size() == 4);
  CHECK_THAT(verdicts[0], StartsWith("Right: class/ann: "));
  CHECK_THAT(verdicts[1],
             StartsWith("Cannot tell") && contains("several programs: first.c, second.c"));
  CHECK_THAT(verdicts[2], StartsWith("Cannot tell") && contains("contains no program"));
  CHECK_THAT(verdicts[3], StartsWith("Cannot tell") && contains("not a program"));
}

TEST_CASE("a path in brackets is one path and a link loop in it is not the machine's fault") {
  const Shell shell;
  shell.write_file("[Smith, Ann]/a.c",
                   create_c_program(R"(symlink("self", "self");)" + solve_statement));
  CHECK_THAT(shell.run_ok("ln -s loop '[Smith, Ann]/loop'; bench check 3 --run '[Smith, Ann]'"),
             StartsWith("Right: [Smith, Ann]: "));
  CHECK_THAT(shell.run("ln -s b.c b.c; bench check 3 --run b.c").out,
             StartsWith("Cannot tell") && contains("symbolic links") && !contains("machine"));
}

TEST_CASE("a relative path in the flags is the user's") {
  const Shell shell;
  shell.write_file("inc/pegs.h", "#define PEGS 'A', 'C', 'B'\n");
  shell.write_file("a.c", "#include <pegs.h>\n" + create_c_program("hanoi(n, PEGS);"));
  CHECK_THAT(shell.run_ok("CFLAGS=-Iinc bench check 3 --run a.c"), StartsWith("Right"));
}

TEST_CASE("the machine's faults are not the program's") {
  const Shell shell;
  shell.write_file("a.c", create_c_program());
  shell.write_file("A.java", java_recursion);
  const auto check_cannot_tell = [&shell](const std::string& command, const std::string& words) {
    CHECK_THAT(shell.run(command).out, StartsWith("Cannot tell") && contains(words));
  };
  check_cannot_tell("PATH=/nowhere \"$BIN/bench\" check 3 --run A.java",
                    "it needs `javac`, which is not installed");
  shell.install_fake("javac", "echo 'Unable to locate a Java Runtime.' >&2; exit 1");
  check_cannot_tell("bench check 3 --run A.java",
                    "does not work on this machine: Unable to locate");
  check_cannot_tell("TMPDIR=/nowhere bench check 3 --run a.c", "this machine is at fault");
  shell.install_fake(
      "full", "case $1 in --version) ;; *) echo 'No space left on device' >&2; exit 1;; esac");
  check_cannot_tell("CC=full bench check 3 --run a.c", "this machine is at fault");
  // What is built cannot be started, as in a directory that is mounted noexec.
  shell.install_fake("noexec", R"(for last; do :; done; case $last in /*) : > "$last";; esac)");
  check_cannot_tell("CC=noexec bench check 3 --run a.c", "this machine is at fault");
}

}  // namespace hanoi::test
