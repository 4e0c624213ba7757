#include "tests/speed/trial.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <format>
#include <print>
#include <stdexcept>

#include "analysis/report/format.hpp"
#include "bench/platform/file.hpp"

namespace hanoi::speed {
namespace {

void print_row(std::string_view what, std::string_view ours, std::string_view baseline,
               std::string_view ratio, std::string_view target, bool met) {
  std::println("| {} | {} | {} | {} | {} | {} |", what, ours, baseline, ratio, target,
               met ? "yes" : "**no**");
  std::fflush(stdout);
}

using Times = std::vector<double>;

Times run_in_turns(const std::vector<Trial>& trials, int turns, double (*summary)(const Times&)) {
  std::vector<Times> times(trials.size());
  for (int turn = 0; turn < turns; ++turn) {
    for (std::size_t i = 0; i < trials.size(); ++i) times[i].push_back(trials[i]());
  }
  Times summaries(times.size());
  std::ranges::transform(times, summaries.begin(), summary);
  return summaries;
}

}  // namespace

Trial time_function(std::function<void()> work) {
  return [work = std::move(work)] {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
}

Trial time_command(const std::string& command) {
  return time_function([command] {
    if (std::system(command.c_str()) != 0) throw std::runtime_error("failed: " + command);
  });
}

Trial divide_time(Trial trial, double count) {
  return [trial = std::move(trial), count] { return trial() / count; };
}

std::vector<double> compare_medians(const std::vector<Trial>& trials, int turns) {
  return run_in_turns(trials, turns, [](const Times& times) { return compute_median(times); });
}

std::vector<double> compare_minima(const std::vector<Trial>& trials, int turns) {
  return run_in_turns(trials, turns, [](const Times& times) { return std::ranges::min(times); });
}

void print_header() {
  std::print("| what | ours | baseline | ratio | target | met |\n|---|--:|---|--:|---|---|\n");
}

void print_ratio(std::string_view what, std::string_view baseline, double ours, double theirs,
                 Target target) {
  const double ratio = ours / theirs;
  print_row(what, format_duration(ours), std::format("{}, {}", baseline, format_duration(theirs)),
            std::format("{:.2f}×", ratio),
            target.least > 0 ? std::format("{}× to {}×", target.least, target.most)
                             : std::format("≤ {}×", target.most),
            ratio >= target.least && ratio <= target.most);
}

void print_speed_up(std::string_view what, std::string_view baseline, double ours, double theirs,
                    double least) {
  print_row(what, format_duration(ours), std::format("{}, {}", baseline, format_duration(theirs)),
            format_number(theirs / ours) + "× faster", std::format("≥ {}×", least),
            theirs / ours >= least);
}

void print_limit(std::string_view what, const std::string& value, std::string_view limit,
                 bool met) {
  print_row(what, value, "", "", limit, met);
}

}  // namespace hanoi::speed
