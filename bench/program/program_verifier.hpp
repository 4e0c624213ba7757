// Runs a program for one size after another, and verifies the moves that it prints or returns.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bench/program/program_runner.hpp"
#include "bench/verification/parser/output_verifier.hpp"

namespace hanoi {

// The size of the reference run, which has enough moves to detect any format from.
inline constexpr int reference_size = 4;

// One run of a program.
struct Observation {
  ProcessResult process;
  std::string channel;  // the stream, file or return value that has the most moves
  VerificationResult result;
  std::optional<MoveFormat> format;
  std::string title;  // the first skipped line that names two pegs
  std::uint64_t move_count = 0;
  std::uint64_t printed_bytes = 0;  // on all streams and in all files
  std::string printed;              // the beginning of standard output

  [[nodiscard]] bool is_returned() const {
    return channel == returned_channel || channel == returned_text_channel;
  }
};

Observation observe_program(const ProgramRunner& runner, const Puzzle& puzzle, Seconds timeout,
                            const std::optional<MoveFormat>& format);

struct ProgramVerification {
  VerificationResult result;  // of all runs together; only moves that were read can make it wrong
  int stop_size = 0;          // at which it is wrong, gives no moves or fails; otherwise 0
  bool has_failed = false;    // at that size, it crashed or exceeded a limit
  int min_size = 0;           // these two bound the sizes that it solved when it was given them
  int max_verified_size = 0;
  bool solves_once = true;  // in each run from min_size up
  bool prints = false;      // its output still grew with the moves at the largest size
  std::string failure_after_moves;
  Observation reference;  // the run for reference_size
  Seconds launch_time{};  // of the quickest run
};

// `get_next_size` receives the last size, at first 0, and its time beyond the launch. It returns
// the next size, or 0. The size of `expected` is not used. It sets `runner.reply` if one is needed.
ProgramVerification verify_program(
    ProgramRunner& runner, const Puzzle& expected, TimeoutRule timeout_rule,
    const std::function<int(int size, Seconds work_time)>& get_next_size);

}  // namespace hanoi
