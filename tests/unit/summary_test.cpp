#include "analysis/statistics/summary.hpp"

#include <cmath>

#include "analysis/report/report.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/synthetic.hpp"

namespace hanoi::test {
namespace {

SolverSummary summarize_solver(const TimeModel& time, int max_size, int max_measured_size = 64) {
  RunRecords run = create_run(max_size);
  add_solver(run, "one", time, max_measured_size);
  return analyze_run(run).solvers.front();
}

double get_first_cost(const RunRecords& run) {
  return analyze_run(run).solvers[0].fit.ns_per_move.value().value;
}

}  // namespace

TEST_CASE("one nanosecond a move gives the known figures") {
  const SolverSummary solver = summarize_solver(create_linear_model(1), 30);
  REQUIRE(solver.fit.status == FitStatus::fitted);
  CHECK(solver.fit.growth_base->value == Approx(2).margin(1e-3));
  CHECK(solver.fit.sizes == std::vector{16, 17, 18, 19, 20});
  CHECK(*solver.fit.rms_error < 1e-4);
  CHECK(solver.seconds_for_64_disks->value / seconds_per_year == Approx(584.5).margin(0.05));
  CHECK(solver.max_size_in_ten_minutes == 39);
  CHECK(!solver.fit.is_lower_bound);
}

TEST_CASE("set-up does not reach the cost per move") {
  CHECK(summarize_solver(create_linear_model(1, 1000), 30).fit.ns_per_move->value ==
        Approx(1).epsilon(0.01));
}

TEST_CASE("sizes that are mostly set-up give no fit and are not called not-doubling") {
  CHECK(summarize_solver(create_linear_model(1), 5).fit.status == FitStatus::too_few_sizes);
  CHECK(summarize_solver(create_linear_model(1, 1000), 11).fit.status == FitStatus::too_few_sizes);
  CHECK(summarize_solver(create_linear_model(1), 20, 10).timings.back().status ==
        TimingStatus::skipped);
}

TEST_CASE("other growth is told from doubling and is not projected") {
  const double base = GENERATE(3.0, 1.8);
  const SolverSummary solver =
      summarize_solver([base](int n) { return 20 * std::pow(base, n); }, 25, 18);
  REQUIRE(solver.fit.status == FitStatus::not_doubling);
  CHECK(solver.fit.growth_base->value == Approx(base).epsilon(2e-3));
  CHECK((solver.fit.growth_base->lower_bound > 2 || solver.fit.growth_base->upper_bound < 2));
  CHECK(solver.timings.back().status == TimingStatus::skipped);
}

TEST_CASE("a cost per move that drifts by a few percent with n leaves 2 in the base's interval") {
  const Fit fit =
      summarize_solver([](int n) { return create_linear_model(1 - 0.008 * n)(n); }, 18).fit;
  CHECK(fit.growth_base->value < 1.99);
  CHECK(fit.growth_base->upper_bound > 2);
}

TEST_CASE("a cost per move that rises with n makes the projection a lower bound") {
  const Fit fit =
      summarize_solver([](int n) { return create_linear_model(30 * (n + 9))(n); }, 18).fit;
  CHECK(fit.status == FitStatus::fitted);
  CHECK(fit.is_lower_bound);
}

TEST_CASE("slow long solves leave C alone and widen the projection's range") {
  const SolverSummary solver =
      summarize_solver([](int n) { return create_linear_model(n > 24 ? 2 : 1)(n); }, 64, 30);
  const Timing& last = solver.timings.back();
  REQUIRE(last.status == TimingStatus::projected);
  CHECK(last.ns_per_move->value == Approx(1).epsilon(0.001));
  CHECK(last.ns_per_move->upper_bound == Approx(2).epsilon(0.001));
  CHECK(!solver.timings[30].growth_ratio);
  CHECK(*solver.timings[29].growth_ratio == Approx(2));
}

TEST_CASE("a run states its slowdown and warns only if that inflated the long solves") {
  RunRecords run = create_run(26);
  add_solver(run, "one", create_linear_model(1));
  for (Sample& sample : run.samples) sample.cpu_ns = sample.wall_ns *= sample.round > 1 ? 2 : 1;
  CHECK(list_warnings(analyze_run(run)).empty());
  CHECK(std::get<Paragraph>(create_terminal_summary(analyze_run(run)).blocks.back()).text ==
        "The machine usually took 2.00× its best time.");
  std::erase_if(run.samples,
                [](const Sample& sample) { return sample.disk_count > 24 && sample.round == 1; });
  CHECK_THAT(list_warnings(analyze_run(run)).at(0), contains("long solves read too high"));
  CHECK(get_first_cost(run) == Approx(1).epsilon(0.001));
}

TEST_CASE("time without the processor does not count") {
  RunRecords run = create_run(20);
  add_solver(run, "one", create_linear_model(1));
  for (Sample& sample : run.samples)
    sample.wall_ns *= sample.disk_count < 15 ? 1 : 1 + sample.round;
  const SolverSummary solver = analyze_run(run).solvers[0];
  CHECK(solver.timings.back().seconds->value * 1e9 == Approx(create_linear_model(1)(20)));
  CHECK(solver.fit.growth_base->value == Approx(2).margin(0.01));
}

TEST_CASE("a CPU clock that ticks 64 times a second is used only for long samples") {
  constexpr double tick_ns = 1e9 / 64;
  RunRecords run = create_run(30);
  add_solver(run, "one", create_linear_model(2));
  for (Sample& sample : run.samples) {
    const double ticks = std::floor(sample.wall_ns / tick_ns + 0.4 * (sample.round - 1));
    sample.cpu_ns = ticks > 0 ? std::optional(ticks * tick_ns) : std::nullopt;
  }
  for (const Timing& timing : analyze_run(run).solvers[0].timings) {
    CAPTURE(timing.disk_count);
    CHECK(timing.seconds->value * 1e9 ==
          Approx(create_linear_model(2)(timing.disk_count)).epsilon(0.02));
    CHECK(timing.cpu_seconds.has_value() == (timing.disk_count >= 29));
  }
}

TEST_CASE("a program's start-up is fitted apart from its cost per move") {
  RunRecords run = create_run(25);
  add_program(run, "one", create_linear_model(400, 30e6));
  CHECK(*analyze_run(run).solvers[0].fit.startup_seconds == Approx(0.03).epsilon(0.001));
  CHECK(get_first_cost(run) == Approx(400).epsilon(0.001));
}

TEST_CASE("a compiler's work while the program runs is not taken for the cost of moves") {
  RunRecords run = create_run(21);
  add_program(run, "one", [](int n) { return create_linear_model(400, n < 12 ? 30e6 : 70e6)(n); });
  CHECK(get_first_cost(run) == Approx(400).epsilon(0.01));
}

TEST_CASE("a call that warms up is fitted from the sizes beyond that") {
  RunRecords run = create_run(29);
  add_program(run, "one", [](int n) {
    return create_linear_model(n < 18 ? 40 : 0.8, n < 18 ? 2e3 : 5e6)(n);
  }).kind = SolverKind::call;
  run.verifications[0].launch_ns = 80e6;
  CHECK(get_first_cost(run) == Approx(0.8).epsilon(0.01));
}

TEST_CASE("a call that is still growing its heap has no C until it has left that behind") {
  // The milliseconds of a Java loop that allocates an object for each task, from 19 disks up.
  struct Observed {
    std::array<int, 8> times;
    double launch_ms;
    double final_ns_per_move;
  };
  const Observed observed = GENERATE(Observed{{41, 46, 78, 91, 213, 238, 389, 702}, 45, 10.5},
                                     Observed{{49, 72, 108, 248, 279, 405, 710, 1169}, 73, 16.9});
  const auto fit_up_to = [&observed](int max_size) {
    RunRecords run = create_run(max_size);
    SolverInfo& info = add_program(run, "one", [&observed](int n) {
      return n < 19 ? 2e4 : 1e6 * observed.times.at(static_cast<std::size_t>(n - 19));
    });
    info.kind = SolverKind::call;
    info.heap_grows = true;
    run.verifications[0].launch_ns = observed.launch_ms * 1e6;
    return analyze_run(run).solvers[0].fit;
  };
  for (const int max_size : {22, 23, 24}) CHECK(!fit_up_to(max_size).ns_per_move);
  CHECK(fit_up_to(26).ns_per_move.value().value ==
        Approx(observed.final_ns_per_move).epsilon(0.15));
}

TEST_CASE("a call that prints has no C while Java is still compiling the printing") {
  // Milliseconds from 14 disks up. With 22 disks it took 620 ns per move.
  static constexpr std::array times{64, 76, 104, 131, 230, 344, 659, 1328};
  const auto fit_up_to = [](int max_size) {
    RunRecords run = create_run(max_size);
    SolverInfo& info = add_program(run, "one", [](int n) {
      return n < 14 ? 2e7 : 1e6 * times.at(static_cast<std::size_t>(n - 14));
    });
    info.kind = SolverKind::call;
    info.prints = true;
    run.verifications[0].launch_ns = 70e6;
    return analyze_run(run).solvers[0].fit;
  };
  CHECK(!fit_up_to(19).ns_per_move);
  CHECK(fit_up_to(21).ns_per_move.value().value == Approx(620).epsilon(0.15));
}

TEST_CASE("a program that is mostly start-up has no C and is told why") {
  RunRecords run = create_run(12);
  add_program(run, "one", create_linear_model(400, 30e6));
  CHECK(!analyze_run(run).solvers[0].fit.ns_per_move);
  CHECK_THAT(list_warnings(analyze_run(run)).at(0), contains("leave its start-up behind"));
}

TEST_CASE("a program whose move counter overflows has no time from there up") {
  RunRecords run = create_run(33);
  add_program(run, "one", [](int n) { return create_linear_model(2, 1e6)(n % 32); });
  CHECK(analyze_run(run).solvers[0].timings.back().status == TimingStatus::skipped);
  CHECK(get_first_cost(run) == Approx(2).epsilon(0.01));
  CHECK_THAT(list_warnings(analyze_run(run)).at(0), contains("ends sooner for 32 disks"));
}

TEST_CASE("only sizes over the budget are projected") {
  RunRecords run = create_run(23);
  add_solver(run, "one", create_linear_model(1), 20);
  run.skips = {{{"one"}, 21, SkipReason::memory}, {{"one"}, 22, SkipReason::interrupted}};
  for (const Timing& timing : analyze_run(run).solvers[0].timings) {
    CHECK(timing.status ==
          (timing.disk_count <= 20 ? TimingStatus::measured : TimingStatus::skipped));
  }
}

TEST_CASE("the samples of a solver that failed are not used") {
  RunRecords run = create_run(20);
  add_solver(run, "one", create_linear_model(1));
  run.skips = {{{"one"}, 20, SkipReason::faulty}};
  CHECK(!std::ranges::contains(analyze_run(run).solvers[0].timings, TimingStatus::measured,
                               &Timing::status));
}

TEST_CASE("the baseline is the first recursive solver or that program's silent variant") {
  RunRecords run = create_run(25);
  add_solver(run, "loop", create_linear_model(4));
  CHECK(analyze_run(run).baseline_index == 0);
  add_program(run, "mine", create_linear_model(400)).family = Family::recursive;
  CHECK(analyze_run(run).baseline_index == 1);
  add_program(run, "mine-silent", create_linear_model(2)).silent_variant_of = "mine";
  CHECK(analyze_run(run).baseline_index == 2);
  CHECK(analyze_run(run).solvers[0].get_main_cost().ratio->value == Approx(2).epsilon(0.001));
}

TEST_CASE("a ratio is to the baseline at the same level and never measures formatting") {
  RunRecords run = create_run(25);
  add_solver(run, "base", create_linear_model(1)).family = Family::recursive;
  add_level(run, "base", "O0", 8);
  add_program(run, "slow", create_linear_model(16)).level = OptimizationLevel::O0;
  add_program(run, "other", create_linear_model(16)).level = OptimizationLevel::O1;
  add_program(run, "text", create_linear_model(16)).formats = true;
  const RunSummary summary = analyze_run(run);
  CHECK(summary.solvers[1].get_main_cost().ratio->value == Approx(2).epsilon(0.001));
  CHECK(!summary.solvers[2].get_main_cost().ratio);
  CHECK(!summary.solvers[3].get_main_cost().ratio);
}

TEST_CASE("memory is classified as observed and a staircase gives its mean slope") {
  RunRecords run = create_run(20);
  run.info.stack_limit = 8 << 20;
  run.info.memory_bytes = 1 << 30;
  for (const char* name : {"constant", "stairs", "list"})
    add_solver(run, name, create_linear_model(1));
  for (int n = 1; n <= 64; ++n) run.stack_sweep.push_back({{"stairs"}, n, 176 * (1 + n / 9)});
  for (int n = 1; n <= 20; ++n) {
    run.profiles.push_back({{"constant"}, n, {}, {}, 1, 24, 0});
    run.profiles.push_back({{"stairs"}, n, {}, {}, n, 176 * (1 + n / 9), 0});
    run.profiles.push_back({{"list"}, n, {}, {}, 1, {}, 100 + (60 << n)});
  }
  const RunSummary summary = analyze_run(run);
  CHECK(summary.solvers[0].memory.complexity == Complexity::constant);
  CHECK(!summary.solvers[0].memory.overflow_size);
  CHECK(summary.solvers[1].memory.complexity == Complexity::linear);
  CHECK(*summary.solvers[1].memory.stack_bytes_per_disk == Approx(176.0 / 9).epsilon(0.02));
  CHECK(summary.solvers[2].memory.complexity == Complexity::exponential);
  CHECK(summary.solvers[2].max_size_in_ten_minutes == 24);

  run.info.sizes = {5};
  CHECK(analyze_run(run).solvers[1].memory.overflow_size ==
        summary.solvers[1].memory.overflow_size);
}

TEST_CASE("an old profile of an explicit stack has recursion depth 1") {
  RunRecords run = create_run(30);
  add_solver(run, "one", create_linear_model(1)).family = Family::iterative;
  run.profiles = {{{"one"}, 30, {}, {}, 60}};
  const ProfileRecord record = analyze_run(run).solvers[0].memory.profile.back();
  CHECK(record.recursion_depth == 1);
  CHECK(record.stack_entries == 59);
}

TEST_CASE("an unfit build and an unfinished run are flagged and a clean run is not") {
  RunRecords run = create_run(12);
  add_solver(run, "one", create_linear_model(1));
  CHECK(list_warnings(analyze_run(run)).empty());
  std::string expected;
  SECTION("unoptimized") {
    run.info.is_optimized = false;
    expected = "not optimized";
  }
  SECTION("sanitizer") {
    run.info.has_sanitizer = true;
    expected = "sanitizer";
  }
  SECTION("killed") {
    run.info.is_finished = false;
    expected = "cut short";
  }
  SECTION("sleep at only the largest size") {
    for (Sample& sample : run.samples) sample.wall_ns += sample.disk_count == 12 ? 2e9 : 0;
    expected = "at least 2.00 s";
  }
  CHECK_THAT(list_warnings(analyze_run(run)).at(0), contains(expected));
}

}  // namespace hanoi::test
