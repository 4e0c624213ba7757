// Stage 1 of the parser: a line as words, numbers and punctuation.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hanoi {

enum class TokenKind { word, number, punctuation };

// What an English word or an arrow says about the line that it is in.
enum class Keyword {
  none,
  disk,    // the next number is the disk
  filler,  // may stand between that label and its number
  from,    // marks the source; with `to`, it may also be part of a title
  source,
  back_arrow,  // marks the source, which then follows the target
  to,
  target,
  move,
  plural,   // which one move does not have
  neutral,  // which any move may have
};

struct Token {
  TokenKind kind = TokenKind::word;
  std::string text;  // a number has no leading zeros
  Keyword keyword = Keyword::none;

  bool operator==(const Token&) const = default;
};
using LineTokens = std::vector<Token>;

// With `character`, each letter is a word. That finds pegs that are joined to other words.
enum class Granularity { word, character };

// Drops layout: spaces, terminal colours, and punctuation at either end. A word ends where the
// script changes. Returns no tokens for a line that is too long to be a move.
LineTokens tokenize_line(std::string_view line, Granularity granularity);

// Returns `line` with each number from 100 up replaced by 999, which is neither a disk nor a peg,
// so that lines that differ only in a step count are equal. `buffer` holds the result.
std::string_view mask_long_numbers(std::string_view line, std::string& buffer);

}  // namespace hanoi
