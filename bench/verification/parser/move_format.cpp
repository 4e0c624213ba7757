#include "bench/verification/parser/move_format.hpp"

#include <algorithm>

#include <charconv>

#include "bench/verification/lines.hpp"

namespace hanoi {
namespace {

bool is_field(const Token& token, const PegNames& pegs) {
  return token.kind == TokenKind::number || find_peg(token, pegs) != no_peg;
}

bool is_call(const LineTokens& tokens) {
  return std::ranges::adjacent_find(tokens, [](const Token& name, const Token& next) {
           return name.kind == TokenKind::word && next.text.starts_with('(');
         }) != tokens.end();
}

// Returns the columns of `pattern` in the end of `tokens`, if that has its shape. Its two peg
// columns may hold anything.
std::optional<Columns> match_suffix(const LineTokens& tokens, const Pattern& pattern,
                                    const PegNames& pegs) {
  if (tokens.size() < pattern.example.size()) return std::nullopt;
  const std::size_t offset = tokens.size() - pattern.example.size();
  const auto& [from, to, disk] = pattern.columns;
  for (std::size_t i = 0; i < pattern.example.size(); ++i) {
    const Token& expected = pattern.example[i];
    const Token& token = tokens[offset + i];
    const bool are_fields =
        token.kind == expected.kind && is_field(token, pegs) && is_field(expected, pegs);
    if (i != from && i != to && !are_fields && token != expected) return std::nullopt;
  }
  return Columns{from + offset, to + offset,
                 disk.transform([offset](std::size_t i) { return i + offset; })};
}

// For a line with the shape of a move and one known peg. A fourth peg resembles the known one, but
// two bare fields may also be "3 7" or "3 disks".
LineKind classify_unknown_peg(const LineTokens& tokens, const Columns& columns) {
  const Token& from = tokens[columns.from];
  const Token& to = tokens[columns.to];
  const bool is_alike = from.kind == to.kind &&
                        (from.kind == TokenKind::number || from.text.size() == to.text.size());
  if (is_alike && tokens.size() > 2) return LineKind::move;
  return is_alike || tokens.size() > 2 ? LineKind::malformed : LineKind::other;
}

bool has_prompt(const LineTokens& tokens, std::size_t offset) {
  const Token& previous = tokens[offset - 1];
  return previous.kind == TokenKind::punctuation ||
         (previous.keyword != Keyword::from && tokens[offset].keyword != Keyword::from);
}

// Returns a move, a malformed line, or any other line with the move that it may end with.
ParsedLine match_patterns(const LineTokens& tokens, const MoveFormat& format) {
  ParsedLine line;
  for (const Pattern& pattern : format.patterns) {
    const std::optional<Columns> columns = match_suffix(tokens, pattern, format.pegs);
    if (!columns) continue;
    const ParsedMove move = read_columns(tokens, *columns, format.pegs);
    const std::size_t offset = tokens.size() - pattern.example.size();
    if (offset == 0 && has_known_pegs(move)) return {LineKind::move, move};
    if (has_known_pegs(move)) {
      if (tokens[offset - 1].text == "," && is_call(tokens)) continue;  // a call's last arguments
      line.pattern.columns = *columns;
      line.ends_with_move = true;
      line.has_prompt = has_prompt(tokens, offset);
    } else if (offset == 0 && move.from != move.to) {
      const LineKind kind = classify_unknown_peg(tokens, *columns);
      if (kind == LineKind::move) return {kind, move};
      if (kind == LineKind::malformed) line.kind = kind;
    }
  }
  return line;
}

// Returns the columns of a line that names just two pegs, or that states a move between two.
std::optional<Columns> find_candidate_columns(const LineTokens& tokens, const PegNames& pegs) {
  std::optional<Columns> columns = find_marked_columns(tokens, pegs);
  if (columns && states_move(tokens, pegs)) return columns;
  if (is_call(tokens)) return std::nullopt;
  if (has_numbered_pegs(pegs))
    return columns && names_third_peg(tokens, *columns, pegs) ? std::nullopt : columns;
  const std::vector<std::size_t> fields = list_peg_fields(tokens, pegs);
  if (fields.size() != 2) return std::nullopt;
  return columns.value_or(Columns{fields[0], fields[1], find_labelled_disk(tokens)});
}

}  // namespace

std::span<const PegNames> get_ordered_peg_names() {
  static const std::vector<PegNames> names{
      {"A", "B", "C"}, {"a", "b", "c"}, {"1", "2", "3"}, {"0", "1", "2"}};
  return names;
}

Peg find_peg(const Token& token, const PegNames& pegs) {
  return static_cast<Peg>(std::ranges::find(pegs, token.text) - pegs.begin());
}

bool has_numbered_pegs(const PegNames& pegs) { return is_digit(pegs[0][0]); }

std::string get_shape(const LineTokens& tokens, const PegNames& pegs) {
  std::string shape;
  for (const Token& token : tokens) {
    if (!is_field(token, pegs)) shape += token.text;
    shape += static_cast<char>(token.kind);
  }
  return shape;
}

std::optional<std::size_t> find_labelled_disk(const LineTokens& tokens) {
  bool is_labelled = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (is_labelled && tokens[i].kind == TokenKind::number) return i;
    if (tokens[i].keyword != Keyword::filler) is_labelled = tokens[i].keyword == Keyword::disk;
  }
  return std::nullopt;
}

std::vector<std::size_t> list_peg_fields(const LineTokens& tokens, const PegNames& pegs) {
  const bool is_numbered = has_numbered_pegs(pegs);
  const std::optional<std::size_t> disk = is_numbered ? find_labelled_disk(tokens) : std::nullopt;
  std::vector<std::size_t> fields;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (is_numbered ? tokens[i].kind == TokenKind::number && i != disk
                    : find_peg(tokens[i], pegs) != no_peg)
      fields.push_back(i);
  }
  return fields;
}

std::optional<Columns> find_marked_columns(const LineTokens& tokens, const PegNames& pegs) {
  const std::vector<std::size_t> fields = list_peg_fields(tokens, pegs);
  if (fields.size() < 2) return std::nullopt;
  // A marker applies to the next field. These are indices into `fields`.
  std::optional<std::size_t> from;
  std::optional<std::size_t> to;
  std::optional<std::size_t>* marked = nullptr;
  bool points_back = false;
  for (std::size_t i = 0, field = 0; field < fields.size(); ++i) {
    const Keyword keyword = tokens[i].keyword;
    if (i == fields[field]) {
      if (marked != nullptr && !*marked) *marked = field;
      marked = nullptr;
      ++field;
    } else if (keyword == Keyword::from || keyword == Keyword::source ||
               keyword == Keyword::back_arrow) {
      marked = &from;
      points_back = points_back || keyword == Keyword::back_arrow;
    } else if (keyword == Keyword::to || keyword == Keyword::target) {
      marked = &to;
    }
  }
  if (from && !to) to = points_back || *from + 1 == fields.size() ? *from - 1 : *from + 1;
  if (!to || *to >= fields.size() || (!from && *to == 0)) return std::nullopt;
  return Columns{fields[from.value_or(*to - 1)], fields[*to], find_labelled_disk(tokens)};
}

bool names_third_peg(const LineTokens& tokens, const Columns& columns, const PegNames& pegs) {
  const std::vector<std::size_t> fields = list_peg_fields(tokens, pegs);
  const auto next = std::ranges::upper_bound(fields, std::max(columns.from, columns.to));
  const ParsedMove move = read_columns(tokens, columns, pegs);
  return next != fields.end() && has_known_pegs(move) &&
         find_peg(tokens[*next], pegs) == third_peg(move.from, move.to);
}

bool states_move(const LineTokens& tokens, const PegNames& pegs) {
  if (find_labelled_disk(tokens)) return true;
  if (is_call(tokens) || std::ranges::contains(tokens, Keyword::plural, &Token::keyword))
    return false;
  return std::ranges::contains(tokens, Keyword::move, &Token::keyword) ||
         std::ranges::all_of(tokens, [&pegs](const Token& token) {
           return token.kind != TokenKind::word || is_field(token, pegs) ||
                  token.keyword == Keyword::neutral || token.keyword == Keyword::from ||
                  token.keyword == Keyword::to;
         });
}

ParsedMove read_columns(const LineTokens& tokens, const Columns& columns, const PegNames& pegs) {
  ParsedMove move{find_peg(tokens[columns.from], pegs), find_peg(tokens[columns.to], pegs),
                  std::nullopt};
  if (columns.disk) {
    const std::string& text = tokens[*columns.disk].text;
    std::int16_t number = -1;  // stays so if it is out of range
    std::from_chars(text.data(), text.data() + text.size(), number);
    move.disk = number;
  }
  return move;
}

ParsedLine parse_line(const LineTokens& tokens, const MoveFormat& format) {
  ParsedLine line = match_patterns(tokens, format);
  if (line.kind == LineKind::move) return line;
  std::optional<Columns> candidate =
      line.ends_with_move ? std::optional(line.pattern.columns) : std::nullopt;
  if (line.kind == LineKind::malformed || tokens.empty()) return line;

  line.has_two_fields = list_peg_fields(tokens, format.pegs).size() > 1;
  line.states_move = states_move(tokens, format.pegs);
  const std::optional<Columns> marked = find_marked_columns(tokens, format.pegs);
  if (format.is_free_form && line.states_move && marked) {
    const ParsedMove move = read_columns(tokens, *marked, format.pegs);
    if (has_known_pegs(move)) return {LineKind::move, move};
  }
  if (!candidate) candidate = find_candidate_columns(tokens, format.pegs);
  if (candidate) line.move = read_columns(tokens, *candidate, format.pegs);
  if (candidate && has_known_pegs(line.move)) {
    line.kind = LineKind::candidate;
    line.pattern = {tokens, *candidate};
  } else if (format.annotation_shapes.contains(get_shape(tokens, format.pegs))) {
    line.kind = LineKind::annotation;
  }
  return line;
}

}  // namespace hanoi
