#include "bench/program/program_verifier.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <sstream>

#include "analysis/report/format.hpp"

namespace hanoi {
namespace {

std::string remove_digits(std::string text) {
  std::erase_if(text, is_digit);
  return text;
}

class ProgramVerifier {
 public:
  ProgramVerifier(ProgramRunner& runner, const Puzzle& expected, TimeoutRule timeout_rule)
      : runner_(runner), expected_(expected), timeout_rule_(timeout_rule) {}

  ProgramVerification verify_sizes(const std::function<int(int, Seconds)>& get_next_size) && {
    observe_reference();
    int last_size = 0;
    Seconds work_time{};
    Seconds previous_time = Seconds::max();
    for (int size = get_next_size(0, {}); size > 0; size = get_next_size(last_size, work_time)) {
      const ProgramVerification previous_state = state_;
      if (verify_size(size)) {
        // The preceding size bounds the estimate, so that one slow launch does not end the search.
        work_time = std::min(last_time_ - min_wall_time_,
                             (std::exchange(previous_time, last_time_) - min_wall_time_) *
                                 (1 << (size - last_size)));
        last_size = size;
        continue;
      }
      // The sizes that were stepped over may show the same fault sooner.
      if (size == last_size + 1) return std::move(state_);
      for (state_ = previous_state; last_size < size;) {
        if (!verify_size(++last_size)) return std::move(state_);
      }
    }
    // Below reference_size, a program that adds to n looks like one that ignores it.
    if (solved_.empty() || last_size >= reference_size || solved_.contains(last_size) ||
        verify_size(reference_size))
      describe_success();
    return std::move(state_);
  }

 private:
  Observation observe_size(int size) {
    Observation observation =
        observe_program(runner_, {size, expected_.from, expected_.to},
                        timeout_rule_.compute_timeout(last_time_), state_.reference.format);
    if (!observation.process.has_exited()) return observation;
    last_time_ = observation.process.wall_time;
    min_wall_time_ = std::min(min_wall_time_, last_time_);
    const Seconds time = get_effective_time(observation.process);
    if (state_.launch_time == Seconds::zero() || time < state_.launch_time)
      state_.launch_time = time;
    return observation;
  }

  // A program that fails after its output may only be asking "Again?" or "Press Enter".
  void observe_reference() {
    Observation reference = observe_size(reference_size);
    const bool has_output =
        reference.result.is_solution() ||
        std::ranges::count(reference.printed, '\n') >= static_cast<int>(move_count(reference_size));
    // It has had its full timeout once, so a smaller size needs less.
    if (reference.process.has_failed_with(FailureKind::timeout)) timeout_rule_.base /= 3;
    for (const char* reply : {"n\n", "0\n", "q\n", ""}) {
      if (!reference.process.failure || !has_output) break;
      runner_.reply = reply;
      if (*reply == '\0') break;
      if (Observation retry = observe_size(reference_size);
          !retry.process.failure &&
          (retry.result.is_solution() || !reference.result.is_solution())) {
        reference = std::move(retry);
      }
    }
    if (reference.result.is_solution() && reference.process.failure)
      state_.failure_after_moves =
          runner_.diagnose_failure(reference_size, reference.process).detail;
    state_.reference = std::move(reference);
  }

  // Returns whether to continue with the next size.
  bool verify_size(int size) {
    const Observation& reference = state_.reference;
    const bool has_reference_failed = reference.process.failure && reference.move_count == 0;
    const Observation observation =
        size == reference_size || has_reference_failed ? reference : observe_size(size);
    const VerificationResult& result = observation.result;
    state_.prints = size > reference_size &&
                    observation.printed_bytes > reference.printed_bytes + move_count(size) / 4;
    // A small run can resemble a solution by chance, as a list on one line does.
    if (reference.move_count == 0)
      return handle_missing_moves(has_reference_failed ? reference_size : size, observation);
    if (result.status == VerificationStatus::wrong) return report_wrong_moves(size, observation);
    if (!result.is_solution()) return handle_missing_moves(size, observation);

    // While it gives the same solutions for every n, its n is fixed, or below its minimum.
    follows_size_ = follows_size_ || (!solved_.empty() && result.solved != solved_);
    if (!result.solved.contains(size) && follows_size_) {
      if (observation.process.failure) return handle_missing_moves(size, observation);
      return stop_at(
          size, {VerificationStatus::wrong,
                 std::format("given {}, it solves {}", size, format_solved_sizes(result.solved))});
    }
    if (!solved_.empty() && result.route != state_.result.route) {
      return stop_at(size,
                     {VerificationStatus::wrong,
                      std::format("for {}, the tower goes {}, but with fewer disks {}. This is the "
                                  "classic parity bug: with an even number of disks, the first "
                                  "move must go to the other peg than with an odd number",
                                  format_disks(size), result.route, state_.result.route)});
    }
    if (observation.process.failure && state_.failure_after_moves.empty())
      state_.failure_after_moves = runner_.diagnose_failure(size, observation.process).detail;
    if (result.solved.contains(size)) {
      if (state_.min_size == 0) state_.min_size = size;
      state_.max_verified_size = size;
      state_.solves_once = state_.solves_once && result.solved == SolutionCounts{{size, 1}};
    }
    solved_ = result.solved;
    state_.result = result;
    return true;
  }

  bool report_wrong_moves(int size, const Observation& observation) {
    VerificationResult result = observation.result;
    std::string context = "for " + format_disks(size);
    const auto line_count =
        static_cast<std::uint64_t>(std::ranges::count(observation.printed, '\n'));
    if (size != reference_size && observation.channel == output_channel &&
        observation.printed == state_.reference.printed && line_count > 2) {
      const int fixed_size = std::bit_width(line_count + 1) - 1;
      OutputVerifier verifier({fixed_size, expected_.from, expected_.to});
      verifier.add_bytes(observation.printed);
      if (VerificationResult retry = verifier.finish(); retry.status == VerificationStatus::wrong)
        result = std::move(retry);
      context = "whatever it is given, it prints the same moves. For " + format_disks(fixed_size);
    }
    return stop_at(size, {VerificationStatus::wrong,
                          std::format("{}, {}{}{}", context, result.location,
                                      result.location.empty() ? "" : ": ", result.reason)});
  }

  bool handle_missing_moves(int size, const Observation& observation) {
    if (solved_.empty() && state_.reference.result.is_solution() && is_size_rejected(observation))
      return true;
    state_.has_failed = observation.process.failure.has_value();
    std::string cause =
        (state_.reference.move_count == 0 ? state_.reference : observation).result.reason;
    if (state_.has_failed) cause = runner_.diagnose_failure(size, observation.process).detail;
    if (state_.reference.move_count == 0) {
      state_.result = {VerificationStatus::cannot_tell, cause};
      return !state_.has_failed || stop_at(size, state_.result);  // it must still run at every size
    }
    if (!state_.has_failed && observation.move_count == 0) cause = "it prints no moves";
    const std::string prefix = state_.max_verified_size == 0
                                   ? ""
                                   : std::format("its moves are right up to {}, but ",
                                                 format_disks(state_.max_verified_size));
    return stop_at(size, {VerificationStatus::cannot_tell,
                          std::format("{}for {}, {}", prefix, format_disks(size), cause)});
  }

  // Whether it prints a line that it does not print when it solves, such as "At least 3, please".
  [[nodiscard]] bool is_size_rejected(const Observation& observation) const {
    const std::string usual_text = remove_digits(state_.reference.printed);
    std::istringstream lines(remove_digits(observation.printed));
    for (std::string line; observation.move_count == 0 && std::getline(lines, line);) {
      const auto is_named = [&line](const std::string& peg) {
        return (' ' + line + ' ').contains(' ' + peg + ' ');
      };
      if (!usual_text.contains(line) &&
          std::ranges::count_if(state_.reference.format->pegs, is_named) < 2)
        return true;
    }
    return false;
  }

  bool stop_at(int size, VerificationResult result) {
    state_.stop_size = size;
    state_.result = std::move(result);
    return false;
  }

  void describe_success() {
    std::string& reason = state_.result.reason;
    if (solved_.empty()) {
      if (reason.empty()) reason = "it prints no moves for so few disks";
      return;
    }
    const std::uint64_t solution_count = count_solutions(solved_);
    if (!follows_size_ && solved_ == state_.reference.result.solved) {
      state_.solves_once = false;
      reason = std::format("it solves {} whatever it is given: {}", format_solved_sizes(solved_),
                           reason);
    } else {
      const std::string first =
          state_.min_size < state_.max_verified_size ? std::format("{} to ", state_.min_size) : "";
      reason = std::format("{} {}, for {}{}{}", right_solution, state_.result.route, first,
                           format_disks(state_.max_verified_size), state_.result.remark);
      if (state_.min_size > 1) reason += ". It does not solve fewer";
      if (solution_count > 1)
        reason += std::format(". Given {}, it prints {} solutions, of {}", state_.max_verified_size,
                              solution_count, format_solved_sizes(solved_));
    }
    if (!state_.reference.title.empty())
      reason += ". Skipped as a title: " + state_.reference.title;
    if (state_.reference.channel != output_channel)
      reason += ". Its moves go to " + state_.reference.channel;
    if (!runner_.reply.empty()) reason += ". It then waits for a reply";
    if (!state_.failure_after_moves.empty())
      reason += ". After its moves, " + state_.failure_after_moves;
  }

  ProgramRunner& runner_;
  Puzzle expected_;
  TimeoutRule timeout_rule_;
  Seconds last_time_{};
  Seconds min_wall_time_ = Seconds::max();
  SolutionCounts solved_;  // in the latest run that had any solution
  bool follows_size_ = false;
  ProgramVerification state_;
};

}  // namespace

Observation observe_program(const ProgramRunner& runner, const Puzzle& puzzle, Seconds timeout,
                            const std::optional<MoveFormat>& format) {
  constexpr std::size_t max_printed_bytes = 1 << 16;
  Observation observation;
  std::map<std::string, OutputVerifier> verifiers;
  verifiers.try_emplace(output_channel, puzzle, format);
  observation.process =
      runner.with_variable("HANOI_RETURNS", "1")
          .run_program(
              puzzle.disks, timeout, [&](const std::string& channel, std::string_view text) {
                verifiers.try_emplace(channel, puzzle, format).first->second.add_bytes(text);
                if (channel != returned_channel && channel != returned_text_channel)
                  observation.printed_bytes += text.size();
                if (channel == output_channel)
                  observation.printed +=
                      text.substr(0, max_printed_bytes - observation.printed.size());
              });
  for (auto& [channel, verifier] : verifiers) {
    // A program that was stopped, or that crashed, may have lost the end of its output.
    const VerificationResult result =
        verifier.finish(observation.process.failure ? TextEnding::truncated : TextEnding::complete);
    // A log or an error message that happens to name two pegs is no solution.
    const bool is_incidental =
        channel != output_channel && !result.is_solution() &&
        verifier.get_parser().get_move_count() <= move_count(puzzle.disks) / 2;
    if (is_incidental || (!observation.channel.empty() &&
                          verifier.get_parser().get_move_count() <
                              observation.move_count + (channel == output_channel ? 0 : 1)))
      continue;
    observation.result = result;
    observation.channel = channel;
    observation.title = verifier.get_parser().get_first_title();
    observation.move_count = verifier.get_parser().get_move_count();
    observation.format = verifier.get_parser().get_format();
  }
  return observation;
}

ProgramVerification verify_program(ProgramRunner& runner, const Puzzle& expected,
                                   TimeoutRule timeout_rule,
                                   const std::function<int(int, Seconds)>& get_next_size) {
  return ProgramVerifier(runner, expected, timeout_rule).verify_sizes(get_next_size);
}

}  // namespace hanoi
