// Applies moves by the rules of the puzzle. It knows nothing of how to solve it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "solvers/core/puzzle.hpp"

namespace hanoi {

inline constexpr std::string_view right_solution = "a legal, shortest solution";

// A move as a text gives it, which may be impossible. Many texts do not name the disk.
struct ParsedMove {
  Peg from = Peg::A;
  Peg to = Peg::A;
  std::optional<int> disk;
};

constexpr ParsedMove to_parsed_move(Move move) { return {move.from(), move.to(), move.disk()}; }

enum class Legality { legal, no_such_peg, same_peg, empty_peg, not_on_top, onto_smaller };

using PegNames = std::array<std::string, 3>;

// The names of the pegs and the numbers of the disks, for error messages.
struct MoveNotation {
  PegNames pegs{"A", "B", "C"};
  std::function<int(int disk)> get_number = [](int disk) { return disk; };
};

class RuleChecker {
 public:
  explicit RuleChecker(const Puzzle& puzzle);

  // Makes the move if it is legal. If it is not, nothing changes.
  Legality apply_move(const ParsedMove& move) {
    if (index_of(move.from) > 2 || index_of(move.to) > 2) return Legality::no_such_peg;
    if (move.from == move.to) return Legality::same_peg;
    std::uint64_t& from = pegs_[index_of(move.from)];
    std::uint64_t& to = pegs_[index_of(move.to)];
    if (from == 0) return Legality::empty_peg;
    if (move.disk && *move.disk != get_top_disk(move.from)) return Legality::not_on_top;
    const std::uint64_t top = from & -from;
    if ((to & (top - 1)) != 0) return Legality::onto_smaller;
    from ^= top;
    to |= top;
    ++move_count_;
    return Legality::legal;
  }

  [[nodiscard]] std::uint64_t get_move_count() const { return move_count_; }
  [[nodiscard]] Peg get_start() const { return puzzle_.from; }
  // Above max_disk_count if `peg` is empty.
  [[nodiscard]] int get_top_disk(Peg peg) const {
    return std::countr_zero(pegs_[index_of(peg)]) + 1;
  }

  // Returns the peg that has every disk, unless that is the source peg.
  [[nodiscard]] std::optional<Peg> find_end_peg() const {
    const std::uint64_t tower = move_count(puzzle_.disks);
    if (pegs_[index_of(puzzle_.to)] == tower) return puzzle_.to;
    if (pegs_[index_of(spare_peg(puzzle_))] == tower) return spare_peg(puzzle_);
    return std::nullopt;
  }

  // Formats the number of a move that apply_move() has just rejected, the rule, and the pegs.
  [[nodiscard]] std::string explain_move(Legality legality, const ParsedMove& move,
                                         const MoveNotation& notation = {}) const;
  // Describes the current state as the end of a solution whose target peg is `target`.
  [[nodiscard]] std::string explain_ending(std::optional<Peg> target,
                                           const MoveNotation& notation = {}) const;

 private:
  [[nodiscard]] std::string describe_violation(Legality legality, const ParsedMove& move,
                                               const MoveNotation& notation) const;
  [[nodiscard]] std::string format_pegs(const MoveNotation& notation) const;

  Puzzle puzzle_;
  std::array<std::uint64_t, 3> pegs_{};  // bit d - 1 stands for disk d
  std::uint64_t move_count_ = 0;
};

}  // namespace hanoi
