// Pegs, moves and the puzzle itself.
#pragma once

#include <array>
#include <cstdint>

namespace hanoi {

inline constexpr int max_disk_count = 64;

enum class Peg : unsigned { A, B, C };
inline constexpr std::array all_pegs{Peg::A, Peg::B, Peg::C};

// 0, 1 or 2.
[[gnu::always_inline]] constexpr unsigned index_of(Peg peg) { return static_cast<unsigned>(peg); }

[[gnu::always_inline]] constexpr char letter(Peg peg) {
  return static_cast<char>('A' + index_of(peg));
}

// The peg that is neither of two different pegs.
[[gnu::always_inline]] constexpr Peg third_peg(Peg a, Peg b) {
  return static_cast<Peg>(3 - index_of(a) - index_of(b));
}

// One move in two bytes. Disk 1 is the smallest.
class Move {
 public:
  Move() = default;
  [[gnu::always_inline]] constexpr Move(int disk, Peg from, Peg to)
      : code_(static_cast<std::uint16_t>(static_cast<unsigned>(disk) * 16 +
                                         static_cast<unsigned>(from) * 4 +
                                         static_cast<unsigned>(to))) {}

  [[nodiscard]] constexpr int disk() const { return code_ / 16; }
  [[nodiscard]] constexpr Peg from() const { return static_cast<Peg>(code_ / 4 % 4); }
  [[nodiscard]] constexpr Peg to() const { return static_cast<Peg>(code_ % 4); }

  // A small number that differs for each move, to index tables with.
  [[nodiscard]] constexpr std::uint16_t code() const { return code_; }

  bool operator==(const Move&) const = default;

 private:
  template <bool probed>
  friend class BasicOutput;

  // Not two chars: a store through a char may alias anything, and would make the compiler reload
  // the buffer's cursor after every move.
  std::uint16_t code_;
};
static_assert(sizeof(Move) == 2);

// Move a tower of `disks` disks from one peg to a different one.
struct Puzzle {
  int disks = 0;
  Peg from = Peg::A;
  Peg to = Peg::C;
};

constexpr Peg spare_peg(const Puzzle& puzzle) { return third_peg(puzzle.from, puzzle.to); }

// 2^disks - 1, for 0 to 64 disks.
constexpr std::uint64_t move_count(int disks) {
  return disks <= 0 ? 0 : ~std::uint64_t{0} >> (max_disk_count - disks);
}

}  // namespace hanoi
