#include <algorithm>
#include <cstring>
#include <utility>

#include "bench/cli/values.hpp"
#include "bench/verification/solver_verifier.hpp"
#include "bench/worker/call_counter.hpp"
#include "bench/worker/sampler.hpp"
#include "bench/worker/stack_meter.hpp"
#include "solvers/core/coroutine_stack.hpp"
#include "solvers/core/nth_move.hpp"
#include "tests/support/catch.hpp"

namespace hanoi {
namespace {

const Solver& get_solver(std::string_view name) {
  return solver_table()[parse_choice(name, list_solver_names(solver_table()))];
}

}  // namespace

TEST_CASE("the recursive solvers make 2^n - 1 calls at depth n") {
  for (const char* name :
       {"recursive-print", "recursive-buffer", "recursive-noinline", "coroutine"}) {
    for (int n = 1; n <= 20; ++n) {
      const ProbeCounts counts = count_calls(get_solver(name), n, all_moves);
      CAPTURE(name, n);
      CHECK(counts.move_count == (get_solver(name).family == Family::printing ? 0 : move_count(n)));
      CHECK(counts.probe.frame_count == move_count(n));
      CHECK(counts.probe.max_depth == static_cast<unsigned>(n));
    }
    CHECK(count_calls(get_solver(name), 64, buffer_capacity).probe.max_depth == 64);
  }
}

TEST_CASE("a loop is one call and an explicit stack adds its pushes") {
  const ProbeCounts loop = count_calls(get_solver("gray-code"), 12, all_moves);
  CHECK(loop.probe.frame_count == 1);
  CHECK(loop.probe.max_depth == 1);
  const ProbeCounts stack = count_calls(get_solver("explicit-stack"), 12, all_moves);
  CHECK(stack.probe.frame_count == 2048);
  CHECK(stack.probe.max_depth == 12);
  CHECK(stack.probe.recursion_depth == 1);
  CHECK(stack.probe.stack_entries == 11);
}

TEST_CASE("the memory sink really keeps the solution") {
  constexpr int disks = 15;
  Sampler sampler(SinkKind::memory, disks);
  sampler.measure_sample(get_solver("gray-code"), disks, 2);
  std::vector<Move> expected;
  for (std::uint64_t k = 1; k <= move_count(disks); ++k) expected.push_back(nth_move({disks}, k));
  CHECK(std::memcmp(sampler.get_sink().get_solution().data(), expected.data(),
                    get_solution_bytes(disks)) == 0);
}

TEST_CASE("every sink rejects a wrong move at the end of any buffer") {
  constexpr int disks = 16;
  const std::unique_ptr<VerifyingSink> sink =
      create_sink(GENERATE(SinkKind::buffer, SinkKind::memory, SinkKind::text), disks);
  std::vector<Move> right;
  for (std::uint64_t k = 1; k <= move_count(disks); ++k) right.push_back(nth_move({disks}, k));
  const auto consume_moves = [&sink](std::span<const Move> moves) {
    sink->prepare(disks);
    sink->begin_solve();
    for (std::size_t at = 0; at < moves.size(); at += buffer_capacity) {
      sink->consume(moves.subspan(at, std::min(buffer_capacity, moves.size() - at)));
    }
    sink->end_solve();
  };
  CHECK_NOTHROW(consume_moves(right));
  for (std::size_t number = buffer_capacity; number < right.size(); number += buffer_capacity) {
    std::vector<Move> wrong = right;
    wrong[number - 1] = right[0];
    CHECK_THAT(capture_failure([&] { consume_moves(wrong); }).error().detail,
               StartsWith("move " + std::to_string(number) + " is wrong"));
  }
}

// A sanitizer changes every frame and owns the allocator, so bytes are not measured under one.
#ifndef HANOI_SANITIZER
namespace {

constexpr std::size_t padding = 256;

// The other textbook recursion, whose deepest call makes no move.
[[gnu::noinline]] void padded_towers(int disks, Peg from, Peg to, Peg spare, TimedOutput& out) {
  [[maybe_unused]] volatile char pad[padding];  // NOLINT(modernize-avoid-c-arrays)
  pad[0] = 0;
  if (disks == 0) return;
  padded_towers(disks - 1, from, spare, to, out);
  out.move(disks, from, to);
  padded_towers(disks - 1, spare, to, from, out);
}

TimedOutput padded(const Puzzle& puzzle, TimedOutput out) {
  padded_towers(puzzle.disks, puzzle.from, puzzle.to, spare_peg(puzzle), out);
  return out;
}

}  // namespace

TEST_CASE("machine calls add the same bytes for each disk up to 64") {
  const Solver zero_base{"padded", {padded, nullptr}, Family::recursive, ""};
  StackMeter meter;
  for (const Solver* solver : {&get_solver("recursive-noinline"), &zero_base}) {
    const std::size_t first = meter.measure_bytes(*solver, 1, buffer_capacity);
    const std::size_t step = meter.measure_bytes(*solver, 2, buffer_capacity) - first;
    CHECK(step >= 16);
    for (int n = 1; n <= max_disk_count; ++n) {
      CAPTURE(solver->name, n);
      CHECK(meter.measure_bytes(*solver, n, buffer_capacity) ==
            first + step * static_cast<unsigned>(n - 1));
    }
  }
  CHECK(meter.measure_bytes(zero_base, 1, buffer_capacity) > 2 * padding);
}

TEST_CASE("a loop's stack does not grow and the coroutine's does") {
  StackMeter meter;
  const std::size_t first = meter.measure_bytes(get_solver("gray-code"), 1, buffer_capacity);
  CHECK(first > 0);
  for (int n = 2; n <= max_disk_count; ++n) {
    CHECK(meter.measure_bytes(get_solver("gray-code"), n, buffer_capacity) == first);
  }
  CHECK(meter.measure_bytes(get_solver("coroutine"), 64, buffer_capacity) >
        meter.measure_bytes(get_solver("coroutine"), 4, buffer_capacity) + 500);
}

TEST_CASE("every solver shows some stack and never less for more disks") {
  StackMeter meter;
  for (const Solver& solver : solver_table()) {
    std::size_t before = 1;
    // Below its base case, the unrolled recursion is the plain one, which nests deeper.
    for (int n = solver.name == "recursive-unrolled" ? 4 : 1; n <= 16; ++n) {
      const std::size_t bytes = meter.measure_bytes(solver, n, buffer_capacity);
      CAPTURE(solver.name, n);
      CHECK(bytes >= std::exchange(before, bytes));
    }
  }
}

TEST_CASE("a solve that is cut short shows the stack of a whole one") {
  StackMeter meter;
  for (const Solver& solver : solver_table()) {
    for (int n = 14; n <= 20; n += 3) {
      CAPTURE(solver.name, n);
      CHECK(meter.measure_bytes(solver, n, buffer_capacity) ==
            meter.measure_bytes(solver, n, all_moves));
    }
  }
}

TEST_CASE("the heap holds a coroutine's stack and not the shared buffer") {
  CHECK(count_calls(get_solver("coroutine"), 10, all_moves).heap_bytes ==
        CoroutineStack::default_bytes);
  for (const char* name : {"recursive-print", "recursive-buffer", "gray-code"}) {
    CHECK(count_calls(get_solver(name), 15, all_moves).heap_bytes == 0);
    CHECK(count_calls(get_solver(name), 64, buffer_capacity).heap_bytes == 0);
  }
}

TEST_CASE("an explicit stack's memory rises with n and the Gray code's is the smallest") {
  StackMeter meter;
  const auto measure_total_bytes = [&meter](const Solver& solver, int n) {
    return meter.measure_bytes(solver, n, buffer_capacity) +
           count_calls(solver, n, buffer_capacity).heap_bytes;
  };
  for (int n = 2; n <= max_disk_count; ++n) {
    CAPTURE(n);
    CHECK(measure_total_bytes(get_solver("explicit-stack"), n) ==
          measure_total_bytes(get_solver("explicit-stack"), n - 1) + 16);
    for (const char* name : {"recursive-buffer", "recursive-noinline", "explicit-stack"}) {
      if (n >= 4)
        CHECK(measure_total_bytes(get_solver("gray-code"), n) <
              measure_total_bytes(get_solver(name), n));
    }
  }
}
#endif

}  // namespace hanoi
