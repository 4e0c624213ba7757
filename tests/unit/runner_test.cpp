// The runner on a simulated machine, whose clock advances only by what the samples would take.
#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include "analysis/statistics/summary.hpp"
#include "bench/cli/values.hpp"
#include "bench/runner/benchmark_runner.hpp"
#include "tests/support/catch.hpp"

namespace hanoi::test {
namespace {

class Simulation final : public RunnerHost {
 public:
  // Solver i is called "i".
  explicit Simulation(const std::vector<double>& ns_per_move, std::uint32_t seed = 7)
      : random_(seed) {
    for (const double cost : ns_per_move) {
      const BenchmarkId id{std::to_string(benchmarks.size())};
      benchmarks.push_back(
          {.id = id,
           .info = {id.name},
           .verification = {id},
           .executor = std::make_shared<SimulatedExecutor>(*this, benchmarks.size(), cost)});
    }
  }

  RunSummary run_benchmarks(const std::string& sizes, double budget_seconds) {
    records.info.sizes = parse_sizes(sizes);
    BenchmarkRunner runner(
        benchmarks,
        {records.info.sizes, Seconds(budget_seconds), static_cast<std::uint32_t>(random_())},
        *this);
    const Result<void> status = capture_failure([&] {
      planned_time = runner.calibrate_benchmarks();
      runner.run_rounds();
    });
    missing_time = runner.record_skips(status ? SkipReason::budget : SkipReason::interrupted);
    for (const Benchmark& benchmark : benchmarks) {
      if (benchmark.id.level) continue;
      records.info.solvers.push_back(benchmark.info);
      records.verifications.push_back(benchmark.verification);
    }
    return analyze_run(records);
  }

  void use_calls(Seconds launch_time) {
    for (Benchmark& benchmark : benchmarks) {
      benchmark.info.kind = SolverKind::call;
      benchmark.overhead_time = launch_time;
      benchmark.verification.launch_ns = Nanoseconds(launch_time).count();
    }
  }

  // Slow periods of 0.2 to 1.2 s alternate with fast ones of 20 to 180 ms.
  void use_two_speeds() {
    get_slowdown = [this, is_slow = false, period_end = Seconds()] mutable {
      while (clock >= period_end) {
        is_slow = !is_slow;
        period_end += Seconds(is_slow ? draw_uniform(0.2, 1.2) : draw_uniform(0.02, 0.18));
      }
      return (is_slow ? 2.2 : 1) * draw_uniform(1, 1.04);
    };
  }

  std::vector<Benchmark> benchmarks;
  std::function<void(std::size_t solver, int size)> before_sample = [](std::size_t, int) {};
  std::function<double()> get_slowdown = [] { return 1.0; };
  double growth_base = 2;
  double wall_factor = 1;  // on a busy machine, or for a solver that sleeps
  std::uint64_t pause_count = 0;
  RunRecords records;
  Seconds clock{};
  Seconds planned_time{};
  Seconds missing_time{};

 private:
  struct SimulatedExecutor final : Executor {
    SimulatedExecutor(Simulation& owner, std::size_t solver_index, double cost)
        : simulation(owner), index(solver_index), ns_per_move(cost) {}

    Result<TimingResult> measure_sample(const SampleRequest& request,
                                        const std::stop_token& /*stop*/) override {
      return capture_failure([&] {
        simulation.before_sample(index, request.disk_count);
        const Benchmark& benchmark = simulation.benchmarks[index];
        const Nanoseconds time =
            simulation.get_slowdown() *
            (benchmark.startup_time +
             Nanoseconds(20 +
                         ns_per_move * (std::pow(simulation.growth_base, request.disk_count) - 1)));
        simulation.clock += simulation.wall_factor * time *
                                (request.iteration_count + (request.iteration_count > 1 ? 1 : 0)) +
                            Seconds(1e-4) + benchmark.overhead_time;
        return TimingResult{simulation.wall_factor * time, time};
      });
    }

    Simulation& simulation;
    std::size_t index;
    double ns_per_move;
  };

  double draw_uniform(double min, double max) {
    return std::uniform_real_distribution(min, max)(random_);
  }

 public:
  Seconds get_elapsed_time() override { return clock; }
  std::uint64_t count_pauses() override { return pause_count; }
  void report_progress(Seconds /*remaining_work*/) override {}
  void record_failure(const BenchmarkId& id, const Failure& failure) override {
    records.failures.push_back({id, failure.disk_count, failure.detail});
  }
  void write_record(const Record& record) override {
    if (const auto* sample = std::get_if<Sample>(&record)) records.samples.push_back(*sample);
    if (const auto* skip = std::get_if<SkipRecord>(&record)) records.skips.push_back(*skip);
    if (const auto* limit = std::get_if<LimitRecord>(&record)) records.limits.push_back(*limit);
  }

  std::mt19937 random_;
};

const std::vector<double> default_costs{720, 0.85, 1, 0.5, 14, 5};

// Requires that no requested size below the returned one is unmeasured.
int get_max_measured_size(const SolverSummary& solver) {
  const auto is_measured = [](const Timing& timing) {
    return timing.status == TimingStatus::measured;
  };
  REQUIRE(std::ranges::is_partitioned(solver.timings, is_measured));
  const auto end = std::ranges::partition_point(solver.timings, is_measured);
  return end == solver.timings.begin() ? 0 : end[-1].disk_count;
}

}  // namespace

TEST_CASE("a minute measures the fast solvers through 30 and the others through 28") {
  Simulation simulation(default_costs);
  const RunSummary run = simulation.run_benchmarks("1..30", 56);
  CHECK(simulation.clock <= Seconds(56));
  for (const std::size_t solver : {1U, 2U, 3U})
    CHECK(get_max_measured_size(run.solvers[solver]) == 30);
  for (const std::size_t solver : {4U, 5U}) CHECK(get_max_measured_size(run.solvers[solver]) >= 28);
  CHECK(run.solvers[0].timings.back().status == TimingStatus::projected);
  CHECK(run.solvers[1].timings.front().sample_count == 30);
  CHECK(simulation.records.samples.size() < 16'000);
}

TEST_CASE("a host with two speeds gives the fast one and intervals that hold it") {
  int covered_count = 0;
  for (std::uint32_t seed = 1; seed <= 10; ++seed) {
    Simulation simulation(default_costs, seed);
    simulation.use_two_speeds();
    const RunSummary run = simulation.run_benchmarks("1..24", 12);
    CHECK(*run.slowdown == Approx(2.2).epsilon(0.05));
    for (std::size_t solver = 0; solver < default_costs.size(); ++solver) {
      const Fit& fit = run.solvers[solver].fit;
      const double expected = default_costs[solver];
      CHECK(fit.ns_per_move->value == Approx(expected).epsilon(0.05));
      covered_count +=
          fit.ns_per_move->lower_bound <= expected && expected <= fit.ns_per_move->upper_bound &&
                  fit.growth_base->lower_bound <= 2 && 2 <= fit.growth_base->upper_bound
              ? 1
              : 0;
    }
  }
  CHECK(covered_count >= 57);
}

TEST_CASE("any run keeps its budget and leaves no holes") {
  std::mt19937 random(8);
  std::uniform_real_distribution<double> uniform;
  for (std::uint32_t trial = 0; trial < 12; ++trial) {
    std::vector<double> costs(random() % 3 + 1);
    for (double& cost : costs) cost = std::pow(10.0, 5 * uniform(random) - 2);
    const double budget = 3 * std::pow(100.0, uniform(random));
    Simulation simulation(costs, trial);
    if (trial % 2 == 0) simulation.use_calls(Seconds(0.05));
    const RunSummary run =
        simulation.run_benchmarks(std::to_string(random() % 20 + 1) + "..64", budget);
    CAPTURE(trial);
    CHECK(simulation.clock <= Seconds(budget));
    for (const SolverSummary& solver : run.solvers) CHECK(get_max_measured_size(solver) < 64);
  }
}

TEST_CASE("a long solve is measured once before any is measured twice") {
  Simulation simulation({1, 3});
  simulation.run_benchmarks("1..30", 100);
  std::vector<int> rounds;
  for (const Sample& sample : simulation.records.samples) {
    if (sample.wall_ns > 2e7) rounds.push_back(std::min(sample.round, 2));
  }
  CHECK(std::ranges::is_sorted(rounds));
  CHECK(rounds.back() == 2);
  CHECK(simulation.clock.count() == Approx(simulation.planned_time.count()).epsilon(0.1));
}

TEST_CASE("the samples of the fit are spread over the whole run") {
  Simulation simulation({1});
  std::vector<double> times;
  simulation.before_sample = [&](std::size_t, int size) {
    if (size == 18) times.push_back(simulation.clock.count());
  };
  simulation.run_benchmarks("1..30", 56);
  CHECK(compute_median(times) / simulation.clock.count() == Approx(0.5).margin(0.2));
}

TEST_CASE("one large size alone is predicted from smaller ones and never begun") {
  Simulation simulation({1});
  CHECK(simulation.run_benchmarks("40", 56).solvers[0].timings[0].status ==
        TimingStatus::projected);
  CHECK(simulation.clock < Seconds(4));
  CHECK(simulation.missing_time.count() == Approx(1100).epsilon(0.01));
}

TEST_CASE("the budget holds when the machine slows down or a solver triples") {
  Simulation simulation(default_costs);
  SECTION("slows down") {
    simulation.get_slowdown = [&simulation] { return simulation.clock > Seconds(12) ? 1.3 : 1; };
  }
  SECTION("is busy") { simulation.wall_factor = 4; }
  SECTION("triples") { simulation.growth_base = 3; }
  simulation.run_benchmarks("1..30", 30);
  CHECK(simulation.clock <= Seconds(30) * 1.02);
}

TEST_CASE("a budget that is already spent takes no sample") {
  Simulation simulation({1});
  CHECK(get_max_measured_size(simulation.run_benchmarks("1..30", -2).solvers[0]) == 0);
  CHECK(simulation.records.skips.size() == 30);
}

TEST_CASE("a program that sleeps gets times for its small sizes") {
  Simulation simulation({1e4});
  simulation.use_calls(Seconds(0.002));
  simulation.wall_factor = 1000;
  CHECK(get_max_measured_size(simulation.run_benchmarks("1..30", 20).solvers[0]) >= 8);
  CHECK(simulation.clock <= Seconds(20));
}

TEST_CASE("calls that are slow to launch get C and every small size in a short budget") {
  Simulation simulation({600, 600, 1.5, 12});
  simulation.use_calls(Seconds(0.06));
  const RunSummary run = simulation.run_benchmarks("1..30", 15);
  CHECK(simulation.clock <= Seconds(15));
  for (const SolverSummary& solver : run.solvers) {
    CHECK(solver.get_main_cost().ratio.has_value());
    CHECK(get_max_measured_size(solver) >= 18);
  }
}

TEST_CASE("calibration continues until a fixed cost above the start-up time is left behind") {
  Simulation simulation({60});
  simulation.use_calls(Seconds(0.06));
  simulation.before_sample = [&simulation](std::size_t, int size) {
    simulation.benchmarks[0].startup_time = Seconds(size < 10 ? 0.009 : 0.06);
  };
  const Fit fit = simulation.run_benchmarks("1..5", 56).solvers[0].fit;
  REQUIRE(fit.status == FitStatus::fitted);
  CHECK(fit.ns_per_move->value == Approx(60).epsilon(0.01));
}

TEST_CASE("a program is timed at the size that shows its start-up and at those beyond it") {
  Simulation simulation({400});
  simulation.benchmarks[0].info.kind = SolverKind::program;
  simulation.benchmarks[0].startup_time = Seconds(0.03);
  CHECK(simulation.run_benchmarks("40", 56).solvers[0].fit.ns_per_move->value ==
        Approx(400).epsilon(0.01));
}

TEST_CASE("a very fast solver and another level are fitted whatever sizes are requested") {
  Simulation simulation({0.02, 4});
  simulation.benchmarks[1].id = {"0", OptimizationLevel::O0};
  const SolverSummary solver = simulation.run_benchmarks("1..5", 56).solvers[0];
  CHECK(solver.fit.sizes.back() == 25);
  CHECK(solver.find_cost(OptimizationLevel::O0)->ns_per_move->value == Approx(4).epsilon(0.01));
}

TEST_CASE("a sample that a pause fell into is measured again") {
  Simulation simulation({1});
  int call_count = 0;
  simulation.before_sample = [&](std::size_t, int) {
    simulation.pause_count += ++call_count == 9 ? 1 : 0;
  };
  simulation.run_benchmarks("1..10", 5);
  CHECK(std::ssize(simulation.records.samples) == call_count - 2);  // less the warm-up too
}

TEST_CASE("each skipped size has its reason") {
  Simulation simulation({1});
  simulation.benchmarks[0].max_size = 45;
  simulation.before_sample = [](std::size_t, int size) {
    if (size == 25) throw FailureException({FailureKind::cancelled});
  };
  const std::vector<Timing> timings = simulation.run_benchmarks("25,40,50", 10).solvers[0].timings;
  CHECK(timings[0].skip_reason == SkipReason::interrupted);
  CHECK(timings[1].skip_reason == SkipReason::budget);
  CHECK(timings[2].skip_reason == SkipReason::memory);
}

TEST_CASE("a failure costs one solver and a limit only its larger sizes") {
  const std::array kinds{FailureKind::crashed, FailureKind::memory_limit, FailureKind::file_limit,
                         FailureKind::killed, FailureKind::exit_status};
  Simulation simulation({1, 1, 1, 1, 1, 1});
  simulation.benchmarks[4].info.kind = SolverKind::program;
  simulation.before_sample = [&kinds](std::size_t solver, int size) {
    if (size >= 25 && solver < kinds.size()) throw_failure(kinds.at(solver), "cause {}", solver);
  };
  const RunSummary run = simulation.run_benchmarks("20..26", 30);
  REQUIRE(run.records.failures.size() == 1);
  CHECK(format_record(run.records.failures[0]).row == "0,25,cause 0\n");
  std::string skips;
  for (const SkipRecord& skip : run.records.skips)
    skips += skip.disk_count == 26 ? format_record(skip).row : "";
  CHECK(skips == "1,26,memory\n2,26,file-limit\n3,26,killed\n4,26,failed\n");
  CHECK(run.records.limits.size() == 4);
  CHECK(get_max_measured_size(run.solvers[4]) == 24);
  CHECK(get_max_measured_size(run.solvers[5]) == 26);
}

TEST_CASE("a long solve is repeated only as an outlier and after every first sample") {
  const std::vector<BenchmarkInstance> instances{{0, 27, false, 1, Seconds(2), {}, false},
                                                 {0, 28, false, 1, Seconds(4), {}, true},
                                                 {0, 29, false, 0, Seconds(8), {}, false}};
  CHECK(create_plan(instances, Seconds(30), Seconds(30)).sample_counts == std::vector{0, 2, 1});
  CHECK(create_plan(instances, Seconds(9), Seconds(30)).sample_counts == std::vector{0, 0, 1});
}

TEST_CASE("set-up that instances share is paid for once") {
  const std::vector<BenchmarkInstance> instances{{0, 30, false, 0, Seconds(3), Seconds(5)},
                                                 {1, 30, false, 0, Seconds(3), Seconds(5)}};
  CHECK(create_plan(instances, Seconds(11), Seconds(11)).sample_counts == std::vector{1, 1});
  CHECK(create_plan(instances, Seconds(10), Seconds(10)).sample_counts == std::vector{1, 0});
  CHECK(create_plan(instances, Seconds(7), Seconds(7)).sample_counts == std::vector{0, 0});
}

}  // namespace hanoi::test
