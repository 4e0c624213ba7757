#include "bench/executor/built_in.hpp"

#include "bench/executor/solver_profiler.hpp"
#include "bench/verification/solver_verifier.hpp"

namespace hanoi {
namespace {

bool stores_solution(const Solver& solver, const WorkerClient& worker) {
  return worker.get_config().sink == SinkKind::memory && solver.family != Family::printing;
}

class WorkerExecutor final : public Executor {
 public:
  WorkerExecutor(const Solver& solver, std::shared_ptr<WorkerClient> worker,
                 const SolverVerification& verification)
      : solver_(solver),
        worker_(std::move(worker)),
        verified_sizes_(move_count(verification.max_verified_size)),
        pending_setup_time_(verification.setup_time),
        has_setup_(verification.setup_time > Seconds::zero()) {}

  Result<TimingResult> measure_sample(const SampleRequest& request,
                                      const std::stop_token& stop) override {
    const auto run_task = [&](WorkerTask task, std::uint64_t count) {
      return worker_->run_task(task, solver_.name, request.disk_count, count, request.timeout,
                               stop);
    };
    // Text cannot be verified while it is timed, so each size is verified in full first.
    const std::uint64_t size_bit = std::uint64_t{1} << (request.disk_count - 1);
    if (solver_.family == Family::printing && (verified_sizes_ & size_bit) == 0) {
      const Result<WorkerReply> reply = run_task(WorkerTask::verify, all_moves);
      if (!reply) return std::unexpected(reply.error());
      verified_sizes_ |= size_bit;
    }
    pending_setup_time_ = {};
    return run_task(WorkerTask::measure_sample, request.iteration_count)
        .transform([](const WorkerReply& reply) { return reply.timing; });
  }

  [[nodiscard]] Seconds estimate_setup_time(int disk_count) const override {
    return pending_setup_time_ + (stores_solution(solver_, *worker_)
                                      ? worker_->estimate_page_fault_time(disk_count)
                                      : Seconds::zero());
  }

  void restart() override {
    if (!has_setup_) worker_->restart();
  }

 private:
  const Solver& solver_;
  std::shared_ptr<WorkerClient> worker_;
  std::uint64_t verified_sizes_;  // bit n - 1 stands for n disks
  Seconds pending_setup_time_;
  bool has_setup_;
};

Benchmark create_benchmark(const Solver& solver, std::shared_ptr<WorkerClient> worker,
                           const PrepareOptions& options) {
  const WorkerConfig config = worker->get_config();
  const BenchmarkId id{std::string(solver.name), config.level};
  SolverProfiler profiler(solver, config, options);
  const SolverVerification verification = profiler.verify_solver();
  std::vector<ProfileRecord> profile;
  if (!id.level) profile = profiler.profile_solver(verification.max_verified_size);

  const bool has_setup = verification.setup_time > Seconds::zero();
  const bool is_stored = stores_solution(solver, *worker);
  for (ProfileRecord& record : profile) {
    if (is_stored && record.disk_count > config.max_size) record.heap_bytes.reset();
    if (is_stored && record.heap_bytes) *record.heap_bytes += get_solution_bytes(record.disk_count);
  }
  // A restart of the shared worker would repeat the set-up.
  if (has_setup && !is_stored) worker = std::make_shared<WorkerClient>(config, WorkerTask::warm_up);
  return {.id = id,
          .info = describe_solver(solver),
          .verification = {id, verification.max_verified_size},
          .profile = profile,
          .stack_sweep = id.level ? std::vector<StackRecord>{} : profiler.sweep_stack(profile),
          .max_size = is_stored ? config.max_size : max_disk_count,
          .supports_levels = verification.is_fast && !has_setup,
          .executor = std::make_shared<WorkerExecutor>(solver, std::move(worker), verification)};
}

}  // namespace

SolverInfo describe_solver(const Solver& solver) {
  return {.name = std::string(solver.name),
          .description = std::string(solver.description),
          .family = solver.family,
          .prints = solver.family == Family::printing};
}

Result<Benchmark> prepare_solver(const Solver& solver, std::shared_ptr<WorkerClient> shared_worker,
                                 const PrepareOptions& options) {
  return capture_failure([&] { return create_benchmark(solver, shared_worker, options); });
}

}  // namespace hanoi
