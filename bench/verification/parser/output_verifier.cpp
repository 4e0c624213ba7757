#include "bench/verification/parser/output_verifier.hpp"

#include <format>

namespace hanoi {
namespace {

// A text can be endless, with moves or without.
constexpr std::uint64_t max_surplus_moves = 50'000'000;
constexpr std::uint64_t max_lines_without_move = 50'000;
constexpr std::uint64_t max_bytes_without_move = 50'000'000;

}  // namespace

void OutputVerifier::add_bytes(std::string_view bytes) {
  bytes_since_move_ += bytes.size();
  splitter_.add_text(utf8_.convert_bytes(bytes), [this](std::string_view text) {
    if (is_decided()) return;
    parser_.add_line({++line_count_, text});
    if (const std::uint64_t count = parser_.get_move_count(); count > move_count_) {
      move_count_ = count;
      lines_since_move_ = bytes_since_move_ = 0;
    } else if (++lines_since_move_ > max_lines_without_move) {
      limit_message_ =
          std::format("It stopped reading after {} lines without a move", max_lines_without_move);
    }
  });
  if (bytes_since_move_ > max_bytes_without_move) {
    limit_message_ = std::format("It stopped reading after {} MB without a move",
                                 max_bytes_without_move / 1'000'000);
  }
  // A loop over the sizes, for two methods, has four times the moves.
  if (move_count_ > max_surplus_moves &&
      (move_count_ - max_surplus_moves) / 4 > move_count(expected_.disks)) {
    limit_message_ = std::format("It stopped reading after {} moves", move_count_);
  }
}

VerificationResult OutputVerifier::finish(TextEnding ending) {
  if (!limit_message_.empty()) ending = TextEnding::truncated;
  if (ending == TextEnding::complete && !is_decided()) {
    splitter_.finish([this](std::string_view text) { parser_.add_line({++line_count_, text}); });
  }
  VerificationResult result = parser_.finish(ending);
  if (result.reason.empty()) {
    if (expected_.disks == 0 && ending == TextEnding::complete)
      return {VerificationStatus::right, std::format("{}: 0 moves", right_solution)};
    result.reason =
        line_count_ == 0 && ending == TextEnding::complete
            ? "there is no text, so there are no moves to read"
            : "no moves could be read. It looked for lines of one shape, a move on each, that name "
              "two of three pegs, such as 'A -> C' or 'Move disk 1 from left to right'";
  }
  if (!limit_message_.empty() && result.status != VerificationStatus::wrong)
    result.reason += ". " + limit_message_;
  return result;
}

}  // namespace hanoi
