// The solvers, timed as bench times them, in seconds a move.
#include <benchmark/benchmark.h>
#include <algorithm>
#include <cstring>
#include <format>

#include "analysis/records/raw_files.hpp"
#include "analysis/statistics/summary.hpp"
#include "bench/cli/values.hpp"
#include "bench/executor/worker_client.hpp"
#include "bench/worker/sampler.hpp"
#include "tests/speed/trial.hpp"

namespace hanoi {

Solver bare_yield() { return {"bare", CODE(bare_coroutine), Family::generator, ""}; }

namespace speed {
namespace {

constexpr int solver_turns = 9;

const Solver& get_solver(std::string_view name) {
  return solver_table()[parse_choice(name, list_solver_names(solver_table()))];
}

double count_moves(int disks) { return static_cast<double>(move_count(disks)); }

Trial time_sample(Sampler& sampler, const Solver& solver, int disks) {
  return divide_time(
      [&sampler, solver, disks] {
        return Seconds(sampler.measure_sample(solver, disks, 1).wall_time).count();
      },
      count_moves(disks));
}

// An odd number, for which the textbook's formula ends on the right peg.
constexpr int technique_disks = 25;

Trial time_sample(WorkerClient& worker, const char* name, int disks = technique_disks) {
  return divide_time(
      [&worker, name, disks] {
        return Seconds(worker.run_task(WorkerTask::measure_sample, name, disks, 1, Seconds(60), {})
                           .value()
                           .timing.wall_time)
            .count();
      },
      count_moves(disks));
}

void print_technique_rows() {
  WorkerClient worker({get_worker_path("speed-worker")}, WorkerTask::warm_up);
  std::vector<double> times =
      compare_medians({time_sample(worker, "recursive-buffer"),
                       time_sample(worker, "explicit-stack"), time_sample(worker, "formula")},
                      solver_turns);
  print_ratio("`recursive-buffer`, per move", "bit formula", times[0], times[2], {0, 0.75});
  print_ratio("`explicit-stack`, per move", "bit formula", times[1], times[2], {0, 0.75});
  for (const std::string level : {"O3", "O2", "O1"}) {
    WorkerClient other(
        {get_worker_path("speed-worker",
                         level == "O3" ? std::nullopt : parse_enum<OptimizationLevel>(level))},
        WorkerTask::warm_up);
    times =
        compare_medians({time_sample(other, "gray-code"), time_sample(other, "recursive-unrolled"),
                         time_sample(other, "formula")},
                        solver_turns);
    print_ratio("`gray-code` at -" + level, "bit formula", times[0], times[2], {0, 0.3});
    print_ratio("`recursive-unrolled` at -" + level, "bit formula", times[1], times[2], {0, 0.3});
  }

  times = compare_medians(
      {time_sample(worker, "recursive-print", 20),
       divide_time(time_command("classroom 20 > /dev/null"), static_cast<double>(move_count(20)))},
      solver_turns);
  print_ratio("`recursive-print`, per move", "classroom program", times[0], times[1], {0.85, 1.15});
}

// The bare yield makes no solution, so for both the moves go unchecked.
void print_coroutine_row() {
  constexpr int disks = 22;
  struct Discard final : MoveSink {
    void consume(std::span<const Move> /*moves*/) override {}
  } discard;
  const auto buffer = std::make_unique<MoveBuffer>();
  buffer->context = {.sink = &discard};
  const auto create_trial = [&buffer](const Solver& solver) {
    return divide_time(time_function([&buffer, solver] { solve(solver, {disks}, *buffer); }),
                       count_moves(disks));
  };
  const std::vector<double> times = compare_medians(
      {create_trial(get_solver("coroutine")), create_trial(bare_yield())}, solver_turns);
  print_ratio("`coroutine`, per move", "bare yield", times[0], times[1], {0, 1.25});
}

void print_block_copy_row(SinkKind kind) {
  constexpr int disks = 30;
  Sampler sampler(kind, disks);
  const std::span<std::byte> memory =
      kind == SinkKind::memory ? sampler.get_sink().get_solution()
                               : std::as_writable_bytes(std::span(sampler.get_buffer().moves));
  const Trial fill = time_function([memory] {
    for (std::uint64_t done = 0; done < get_solution_bytes(disks); done += memory.size()) {
      std::memset(memory.data(), 1, memory.size());
      benchmark::ClobberMemory();
    }
  });
  const std::vector<double> times =
      compare_medians({time_sample(sampler, get_solver("block-copy"), disks),
                       divide_time(fill, count_moves(disks))},
                      solver_turns);
  print_ratio(std::format("`block-copy`, sink `{}`, per move", to_string(kind)), "`memset`",
              times[0], times[1], {0, 1.3});
}

struct SilentReporter final : benchmark::BenchmarkReporter {
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

void print_whole_run_row() {
  constexpr int largest = 20;
  const double ours = time_command("bench --n 1..20 --out twenty > /dev/null 2>&1")();

  Sampler sampler(SinkKind::buffer, 0);
  benchmark::ClearRegisteredBenchmarks();
  for (const Solver& solver : solver_table()) {
    for (int disks = 1; disks <= largest && solver.set == SolverSet::standard; ++disks) {
      benchmark::RegisterBenchmark("stock", [&sampler, &solver, disks](benchmark::State& state) {
        sampler.prepare_sink(solver, disks);
        for ([[maybe_unused]] const auto iteration : state) sampler.solve_once(solver, {disks});
      });
    }
  }
  SilentReporter reporter;
  const double stock =
      time_function([&reporter] { benchmark::RunSpecifiedBenchmarks(&reporter); })();
  print_speed_up("`bench --n 1..20`", "Google Benchmark's defaults", ours, stock, 8);
}

}  // namespace

void print_solver_rows() {
  print_technique_rows();
  print_coroutine_row();
  print_block_copy_row(SinkKind::buffer);
  print_block_copy_row(SinkKind::memory);
  print_whole_run_row();
}

}  // namespace speed
}  // namespace hanoi
