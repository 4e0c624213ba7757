#include "bench/executor/worker_client.hpp"

#include <algorithm>

#include "bench/platform/machine.hpp"
#include "bench/platform/memory.hpp"
#include "bench/platform/signals.hpp"

namespace hanoi {
namespace {

constexpr std::uint64_t min_stack_bytes = 256 << 10;  // Google Benchmark overflows a smaller stack
constexpr Seconds expected_start_time{1.5};   // it spins for 1 s where it finds no CPU frequency
constexpr Seconds process_start_cost{0.003};  // fork, exec and dynamic linking
constexpr Seconds page_fault_time_per_byte{1e-9};  // an overestimate, even in a virtual machine
constexpr double min_lifetime_ratio = 100;  // so that restarts of four workers take 4% of a run

Seconds get_page_fault_time(int disk_count) {
  return static_cast<double>(get_solution_bytes(disk_count)) * page_fault_time_per_byte;
}

Failure get_worker_failure(const ProcessResult& result) {
  if (!result.has_exited()) return *result.failure;
  if (result.exit.status == stack_overflow_status) {
    return {FailureKind::crashed,
            "the stack overflows. Look for a recursion that never reaches a base case"};
  }
  if (!result.error_output.empty()) return get_failure_with_output(result);
  return {FailureKind::exit_status,
          std::format("it ends the program, with status {}", result.exit.status)};
}

}  // namespace

std::filesystem::path get_worker_path(std::string_view name,
                                      std::optional<OptimizationLevel> level) {
  return get_executable_path().parent_path().parent_path() / "libexec" / "hanoi-bench" /
         std::format("{}{}{}", name, level ? "-" : "", to_string(level));
}

Environment get_clean_environment() {
  Environment environment = get_environment();
  std::erase_if(environment, [](const auto& variable) {
    return variable.first != "PATH" && !variable.first.ends_with("LIBRARY_PATH");
  });
  return environment;
}

int get_max_size_in_memory() {
  constexpr std::uint64_t worker_bytes = std::uint64_t{32} << 20;  // besides the solution
  constexpr double usable_share = 0.75;  // which leaves the rest of the machine responsive
  const double usable_bytes = usable_share * static_cast<double>(get_available_memory());
  for (int disk_count = 0;; ++disk_count) {
    const std::uint64_t bytes = get_solution_bytes(disk_count + 1) + worker_bytes;
    if (static_cast<double>(bytes) > usable_bytes || !can_map(bytes)) return disk_count;
  }
}

Result<WorkerReply> WorkerClient::run_task(WorkerTask task, std::string_view solver_name,
                                           int disk_count, std::uint64_t count, Seconds timeout,
                                           const std::stop_token& stop) {
  if (stop.stop_requested()) return std::unexpected(Failure{FailureKind::cancelled});
  WorkerRequest request{task, {}, disk_count, count};
  solver_name.copy(request.solver_name.data(), max_name_length);
  Result<WorkerReply> reply = capture_failure([&] {
    wait_until_ready(stop);
    process_->send_request(request);
    return receive_reply(timeout, stop).value();
  });
  if (!reply) {
    process_.reset();
    reply.error().disk_count = disk_count;
  } else if (task == WorkerTask::measure_sample) {
    touched_size_ = std::max(touched_size_, disk_count);
  }
  return reply;
}

void WorkerClient::restart() {
  const Seconds cost =
      start_cost_ +
      (config_.sink == SinkKind::memory ? get_page_fault_time(touched_size_) : Seconds::zero());
  if (!process_ || (ready_time_ && get_active_time() - *ready_time_ > min_lifetime_ratio * cost)) {
    // If this fails, the next task starts it again and reports the failure.
    std::ignore = capture_failure([this] { start_process(); });
  }
}

Seconds WorkerClient::estimate_page_fault_time(int disk_count) const {
  return std::max(get_page_fault_time(disk_count) - get_page_fault_time(touched_size_), {});
}

void WorkerClient::start_process() {
  process_.reset();
  ready_time_.reset();
  touched_size_ = 0;
  if (const std::uint64_t stack_bytes = get_child_stack_limit(); stack_bytes < min_stack_bytes) {
    throw_failure(FailureKind::system_error, "`ulimit -s` is {}, and it needs {}",
                  stack_bytes >> 10, min_stack_bytes >> 10);
  }
  const Arguments arguments{config_.executable.string(), "serve", to_string(config_.sink),
                            std::to_string(config_.max_size)};
  process_.emplace(Command{arguments, ".", get_clean_environment()},
                   ProcessOptions{.has_channel = true});
  process_->send_request(WorkerRequest{first_task_});
}

void WorkerClient::wait_until_ready(const std::stop_token& stop) {
  if (process_ && ready_time_) return;
  const Result<WorkerReply> reply = capture_failure([&] {
    if (!process_) start_process();
    return receive_reply(TimeoutRule{}.compute_timeout(expected_start_time), stop).value();
  });
  if (!reply) {
    const Failure& failure = reply.error();
    if (failure.kind == FailureKind::cancelled) throw FailureException(failure);
    throw_failure(FailureKind::system_error, "cannot start the worker '{}': {}{}",
                  config_.executable.string(), failure.detail,
                  failure.kind == FailureKind::not_runnable
                      ? ". Keep bin/ and libexec/ in the same directory"
                      : "");
  }
  start_cost_ = process_start_cost + reply->duration;
  ready_time_ = get_active_time();
}

Result<WorkerReply> WorkerClient::receive_reply(Seconds timeout, const std::stop_token& stop) {
  const auto reply = process_->receive_reply<WorkerReply>({timeout}, stop);
  if (!reply) return std::unexpected(get_worker_failure(reply.error()));
  if (!reply->failure_kind) return *reply;
  return std::unexpected(Failure{*reply->failure_kind, reply->failure_detail.data()});
}

}  // namespace hanoi
