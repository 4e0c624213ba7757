// Stage 2 of the parser: infers the format from the first lines.
//
// Each move of the shortest solution leaves one peg unused, and those pegs form a cycle of three.
// That holds whatever the pegs are called, in either order of the columns, and after a wrong move.
// So there is one score for peg names, shapes and columns: the lines that continue the cycle, less
// the lines that break it. A line without two different pegs counts twice.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "bench/verification/parser/move_format.hpp"

namespace hanoi {

struct DetectedFormat {
  MoveFormat format;
  std::size_t first_index = 0;  // of its moves in `lines`
};

// `lines` has no empty line. `known_pegs` is one more candidate for the names.
std::optional<DetectedFormat> detect_format(std::span<const std::string> lines, int disk_count,
                                            const std::optional<PegNames>& known_pegs);

}  // namespace hanoi
