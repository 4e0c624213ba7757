#include "bench/runner/suite.hpp"

#include <algorithm>

#include "bench/program/program.hpp"
#include "build_config.hpp"

namespace hanoi {
namespace {

constexpr double preparation_share = 0.25;    // of the run's budget
constexpr Seconds min_preparation_time{0.4};  // for one benchmark: enough to verify a fast solver

constexpr int max_fitted_size = 26;  // of the fastest solver, which a memory sink must hold
constexpr double silent_marker_scale = 0.65;

struct Preparation {
  BenchmarkId id;
  SolverInfo info;  // as far as it is known without running it
  std::function<std::vector<Benchmark>()> prepare;
};

bool supports_levels(const BenchmarkSuite& suite, const BenchmarkId& id) {
  const auto benchmark = std::ranges::find(suite.benchmarks, id, &Benchmark::id);
  return benchmark != suite.benchmarks.end() && benchmark->supports_levels;
}

void run_preparations(std::span<const Preparation> preparations, BenchmarkSuite& suite) {
  std::vector<Result<std::vector<Benchmark>>> results(preparations.size());
  run_in_parallel(results.size(),
                  [&](std::size_t i) { results[i] = capture_failure(preparations[i].prepare); });
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto& [id, info, prepare] = preparations[i];
    if (!results[i]) {
      const Failure& failure = results[i].error();
      if (failure.kind == FailureKind::system_error && !info.is_program()) {
        throw FailureException(failure);
      }
      suite.failures.emplace_back(id, failure);
      if (!id.level) suite.solvers.push_back(info);
      continue;
    }
    for (const Benchmark& benchmark : *results[i]) {
      // A silent variant may have failed in the main build alone.
      if (id.level && !supports_levels(suite, {benchmark.id.name})) continue;
      suite.benchmarks.push_back(benchmark);
      if (id.level) continue;
      ChartStyle& style = suite.solvers.emplace_back(benchmark.info).style = info.style;
      if (!benchmark.info.silent_variant_of.empty()) style.marker_size *= silent_marker_scale;
    }
  }
}

void select_countable_solvers(BenchmarkSuite& suite, const RunOptions& options,
                              const RunContext& context) {
  for (CountableBuild& build : suite.builds) {
    for (const std::size_t index : options.solver_indices) {
      const Solver& solver = context.solvers[index];
      const BenchmarkId id{std::string(solver.name), build.worker.level};
      if (supports_levels(suite, {id.name}) &&
          std::ranges::contains(suite.benchmarks, id, &Benchmark::id)) {
        build.solvers.push_back(&solver);
      }
    }
  }
  std::erase_if(suite.builds, [](const CountableBuild& build) { return build.solvers.empty(); });
}

}  // namespace

BenchmarkSuite prepare_suite(const RunOptions& options, const RunContext& context,
                             Seconds remaining_time, const std::stop_token& stop) {
  const auto count = static_cast<double>(options.solver_indices.size() + options.programs.size());
  const PrepareOptions prepare_options{
      options.sizes,
      std::clamp(preparation_share * remaining_time / count, min_preparation_time,
                 context.max_preparation_time),
      context.timeout_rule, stop};
  const int max_size = options.sink == SinkKind::memory ? get_max_size_in_memory() : max_disk_count;

  BenchmarkSuite suite;
  std::vector<Preparation> preparations;
  const auto add_build = [&](std::optional<OptimizationLevel> level) {
    const WorkerConfig config{get_worker_path(context.worker_name, level), level, options.sink,
                              std::min(max_size, std::max(options.sizes.back(), max_fitted_size))};
    const auto worker = std::make_shared<WorkerClient>(config, WorkerTask::warm_up);
    suite.builds.push_back({config, {}});
    for (const std::size_t index : options.solver_indices) {
      const Solver& solver = context.solvers[index];
      SolverInfo info = describe_solver(solver);
      info.style = get_chart_style(index);
      if (level && !supports_levels(suite, {info.name})) continue;
      preparations.push_back({{info.name, level}, info, [&solver, worker, &prepare_options] {
                                return std::vector{
                                    prepare_solver(solver, worker, prepare_options).value()};
                              }});
    }
  };

  add_build(std::nullopt);
  for (std::size_t style_index = 0; const ProgramSpec& program : options.programs) {
    while (std::ranges::contains(options.solver_indices, style_index)) ++style_index;
    SolverInfo info = describe_program(program);
    info.style = get_chart_style(style_index++);
    preparations.push_back(
        {{info.name}, info, [&] {
           return prepare_program(program, std::nullopt, prepare_options).value();
         }});
  }
  run_preparations(std::exchange(preparations, {}), suite);
  for (const OptimizationLevel level : all_levels) {
    if (level != parse_optimization_level(config::flags)) add_build(level);
  }

  for (const ProgramSpec& program : options.programs) {
    for (const OptimizationLevel level : options.levels) {
      const SolverInfo& info = *std::ranges::find(suite.solvers, program.name, &SolverInfo::name);
      if (!supports_levels(suite, {program.name}) || level == info.level) continue;
      preparations.push_back({{program.name, level}, info, [&, level] {
                                return prepare_program(program, level, prepare_options).value();
                              }});
    }
  }
  run_preparations(preparations, suite);

  select_countable_solvers(suite, options, context);
  for (Benchmark& benchmark : suite.benchmarks)
    benchmark.executor = context.get_executor(benchmark);
  return suite;
}

}  // namespace hanoi
