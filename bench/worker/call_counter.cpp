#include "bench/worker/call_counter.hpp"

#include <memory>

#include "bench/verification/solver_verifier.hpp"
#include "bench/verification/text_stream.hpp"
#include "solvers/core/heap_meter.hpp"

namespace hanoi {

ProbeCounts count_calls(const Solver& solver, int disk_count, std::uint64_t move_limit) {
  ProbeCounts counts;
  LimitedSink sink(move_limit,
                   [&counts](std::span<const Move> moves) { counts.move_count += moves.size(); });
  TextStream text([&sink](std::string_view /*printed*/) { sink.count_moves(1); });
  const auto buffer = std::make_unique<MoveBuffer>();
  buffer->context = {.sink = &sink, .text = &text.get_stream(), .probe = &counts.probe};

  const HeapMeter heap_meter;
  try {
    solver.code.probed({disk_count}, ProbedOutput(*buffer)).finish();
    text.get_stream().flush();
  } catch (const StopSolve&) {
    // It reached move_limit.
  }
  counts.heap_bytes = HeapMeter::get_peak_bytes();
  return counts;
}

}  // namespace hanoi
