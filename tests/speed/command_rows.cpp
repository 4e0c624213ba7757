// Whole commands, timed from outside, the shell that starts them included.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <format>
#include <stdexcept>

#include "analysis/records/raw_files.hpp"
#include "analysis/report/format.hpp"
#include "bench/platform/file.hpp"
#include "tests/speed/trial.hpp"

namespace hanoi::speed {
namespace {

namespace fs = std::filesystem;

double count_lines(int disks) { return static_cast<double>(move_count(disks)); }

// Of the largest process in `command`. A child starts out as large as this process.
double measure_peak_megabytes(const char* command) {
  const pid_t child = fork();
  if (child == 0) {
    execlp("sh", "sh", "-c", command, nullptr);
    _exit(EXIT_FAILURE);
  }
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) < 0 || status != 0) throw std::runtime_error(command);
#ifdef __APPLE__
  return static_cast<double>(usage.ru_maxrss) / 1e6;
#else
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
#endif
}

void print_pipe_rows() {
  const char* const solve = "bench solve 30 | cat > /dev/null";
  std::vector<double> times = compare_medians(
      {divide_time(time_command(solve), count_lines(30)),
       divide_time(time_command("classroom 20 | cat > /dev/null"), count_lines(20))},
      5);
  print_speed_up("`bench solve 30 \\| cat`, per line", "classroom program", times[0], times[1],
                 200);
  const double megabytes = measure_peak_megabytes(solve);
  print_limit("its memory", std::format("{:.1f} MB", megabytes), "≤ 32 MB", megabytes <= 32);

  times = compare_medians(
      {divide_time(time_command("bench solve 25 | bench check 25 > /dev/null"), count_lines(25)),
       divide_time(time_command("classroom 20 > /dev/null"), count_lines(20))},
      5);
  print_speed_up("`bench check 25`, per line", "classroom program printing", times[0], times[1],
                 10);
}

// Every line differs, so none can be remembered.
void print_numbered_row() {
  constexpr int disks = 21;
  time_command(
      std::format(R"(bench solve {} | awk '{{ print "Step " NR ": " $0 }}' > numbered)", disks))();
  const std::vector<double> times = compare_medians(
      {divide_time(time_command(std::format("bench check {} numbered > /dev/null", disks)),
                   count_lines(disks)),
       divide_time(time_command("classroom 20 > /dev/null"), count_lines(20))},
      5);
  fs::remove("numbered");
  print_speed_up("the same, with step numbers", "classroom program printing", times[0], times[1],
                 4);
}

void print_trace_rows() {
  const std::vector<double> times =
      compare_medians({time_command("bench trace 20 > /dev/null"),
                       time_command("bench trace 20 --table > /dev/null"),
                       time_command("classroom 20 > /dev/null")},
                      5);
  print_ratio("`bench trace 20`", "classroom program", times[0], times[2], {0, 1});
  print_ratio("`bench trace 20 --table`", "classroom program", times[1], times[2], {0, 1});
}

// Before each turn the file is gone and the disk is idle, so that neither pays for the other.
void print_file_row() {
  constexpr int disks = 24;
  time_command(std::format("bench solve {} > moves", disks))();
  const std::uintmax_t bytes = fs::file_size("moves");
  const auto add_file_removal = [](const Trial& trial) -> Trial {
    return [trial] {
      fs::remove("moves");
      sync();
      return trial();
    };
  };
  const Trial plain_writes = time_function([bytes] {
    const std::string block(std::size_t{1} << 18, 'x');
    const File file = File::create("moves");
    for (std::uintmax_t done = 0; done < bytes; done += block.size()) file.write(block);
  });
  const std::vector<double> times =
      compare_medians({add_file_removal(time_command(std::format("bench solve {} > moves", disks))),
                       add_file_removal(plain_writes)},
                      15);
  fs::remove("moves");
  print_ratio(std::format("`bench solve {} > FILE`", disks), "plain `write`", times[0], times[1],
              {0, 1.3});
}

void print_report_rows() {
  for (const char* copy : {"usual", "tenfold"}) {
    fs::copy(HANOI_SOURCE "/results/reference", copy, fs::copy_options::recursive);
  }
  std::string text = read_file("usual/samples.csv");
  for (Sample sample : read_run("usual").samples) {
    for (int extra = 1; extra < 10 && !sample.id.level; ++extra) {
      sample.round += 100'000;
      text += format_record(sample).row;
    }
  }
  replace_file("tenfold/samples.csv", text);
  const std::vector<double> times =
      compare_medians({time_command("bench report usual > /dev/null"),
                       time_command("bench report tenfold > /dev/null")},
                      3);
  print_limit("`bench report`", format_duration(times[0]), "≤ 3 s", times[0] <= 3);
  print_ratio("the same, ten times the samples", "once the samples", times[1], times[0], {0, 10});
  const double time =
      compare_medians({time_command("bench compare usual tenfold > /dev/null")}, 3)[0];
  print_limit("`bench compare` of those two", format_duration(time), "≤ 1 s", time <= 1);
}

void print_start_rows() {
  time_command("bench solve 4 > four")();
  for (const std::string command :
       {"bench solve 3", "bench trace 4 --table", "bench check 4 four", "bench list"}) {
    const double time = compare_medians({time_command(command + " > /dev/null")}, 101)[0];
    print_limit("`" + command + "`", format_duration(time), "≤ 10 ms", time <= 0.01);
  }
}

}  // namespace

void print_command_rows() {
  print_pipe_rows();
  print_numbered_row();
  print_file_row();
  print_trace_rows();
  print_report_rows();
  print_start_rows();
}

}  // namespace hanoi::speed
