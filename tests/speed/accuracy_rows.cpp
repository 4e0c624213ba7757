// How far interference moves the figures of a run.
#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/records/raw_files.hpp"
#include "analysis/statistics/summary.hpp"
#include "bench/platform/process.hpp"
#include "tests/speed/trial.hpp"

namespace hanoi::speed {
namespace {

RunSummary run_default_solvers() {
  time_command("rm -rf run; bench --n 1..24 --budget 15s --out run > /dev/null 2>&1")();
  return analyze_run(read_run("run"));
}

void print_difference(const std::string& title, const RunSummary& quiet, const RunSummary& noisy,
                      std::optional<Estimate> Cost::* member) {
  double worst = 0;
  for (std::size_t i = 0; i < quiet.solvers.size(); ++i) {
    const std::optional<Estimate>& expected = quiet.solvers[i].get_main_cost().*member;
    const std::optional<Estimate>& actual = noisy.solvers[i].get_main_cost().*member;
    worst = std::max(worst,
                     expected && actual ? std::abs(actual->value / expected->value - 1) : HUGE_VAL);
  }
  print_limit(title, std::format("{:.1f}%", 100 * worst), "≤ 10%", worst <= 0.1);
}

}  // namespace

void print_accuracy_rows() {
  const RunSummary quiet = run_default_solvers();
  for (const char* seed : {"1", "2", "3"}) {
    const Process interference({{"interference", seed}}, {.input = "\n", .keeps_input_open = true});
    const RunSummary noisy = run_default_solvers();
    print_difference(std::format("worst change of C under interference, seed {}", seed), quiet,
                     noisy, &Cost::ns_per_move);
    print_difference("worst change of a ratio", quiet, noisy, &Cost::ratio);
  }
}

}  // namespace hanoi::speed
