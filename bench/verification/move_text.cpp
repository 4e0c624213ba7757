#include "bench/verification/move_text.hpp"

#include <cstring>
#include <format>
#include <stdexcept>

namespace hanoi {

std::string format_move(Move move, TextFormat format) {
  const unsigned from = index_of(move.from()) + 1;
  const unsigned to = index_of(move.to()) + 1;
  switch (format) {
    case TextFormat::pegs:
      return std::format("Move circle from peg {} to peg {}\n", from, to);
    case TextFormat::pairs:
      return std::format("{} {}\n", from, to);
    case TextFormat::rods:
      break;
  }
  return std::format("Move disk {} from rod {} to rod {}\n", move.disk(), letter(move.from()),
                     letter(move.to()));
}

MoveFormatter::MoveFormatter(TextFormat format)
    : lines_(std::size_t{Move(max_disk_count, Peg::C, Peg::C).code()} + 1) {
  for (int disk = 1; disk <= max_disk_count; ++disk) {
    for (const Peg from : all_pegs) {
      for (const Peg to : all_pegs) {
        const Move move(disk, from, to);
        Line& line = lines_[move.code()];
        line.length = format_move(move, format).copy(line.text.data(), line.text.size());
      }
    }
  }
}

std::string_view MoveFormatter::format(std::span<const Move> moves) {
  const std::size_t capacity = moves.size() * sizeof(Line::text);
  if (text_.size() < capacity) text_.resize(capacity);
  const std::span<const Line> lines = lines_;
  char* end = text_.data();
  for (const Move move : moves) {
    if (move.code() >= lines.size() || lines[move.code()].length == 0) {
      throw std::runtime_error("the solver moved a disk, or used a peg, that does not exist");
    }
    const Line& line = lines[move.code()];
    std::memcpy(end, line.text.data(), line.text.size());
    end += line.length;
  }
  return {text_.data(), end};
}

}  // namespace hanoi
