// Stage 3 of the parser: reads the lines of one format, without backtracking, and accounts for
// every line that could be a move. Lines between solutions go to a next parser, since they may be
// a solution in another format.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bench/verification/parser/solution_validator.hpp"

namespace hanoi {

class MoveParser {
 public:
  // Without a `format`, it is detected from the first lines.
  MoveParser(const Puzzle& expected, std::optional<MoveFormat> format);

  // If `must_be_move`, the text cannot be right unless this parser or a next one reads it as one.
  void add_line(const Line& line, bool must_be_move = false);
  VerificationResult finish(TextEnding ending);

  [[nodiscard]] bool is_decided() const {
    return validator_ && validator_->has_error() && !reversed_;
  }
  [[nodiscard]] const std::optional<MoveFormat>& get_format() const {
    return format_ || !next_ ? format_ : next_->get_format();
  }
  // These two include the next parsers'.
  [[nodiscard]] std::uint64_t get_move_count() const {
    return move_count_ + (next_ ? next_->get_move_count() : 0);
  }
  [[nodiscard]] const std::string& get_first_skipped() const {
    return first_skipped_.empty() && next_ ? next_->get_first_skipped() : first_skipped_;
  }
  // The first line that names two pegs and was taken for a title, or empty.
  [[nodiscard]] const std::string& get_first_title() const { return first_title_; }

 private:
  struct BufferedLine {
    std::uint64_t number = 0;
    std::string text;
    bool must_be_move = false;
    ParsedLine parsed{};
  };

  void use_format(MoveFormat format);
  void detect_in_window(bool is_last);
  const ParsedLine& parse_cached(std::string_view text);
  void dispatch_line(const ParsedLine& parsed, const Line& line, bool must_be_move);
  void add_move(const ParsedMove& move, const Line& line);
  void resolve_candidate();
  void forward_line(const Line& line, bool must_be_move);
  void skip_line(const Line& line, bool must_be_move);
  VerificationResult finish_own_format(TextEnding ending);

  Puzzle expected_;
  std::optional<MoveFormat> format_;
  std::optional<PegNames> known_pegs_;  // of the previous parser
  int depth_ = 0;
  std::vector<BufferedLine> window_;     // until the format is known
  std::vector<BufferedLine> lookahead_;  // a candidate, and the lines after it
  // By hash, since a solution repeats a few lines.
  std::vector<std::pair<std::string, ParsedLine>> cache_;
  bool has_step_numbers_ = false;
  std::string key_buffer_;

  std::optional<SolutionValidator> validator_;
  std::optional<SolutionTracker> reversed_{std::in_place};  // while that reading is a solution
  std::unique_ptr<MoveParser> next_;
  std::uint64_t move_count_ = 0;
  std::uint64_t last_move_number_ = 0;  // of its line
  bool has_other_lines_ = false;  // that could name two pegs, or that lie between the first moves
  // Each of these is the first line of its kind, as format_line() gives it, or empty.
  std::string first_move_;
  std::string first_skipped_;
  std::string first_title_;
  std::string rules_out_right_;
  std::string rules_out_wrong_;
  std::string rules_out_both_;
};

}  // namespace hanoi
