// The worker executable. protocol.hpp describes its arguments and messages.
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <new>

#include "bench/platform/child_process.hpp"
#include "bench/platform/signals.hpp"
#include "bench/verification/solver_verifier.hpp"
#include "bench/worker/call_counter.hpp"
#include "bench/worker/sampler.hpp"
#include "bench/worker/stack_meter.hpp"

extern "C" [[gnu::noinline]] void hanoi_count_marker() { asm volatile("" ::: "memory"); }

namespace hanoi {
namespace {

constexpr int max_size_on_all_pegs = 6;  // the peg order repeats with every two disks

const Solver& get_solver(std::string_view name) {
  const auto solver = std::ranges::find(solver_table(), name, &Solver::name);
  if (solver == solver_table().end()) {
    throw_failure(FailureKind::system_error, "it has no solver '{}'. Rebuild everything", name);
  }
  return *solver;
}

void verify_moves(const Solver& solver, int disk_count, std::uint64_t move_limit) {
  if (const auto error = find_solver_error(solver, {disk_count}, move_limit)) {
    throw_failure(FailureKind::incorrect, "{}", *error);
  }
  if (disk_count > max_size_on_all_pegs) return;
  for (const Peg from : all_pegs) {
    for (const Peg to : all_pegs) {
      if (from == to || (from == Peg::A && to == Peg::C)) continue;
      if (const auto error = find_solver_error(solver, {disk_count, from, to})) {
        throw_failure(FailureKind::incorrect, "asked to go from peg {} to peg {}, {}", letter(from),
                      letter(to), *error);
      }
    }
  }
}

// Returns the number of times that this process has blocked.
long count_voluntary_switches() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_nvcsw;
}

class Server {
 public:
  Server(SinkKind sink, int max_size) : sampler_(sink, max_size) {}

  WorkerReply handle_request(const WorkerRequest& request) {
    const long switch_count = count_voluntary_switches();
    const std::clock_t cpu_start = std::clock();
    const auto wall_start = std::chrono::steady_clock::now();
    WorkerReply reply;
    const auto set_failure = [&reply](FailureKind kind, const std::string& detail) {
      reply.failure_kind = kind;
      detail.copy(reply.failure_detail.data(), reply.failure_detail.size() - 1);
    };
    try {
      run_task(request, reply);
    } catch (const FailureException& exception) {
      set_failure(exception.error().kind, exception.error().detail);
    } catch (const std::bad_alloc&) {
      set_failure(FailureKind::memory_limit, "it runs out of memory");
    } catch (const std::exception& error) {
      set_failure(FailureKind::crashed, std::string("it throws an exception: ") + error.what());
    } catch (...) {
      set_failure(FailureKind::crashed, "it throws an exception");
    }
    reply.duration = count_voluntary_switches() > switch_count
                         ? Seconds(std::chrono::steady_clock::now() - wall_start)
                         : Seconds(static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
    return reply;
  }

 private:
  void run_task(const WorkerRequest& request, WorkerReply& reply) {
    if (request.task == WorkerTask::ping) return;
    if (request.task == WorkerTask::warm_up) return sampler_.warm_up();
    const Solver& solver = get_solver(request.solver_name.data());
    if (request.task == WorkerTask::verify) {
      verify_moves(solver, request.disk_count, request.count);
    } else if (request.task == WorkerTask::count_calls) {
      reply.counts = count_calls(solver, request.disk_count, request.count);
    } else if (request.task == WorkerTask::measure_stack) {
      if (!stack_meter_) stack_meter_.emplace();
      reply.stack_bytes = stack_meter_->measure_bytes(solver, request.disk_count, request.count);
    } else {
      reply.timing = sampler_.measure_sample(solver, request.disk_count, request.count);
    }
  }

  Sampler sampler_;
  std::optional<StackMeter> stack_meter_;
};

void serve_requests(SinkKind sink, int max_size) {
  const File channel(channel_descriptor, "bench");
  install_stack_overflow_handler();
  Server server(sink, max_size);
  // Standard output is the null device. A solver's logging must not wait for bench.
  dup2(STDOUT_FILENO, STDERR_FILENO);
  for (WorkerRequest request; channel.read_value(request);) {
    channel.write_value(server.handle_request(request));
  }
}

void solve_for_callgrind(SinkKind sink, std::span<char*> solver_names) {
  Sampler sampler(sink, level_size);
  for (const char* name : solver_names) {
    const Solver& solver = get_solver(name);
    const int disk_count = get_counted_size(solver.family);
    sampler.prepare_sink(solver, 2);
    sampler.solve_once(solver, {2});  // the dynamic linker resolves a function at its first call
    sampler.prepare_sink(solver, disk_count);
    hanoi_count_marker();
    sampler.solve_once(solver, {disk_count});
    hanoi_count_marker();
  }
}

}  // namespace
}  // namespace hanoi

int main(int argc, char** argv) {
  using namespace hanoi;
  try {
    const std::optional<SinkKind> sink = argc > 3 ? parse_enum<SinkKind>(argv[2]) : std::nullopt;
    if (!sink) throw_failure(FailureKind::usage, "only bench can run this program");
    if (std::string_view(argv[1]) == "count") {
      solve_for_callgrind(*sink, {argv + 3, argv + argc});
    } else {
      serve_requests(*sink, std::stoi(argv[3]));
    }
    return EXIT_SUCCESS;
  } catch (const FailureException& exception) {
    print_error("{}\n", exception.error().detail);
  } catch (const std::exception& error) {
    print_error("{}\n", error.what());
  }
  return EXIT_FAILURE;
}
