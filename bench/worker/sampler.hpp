// Measures samples with Google Benchmark.
#pragma once

#include <cstdint>
#include <memory>

#include "bench/worker/null_printer.hpp"
#include "bench/worker/sink.hpp"
#include "solvers/core/solver.hpp"

namespace hanoi {

// Owns the buffer and the sink that all solvers share.
class Sampler {
 public:
  // `max_size` is the disk count of the largest solution that a memory sink must hold.
  Sampler(SinkKind kind, int max_size);

  // Runs the library's one-time initialization, so that no solver is blamed if that fails.
  void warm_up() const;

  // Times `iteration_count` solves. One untimed solve runs first, for the caches and for any
  // one-time set-up; it is small if only one is timed. Throws FailureKind::incorrect.
  TimingResult measure_sample(const Solver& solver, int disk_count, std::uint64_t iteration_count);

  void prepare_sink(const Solver& solver, int disk_count) {
    if (solver.family != Family::printing) sink_->prepare(disk_count);
  }

  // The timed operation. It needs prepare_sink() first. A printing solver's text is not verified
  // here, where that would be timed.
  void solve_once(const Solver& solver, const Puzzle& puzzle) {
    sink_->begin_solve();
    solve(solver, puzzle, *buffer_);
    if (solver.family != Family::printing) sink_->end_solve();
  }

  [[nodiscard]] const VerifyingSink& get_sink() const { return *sink_; }
  [[nodiscard]] MoveBuffer& get_buffer() const { return *buffer_; }

 private:
  std::unique_ptr<VerifyingSink> sink_;
  NullPrinter printer_;
  std::unique_ptr<MoveBuffer> buffer_;
};

}  // namespace hanoi
