#include "tests/support/synthetic.hpp"

#include <cmath>

#include "bench/export/record_writer.hpp"

namespace hanoi::test {

TimeModel create_linear_model(double ns, double setup_ns) {
  return [=](int n) { return setup_ns + ns * (std::exp2(n) - 1); };
}

RunRecords create_run(int largest) {
  RunRecords run;
  run.info.version = "test";
  run.info.sink = SinkKind::buffer;
  run.info.flags = "-O3";
  for (int n = 1; n <= largest; ++n) run.info.sizes.push_back(n);
  return run;
}

SolverInfo& add_solver(RunRecords& run, const std::string& name, const TimeModel& time,
                       int measured) {
  for (const int n : run.info.sizes) {
    if (n > measured) {
      run.skips.push_back({{name}, n, SkipReason::budget});
      continue;
    }
    for (int round = 1; round <= 3; ++round) {
      run.samples.push_back({{name}, n, round, 1, time(n), time(n)});
    }
  }
  SolverInfo& info = run.info.solvers.emplace_back();
  info.name = name;
  info.style = get_chart_style(run.info.solvers.size() - 1);
  return info;
}

SolverInfo& add_program(RunRecords& run, const std::string& name, const TimeModel& time) {
  run.verifications.push_back({{name}, 12, false, std::nullopt, ""});
  SolverInfo& info = add_solver(run, name, time);
  info.kind = SolverKind::program;
  info.language = Language::c;
  info.build = "cc " + name + ".c";
  return info;
}

void add_level(RunRecords& run, const std::string& name, const std::string& level,
               double ns_a_move) {
  const double ns = create_linear_model(ns_a_move)(16);
  for (int round = 1; round <= 3; ++round)
    run.samples.push_back({{name, parse_enum<OptimizationLevel>(level)}, 16, round, 1, ns, ns});
}

void write_run(const std::filesystem::path& directory, const RunRecords& run) {
  std::filesystem::create_directories(directory);
  RecordWriter writer(directory);
  writer.write_info(run.info);
  const auto write_records = [&writer](const auto& all) {
    for (const auto& record : all) writer.write_record(record);
  };
  write_records(run.samples);
  write_records(run.skips);
  write_records(run.profiles);
  write_records(run.failures);
  write_records(run.verifications);
  write_records(run.counters);
}

}  // namespace hanoi::test
