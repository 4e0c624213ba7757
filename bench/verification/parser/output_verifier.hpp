// Verifies moves that are written as text, in any format, in linear time and constant memory.
//
// There are three stages: tokens.hpp, format_detector.hpp and move_parser.hpp. Right and Wrong
// each need proof. Where the text allows two readings, the verdict is Cannot tell.
#pragma once

#include "bench/verification/lines.hpp"
#include "bench/verification/parser/move_parser.hpp"

namespace hanoi {

class OutputVerifier {
 public:
  // Without a `format`, it is detected from the first lines.
  explicit OutputVerifier(const Puzzle& expected, std::optional<MoveFormat> format = std::nullopt)
      : expected_(expected), parser_(expected, std::move(format)) {}

  void add_bytes(std::string_view bytes);
  // Solutions of any sizes can be right: see VerificationResult::solved.
  VerificationResult finish(TextEnding ending = TextEnding::complete);

  // Whether nothing that follows will be read.
  [[nodiscard]] bool is_decided() const { return parser_.is_decided() || !limit_message_.empty(); }
  [[nodiscard]] std::uint64_t get_line_count() const { return line_count_; }
  [[nodiscard]] const MoveParser& get_parser() const { return parser_; }

 private:
  Puzzle expected_;
  Utf8Stream utf8_;
  LineSplitter splitter_;
  MoveParser parser_;
  std::uint64_t line_count_ = 0;
  std::uint64_t move_count_ = 0;  // after the previous bytes
  std::uint64_t lines_since_move_ = 0;
  std::uint64_t bytes_since_move_ = 0;
  std::string limit_message_;
};

}  // namespace hanoi
