// Finds which number of a move is the disk, and how the disks are numbered.
//
// A number after a word such as "disk" is the disk. Any other is known to be only if it goes with
// three different disks, and fails at most once. One that only mostly agrees is ambiguous.
#pragma once

#include <span>

#include "bench/verification/parser/move_format.hpp"

namespace hanoi {

// Sets the disk columns, `numbering` and `has_ambiguous_column` of `format`.
void detect_disk_columns(MoveFormat& format, std::span<const LineTokens> lines, int disk_count);

}  // namespace hanoi
