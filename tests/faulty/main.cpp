// bench-faulty: bench with a longer solver table, and with injected dependencies.
//
//   TIMEOUT_SECONDS   replaces the base timeout
//   REAL_TIMING       lists the solvers that are really timed. All others have a fake executor
#include <cmath>
#include <cstdlib>

#include "bench/cli/application.hpp"

namespace hanoi {
namespace {

// Returns at once with the time of a solver that takes 1 ns per move.
class InstantExecutor final : public Executor {
 public:
  explicit InstantExecutor(Seconds startup_time) : startup_time_(startup_time) {}

  Result<TimingResult> measure_sample(const SampleRequest& request,
                                      const std::stop_token& /*stop*/) override {
    const Nanoseconds time = startup_time_ + Nanoseconds(10 + std::exp2(request.disk_count));
    return TimingResult{time, time};
  }

 private:
  Seconds startup_time_;
};

std::shared_ptr<Executor> select_executor(const Benchmark& benchmark) {
  const char* const names = std::getenv("REAL_TIMING");
  const bool is_real =
      names != nullptr && std::format(",{},", names).contains(',' + benchmark.id.name + ',');
  return is_real ? benchmark.executor : std::make_shared<InstantExecutor>(benchmark.startup_time);
}

}  // namespace
}  // namespace hanoi

int main(int argc, char** argv) {
  hanoi::RunContext context{
      hanoi::solver_table(), HANOI_WORKER, {}, hanoi::Seconds(1), hanoi::select_executor};
  if (const char* const seconds = std::getenv("TIMEOUT_SECONDS")) {
    context.timeout_rule.base = hanoi::Seconds(std::stod(seconds));
  }
  return hanoi::run_application({argv, argv + argc}, context);
}
