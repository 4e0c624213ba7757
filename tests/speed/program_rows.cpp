// The commands that build and run a user's programs.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <format>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

#include "analysis/records/raw_files.hpp"
#include "analysis/report/format.hpp"
#include "analysis/statistics/summary.hpp"
#include "bench/platform/file.hpp"
#include "tests/speed/trial.hpp"
#include "tests/support/programs.hpp"

namespace hanoi::speed {
namespace {

namespace fs = std::filesystem;

constexpr int program_turns = 7;

// Runs `bench ARGUMENTS` into a new directory, run.
Trial time_bench_run(const std::string& arguments) {
  return time_command("rm -rf run; bench --out run " + arguments + " > /dev/null 2>&1");
}

RunSummary read_last_run() { return analyze_run(read_run("run")); }

// The time that such a run measures for its first solver at its largest size.
Trial measure_with_bench(const std::string& arguments) {
  return [arguments] {
    time_bench_run(arguments)();
    const Timing timing = read_last_run().solvers.at(0).timings.back();
    if (timing.status != TimingStatus::measured)
      throw std::runtime_error("no time was measured by bench " + arguments);
    return timing.seconds->value;
  };
}

void print_hyperfine_rows() {
  const char* const what = "`bench --n 1..20 classroom.cpp`";
  if (std::system("command -v hyperfine > /dev/null") != 0) {
    return print_limit(what, "not run: hyperfine is not installed", "≥ 6×", false);
  }
  fs::copy(HANOI_SOURCE "/tests/speed/classroom.cpp", "classroom.cpp");
  time_command("${CXX:-c++} classroom.cpp -o built")();
  const double ours = time_bench_run("--n 1..20 classroom.cpp")();
  const double theirs = time_command("hyperfine -N -P n 1 20 './built {n}' > /dev/null 2>&1")();
  print_speed_up(what, "hyperfine", ours, theirs, 6);

  const Trial their_figure = [] {
    time_command("hyperfine -N './built 20' --export-json theirs.json > /dev/null 2>&1")();
    const nlohmann::json figures = nlohmann::json::parse(std::ifstream("theirs.json"));
    return figures.at("results").at(0).at("min").get<double>();
  };
  const std::vector<double> times =
      compare_minima({measure_with_bench("--n 20 classroom.cpp"), their_figure}, program_turns);
  print_ratio("its time for n = 20", "hyperfine's", times[0], times[1], {0.9, 1.1});
}

// As in bench, the moves go to the null device, and the figure is the best time.
double run_timeit(const char* call, int n) {
  time_command(
      std::format(R"(./python -m timeit -v -u sec -s "from hw import recursive, iterative; n = {}" \
                         -s 'import contextlib; null = open("/dev/null", "w")' \
                         'with contextlib.redirect_stdout(null): {}' > timeit 2> /dev/null)",
                  n, call))();
  // raw times: 0.203 sec, 0.201 sec, 0.215 sec, 0.202 sec, 0.204 sec
  //
  // 2 loops, best of 5: 0.101 sec per loop
  const std::string text = read_file("timeit");
  std::istringstream words(text.substr(text.find("raw times:") + std::strlen("raw times:")));
  std::vector<double> times(5);
  std::string unit;
  for (double& time : times) words >> time >> unit;
  int loops = 0;
  words >> loops;
  return std::ranges::min(times) / loops;
}

void print_timeit_rows() {
  constexpr int largest = 18;
  const char* const what = "two Python calls, `--n 1..18 --budget 6s`";
  if (std::system("python3 -V > /dev/null 2>&1") != 0)
    return print_limit(what, "not run: Python is not installed", "≥ 10×", false);
  // As in bench, the interpreter is the real one and not a version manager's script.
  time_command(R"sh(ln -s "$(python3 -c 'import sys; print(sys.executable)')" python)sh")();
  fs::copy(HANOI_SOURCE "/docs/example/hw.py", "hw.py");
  const std::array calls{R"(recursive(n, "A", "C", "B"))", "iterative(n)"};
  const double ours = time_bench_run(
      std::format("--n 1..{} --budget 6s 'hw.py:{}' 'hw.py:{}'", largest, calls[0], calls[1]))();
  const double theirs = time_function([&calls] {
    for (const char* call : calls) {
      for (int n = 1; n <= largest; ++n) run_timeit(call, n);
    }
  })();
  print_speed_up(what, "timeit", ours, theirs, 10);

  const RunSummary results = read_last_run();
  std::ptrdiff_t measured = 0;
  for (const SolverSummary& solver : results.solvers)
    measured += std::ranges::count(solver.timings, TimingStatus::measured, &Timing::status);
  print_limit("its sizes that are measured", std::to_string(measured), "72", measured == 72);
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const char* const call = calls.at(i);
    const std::vector<double> times =
        compare_minima({measure_with_bench(std::format("--n {} 'hw.py:{}'", largest, call)),
                        [call] { return run_timeit(call, largest); }},
                       program_turns);
    print_ratio(std::format("`{}` at n = 18", results.solvers.at(2 * i).info.name), "timeit's",
                times[0], times[1], {0.85, 1.15});
  }
}

// Six programs in each of five languages. Those in C are all faulty.
void print_class_row() {
  const std::vector<std::string> faults{"hanoi(n, 'A', 'B', 'C');",
                                        "hanoi(3, 'A', 'C', 'B');",
                                        "return oops;",
                                        "hanoi(-1, 'A', 'C', 'B');",
                                        "for (volatile int k = 0; k < 1;) {}",
                                        "for (;;) hanoi(n, 'A', 'C', 'B');"};
  for (std::size_t student = 0; student < faults.size(); ++student) {
    const fs::path directory = std::format("class/{}", student);
    fs::create_directories(directory);
    replace_file(directory / "faulty.c", test::create_c_program(faults[student]));
    replace_file(directory / "loop.cpp", test::cpp_loop);
    replace_file(directory / "Towers.java", test::java_recursion);
    replace_file(directory / "towers.js", test::javascript_recursion);
    fs::copy(HANOI_SOURCE "/docs/example/rec.py", directory);
  }
  const double time = time_command("bench check 4 --run class/*/* > verdicts; test $? = 1")();
  const bool all_ran = !read_file("verdicts").contains("it needs");
  print_limit("`bench check 4 --run`, 30 programs",
              all_ran ? format_duration(time) : "not run: it needs Java, Node.js and Python",
              "≤ 30 s", all_ran && time <= 30);
}

}  // namespace

void print_program_rows() {
  print_hyperfine_rows();
  print_timeit_rows();
  print_class_row();
}

}  // namespace hanoi::speed
