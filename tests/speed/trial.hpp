// Times things side by side, and prints rows of a Markdown table.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace hanoi::speed {

// Does something once, and returns the seconds that count.
using Trial = std::function<double()>;

Trial time_function(std::function<void()> work);
// Through the shell. Throws if it fails.
Trial time_command(const std::string& command);
// The same, in seconds for each of `count` things.
Trial divide_time(Trial trial, double count);

// Takes the trials in turns, and returns the median of each.
std::vector<double> compare_medians(const std::vector<Trial>& trials, int turns);
// The same with the least of each, for turns so long that the machine's speed changes between them.
std::vector<double> compare_minima(const std::vector<Trial>& trials, int turns);

struct Target {
  double least = 0;
  double most = 0;
};

void print_header();
// For a target on our time over the baseline's.
void print_ratio(std::string_view what, std::string_view baseline, double ours, double theirs,
                 Target target);
// For a target on the baseline's time over ours.
void print_speed_up(std::string_view what, std::string_view baseline, double ours, double theirs,
                    double least);
void print_limit(std::string_view what, const std::string& value, std::string_view limit, bool met);

// The rows. Commands run in the current directory, and find bench and classroom on the PATH.
void print_command_rows();
void print_program_rows();
void print_solver_rows();
void print_accuracy_rows();

}  // namespace hanoi::speed
