// Moves as lines of text.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/core/puzzle.hpp"

namespace hanoi {

enum class TextFormat {
  rods,   // Move disk 1 from rod A to rod C
  pegs,   // Move circle from peg 1 to peg 3
  pairs,  // 1 3
};

// Returns the line for `move`, with its newline.
std::string format_move(Move move, TextFormat format);

// Formats many moves quickly, from a table of every line.
class MoveFormatter {
 public:
  explicit MoveFormatter(TextFormat format);

  // The text stays valid until the next call. Throws on a move that no puzzle has.
  std::string_view format(std::span<const Move> moves);

 private:
  struct Line {
    std::array<char, 40> text{};  // of one size, so that copying needs no loop
    std::size_t length = 0;
  };

  std::vector<Line> lines_;  // by Move::code()
  std::vector<char> text_;
};

}  // namespace hanoi
