// How one program writes its moves, and what a line is under that format.
//
// A field is a token that is a number or a peg's name. Lines have the same shape if they differ
// only in their fields.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "bench/verification/parser/tokens.hpp"
#include "bench/verification/rule_checker.hpp"

namespace hanoi {

inline constexpr Peg no_peg{3};  // for a name that is none of the three

constexpr bool has_known_pegs(const ParsedMove& move) {
  return move.from != no_peg && move.to != no_peg;
}

// Token indices.
struct Columns {
  std::size_t from = 0;
  std::size_t to = 0;
  std::optional<std::size_t> disk{};
};

struct Pattern {
  LineTokens example;
  Columns columns;
};

struct DiskNumbering {
  int first = 1;
  bool is_largest_first = false;

  // Converts between the written number and the disk, of which 1 is the smallest.
  [[nodiscard]] constexpr int get_disk(int number, int disk_count) const {
    return is_largest_first ? disk_count - (number - first) : number - first + 1;
  }
  [[nodiscard]] constexpr int get_number(int disk, int disk_count) const {
    return first + (is_largest_first ? disk_count - disk : disk - 1);
  }
};

struct MoveFormat {
  PegNames pegs;
  Granularity granularity = Granularity::word;
  std::vector<Pattern> patterns{};
  bool is_free_form = false;  // any line that states a move in English is one, whatever its shape
  std::set<std::string> annotation_shapes{};  // of call traces and pictures among the moves
  std::optional<DiskNumbering> numbering{};   // none if no column is known to be the disk
  bool is_proven = false;                     // its lines are moves even if they are no solution
  bool has_ambiguous_column = false;          // which might be the disk, and then would be wrong
};

// Names that say which peg is the first and the third, in that order.
std::span<const PegNames> get_ordered_peg_names();

Peg find_peg(const Token& token, const PegNames& pegs);
bool has_numbered_pegs(const PegNames& pegs);
std::string get_shape(const LineTokens& tokens, const PegNames& pegs);

// Returns the index of the number after a word such as "disk".
std::optional<std::size_t> find_labelled_disk(const LineTokens& tokens);
// Returns the indices of the fields that could be pegs.
std::vector<std::size_t> list_peg_fields(const LineTokens& tokens, const PegNames& pegs);
// Returns the columns that "from", "to" or an arrow mark.
std::optional<Columns> find_marked_columns(const LineTokens& tokens, const PegNames& pegs);
// Whether the field after the two `columns` is the remaining peg, as in a call.
bool names_third_peg(const LineTokens& tokens, const Columns& columns, const PegNames& pegs);
// Whether its words are those of one move, and not of a title or a call.
bool states_move(const LineTokens& tokens, const PegNames& pegs);

ParsedMove read_columns(const LineTokens& tokens, const Columns& columns, const PegNames& pegs);

enum class LineKind {
  move,
  candidate,  // it names two pegs in a shape that the format lacks
  malformed,  // it has the shape of a move, but for one peg
  annotation,
  other,
};

struct ParsedLine {
  LineKind kind = LineKind::other;
  ParsedMove move{};
  bool has_two_fields = false;  // that could be pegs; not set for a move
  // Of a candidate:
  Pattern pattern{};
  bool states_move = false;
  bool ends_with_move = false;
  bool has_prompt = false;  // that move is not the end of a phrase such as "disks from A to C"
};

ParsedLine parse_line(const LineTokens& tokens, const MoveFormat& format);

}  // namespace hanoi
