#include "bench/verification/parser/format_detector.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>

#include "bench/verification/parser/disk_column.hpp"
#include "bench/verification/parser/solution_tracker.hpp"

namespace hanoi {
namespace {

constexpr std::size_t max_candidate_count = 4;  // of peg names, and of shapes for each
constexpr std::size_t max_field_count = 12;     // in a move whose pegs are not marked
constexpr double min_share = 0.75;              // of pegs in a peg column, and of moves in a block
constexpr int min_proof_count = 7;              // fewer lines can form the cycle by chance

struct LineMove {
  std::size_t index = 0;
  ParsedMove move;
};

// The lines of one or more shapes, read as moves.
struct Reading {
  std::vector<Pattern> patterns;
  std::vector<LineMove> moves;
  bool is_marked = false;
  bool has_third_peg = false;

  [[nodiscard]] int get_count() const { return static_cast<int>(moves.size()); }
  // Counts the pairs of consecutive moves for which `predicate` holds.
  [[nodiscard]] int count_steps(
      const std::function<bool(const LineMove&, const LineMove&)>& predicate) const {
    int count = 0;
    for (std::size_t i = 1; i < moves.size(); ++i)
      count += predicate(moves[i - 1], moves[i]) ? 1 : 0;
    return count;
  }
  [[nodiscard]] bool changes_pegs() const {
    return count_steps([](const LineMove& a, const LineMove& b) {
             return a.move.from != b.move.from || a.move.to != b.move.to;
           }) > 0;
  }
};

int compute_score(const Reading& reading) {
  int score = 0;
  std::array previous{no_peg, no_peg};
  for (const auto& [index, move] : reading.moves) {
    const bool is_valid = has_known_pegs(move) && move.from != move.to;
    const Peg unused = is_valid ? third_peg(move.from, move.to) : no_peg;
    score += is_valid && !std::ranges::contains(previous, unused) ? 1 : -1;
    if (!is_valid) --score;
    previous = {previous[1], unused};
  }
  return score;
}

// In a short text, several pairs of columns can form the cycle, and only one a solution.
std::pair<int, std::size_t> rank_columns(const Reading& reading) {
  const auto moves =
      std::ranges::to<std::vector>(std::views::transform(reading.moves, &LineMove::move));
  return {compute_score(reading), count_accepted({}, moves)};
}

// Returns the words after "from" and "to" in the lines that have a labelled disk.
std::set<std::string> list_marked_words(std::span<const LineTokens> lines) {
  std::set<std::string> words;
  for (const LineTokens& line : lines) {
    if (!find_labelled_disk(line)) continue;
    bool is_marked = false;
    for (const Token& token : line) {
      if (token.keyword == Keyword::neutral) continue;
      if (is_marked && token.kind == TokenKind::word) words.insert(token.text);
      is_marked = token.keyword == Keyword::from || token.keyword == Keyword::to;
    }
  }
  return words;
}

// Two moves of one shape that differ in both pegs name all three. If a faulty program never changes
// one of its pegs, only the marked words do.
std::vector<PegNames> list_peg_names(std::span<const LineTokens> lines,
                                     const std::optional<PegNames>& known_pegs) {
  std::map<std::set<std::string>, int> votes;
  std::map<std::size_t, std::vector<const LineTokens*>> lines_by_length;
  for (const LineTokens& line : lines) {
    std::vector<const LineTokens*>& earlier = lines_by_length[line.size()];
    for (const LineTokens* other :
         earlier | std::views::reverse | std::views::take(max_candidate_count)) {
      std::set<std::string> names;
      for (std::size_t i = 0; i < line.size() && names.size() <= 3; ++i) {
        const Token& token = (*other)[i];
        if (line[i].kind == TokenKind::word && token.kind == TokenKind::word && line[i] != token)
          names.insert({line[i].text, token.text});
      }
      if (names.size() == 3) ++votes[names];
    }
    earlier.push_back(&line);
  }
  if (const auto words = list_marked_words(lines); words.size() == 3) ++votes[words];
  auto candidates = std::ranges::to<std::vector>(get_ordered_peg_names());
  if (known_pegs) candidates.push_back(*known_pegs);
  for (std::size_t count = 0; count < max_candidate_count && !votes.empty(); ++count) {
    const auto best =
        std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    PegNames names;
    std::ranges::copy(best->first, names.begin());
    if (!std::ranges::contains(candidates, names)) candidates.push_back(names);
    votes.erase(best);
  }
  return candidates;
}

// Reads lines of one shape by their marked columns, or else by the two that score best.
std::optional<Reading> read_shape(std::span<const LineTokens> lines,
                                  std::span<const std::size_t> indices, const PegNames& pegs) {
  const LineTokens& example = lines[indices[0]];
  const auto read_with_columns = [&](const Columns& columns) -> std::optional<Reading> {
    Reading reading{{{example, columns}}, {}};
    double peg_count = 0;
    for (const std::size_t index : indices) {
      const ParsedMove& move =
          reading.moves.emplace_back(index, read_columns(lines[index], columns, pegs)).move;
      if (has_known_pegs(move)) ++peg_count;
    }
    return peg_count >= min_share * reading.get_count() ? std::optional(reading) : std::nullopt;
  };
  std::vector<std::size_t> fields = list_peg_fields(example, pegs);
  const auto is_constant = [&](std::size_t field) {
    return std::ranges::all_of(
        indices, [&](std::size_t index) { return lines[index][field] == example[field]; });
  };
  const auto precedes_third_peg = [&](const Columns& columns) {
    return std::ranges::all_of(
        indices, [&](std::size_t index) { return names_third_peg(lines[index], columns, pegs); });
  };
  std::optional<Columns> marked = find_marked_columns(example, pegs);
  // A marker may be followed by a fixed word that is also a peg's name, as in "from source left".
  if (marked && fields.size() > 2 && indices.size() > 1 && !has_numbered_pegs(pegs) &&
      (is_constant(marked->from) || is_constant(marked->to)))
    marked.reset();
  std::optional<Reading> best = marked.and_then(read_with_columns);
  if (best) {
    best->has_third_peg = !states_move(example, pegs) && precedes_third_peg(*marked);
    best->is_marked = !best->has_third_peg;
    return best;
  }
  if (fields.size() > 2) std::erase_if(fields, is_constant);
  bool has_third_peg = fields.size() > 2 && !has_numbered_pegs(pegs);
  for (std::size_t second = 1; second < fields.size() && fields.size() <= max_field_count;
       ++second) {
    has_third_peg = has_third_peg || precedes_third_peg({fields[second - 1], fields[second]});
    for (std::size_t first = 0; first < second; ++first) {
      const std::optional<Reading> reading =
          read_with_columns({fields[first], fields[second], find_labelled_disk(example)});
      if (reading && (!best || rank_columns(*reading) >= rank_columns(*best))) best = reading;
    }
  }
  if (best) best->has_third_peg = has_third_peg;
  return best;
}

// Returns the readings of the commonest shapes, marked ones first.
std::vector<Reading> read_shapes(std::span<const LineTokens> lines, const PegNames& pegs) {
  std::map<std::string, std::vector<std::size_t>> indices_by_shape;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (list_peg_fields(lines[index], pegs).size() > 1)
      indices_by_shape[get_shape(lines[index], pegs)].push_back(index);
  }
  std::vector<Reading> readings;
  for (const auto& [shape, indices] : indices_by_shape) {
    if (std::optional<Reading> reading = read_shape(lines, indices, pegs))
      readings.push_back(std::move(*reading));
  }
  std::ranges::stable_sort(readings, std::greater(), [](const Reading& reading) {
    return std::pair(reading.is_marked, reading.get_count());
  });
  readings.resize(std::min(readings.size(), 2 * max_candidate_count));
  return readings;
}

// Reads every line that states a move in English, if their shape keeps changing. Two solutions and
// a prompt change it only a few times.
std::optional<Reading> read_free_form(std::span<const LineTokens> lines, const PegNames& pegs) {
  Reading reading;
  std::vector<std::string> shapes;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::optional<Columns> columns = find_marked_columns(lines[index], pegs);
    if (!columns || !states_move(lines[index], pegs)) continue;
    reading.moves.emplace_back(index, read_columns(lines[index], *columns, pegs));
    shapes.push_back(get_shape(lines[index], pegs));
  }
  const std::size_t repeat_count = std::ranges::unique(shapes).size();
  return repeat_count == 0 || shapes.size() - repeat_count > max_candidate_count
             ? std::optional(reading)
             : std::nullopt;
}

bool are_interleaved(const Reading& a, const Reading& b) {
  return a.moves.front().index < b.moves.back().index &&
         b.moves.front().index < a.moves.back().index;
}

// Adds the lines of `other` if that gives at least `min_score`, and returns whether it did.
bool merge_reading(Reading& reading, const Reading& other, int min_score) {
  Reading merged = reading;
  merged.moves.clear();
  std::ranges::set_union(reading.moves, other.moves, std::back_inserter(merged.moves), {},
                         &LineMove::index, &LineMove::index);
  if (compute_score(merged) < min_score) return false;
  merged.patterns.insert(merged.patterns.end(), other.patterns.begin(), other.patterns.end());
  reading = std::move(merged);
  return true;
}

enum class Evidence { none, plausible, proven };

// Numbers and single letters occur in any text, so they need more evidence than words do.
Evidence assess_reading(const Reading& reading, const MoveFormat& format, int disk_count) {
  const int count = reading.get_count();
  const int score = compute_score(reading);
  const LineTokens& example = reading.patterns[0].example;
  const bool is_statement = states_move(example, format.pegs);
  const bool has_names = !has_numbered_pegs(format.pegs) && format.granularity == Granularity::word;
  const bool is_explicit = reading.is_marked || (has_names && !reading.has_third_peg);
  const auto is_same_peg = [](const LineMove& line) { return line.move.from == line.move.to; };
  if (!reading.is_marked && count > 1 && std::ranges::all_of(reading.moves, is_same_peg))
    return Evidence::none;
  if (!reading.changes_pegs())
    return is_explicit || disk_count == 1 ? Evidence::proven : Evidence::none;
  // Without words, nothing says which two of three pegs are meant.
  if (reading.has_third_peg && format.granularity == Granularity::character) return Evidence::none;

  const std::size_t line_count = reading.moves.back().index - reading.moves.front().index + 1;
  const bool is_contiguous = count >= min_share * static_cast<double>(line_count);
  const bool is_perfect = score == count && count >= min_proof_count;
  if (!is_explicit && !is_perfect && (!is_contiguous || count < 3 || reading.has_third_peg))
    return Evidence::none;
  // The moves of the smallest disk alone form a chain. Its neighbours may be moves that were
  // missed.
  const int link_count = reading.count_steps(
      [](const LineMove& a, const LineMove& b) { return a.move.to == b.move.from; });
  if (!is_contiguous && count > 2 && link_count == count - 1) return Evidence::plausible;
  const bool follows_cycle = score > 0 && std::ranges::count_if(reading.moves, is_same_peg) < 2;
  return follows_cycle || (is_statement && is_explicit) ? Evidence::proven : Evidence::plausible;
}

struct Candidate {
  MoveFormat format;
  Reading reading;

  [[nodiscard]] std::pair<bool, int> get_rank() const {
    return {format.is_proven && reading.get_count() > 1, compute_score(reading)};
  }
};

// Replaces `best` by any better candidate with the pegs and the granularity of `format`.
void search_shapes(std::span<const LineTokens> lines, const MoveFormat& format, int disk_count,
                   std::optional<Candidate>& best) {
  const std::vector<Reading> readings = read_shapes(lines, format.pegs);
  const std::optional<Reading> free_form = read_free_form(lines, format.pegs);
  for (const Reading& seed : readings) {
    // One pair of pegs throughout is a title, unless its words say otherwise.
    if (!seed.changes_pegs() && !states_move(seed.patterns[0].example, format.pegs)) continue;
    Candidate candidate{format, seed};
    // A second shape serves the base case. Lines that come apart from these are another solution.
    for (const Reading& other : readings) {
      if (other.get_count() < 2 || other.has_third_peg || !are_interleaved(seed, other)) continue;
      // Unmarked columns were selected for their score, so they must also improve on `other`.
      const int score = compute_score(candidate.reading);
      merge_reading(candidate.reading, other,
                    1 + (seed.is_marked ? score : std::max(score, compute_score(other))));
    }
    candidate.format.is_free_form =
        free_form &&
        merge_reading(candidate.reading, *free_form, compute_score(candidate.reading) + 2);
    const Evidence evidence = assess_reading(candidate.reading, format, disk_count);
    candidate.format.is_proven = evidence == Evidence::proven;
    if (evidence != Evidence::none && (!best || candidate.get_rank() > best->get_rank()))
      best = std::move(candidate);
  }
}

// Returns the shapes that occur among `moves`, and again after another move.
std::set<std::string> list_annotation_shapes(std::span<const LineTokens> lines,
                                             std::span<const LineMove> moves,
                                             const PegNames& pegs) {
  std::map<std::string, std::set<std::size_t>> gaps_by_shape;
  for (std::size_t index = 0, gap = 0; index < lines.size(); ++index) {
    if (gap < moves.size() && moves[gap].index == index) ++gap;
    gaps_by_shape[get_shape(lines[index], pegs)].insert(gap);
  }
  std::set<std::string> shapes;
  for (const auto& [shape, gaps] : gaps_by_shape) {
    if (gaps.size() > 1 && gaps != std::set{0UZ, moves.size()}) shapes.insert(shape);
  }
  return shapes;
}

}  // namespace

std::optional<DetectedFormat> detect_format(std::span<const std::string> lines, int disk_count,
                                            const std::optional<PegNames>& known_pegs) {
  std::optional<Candidate> best;
  std::map<Granularity, std::vector<LineTokens>> tokens;
  for (const Granularity granularity : {Granularity::word, Granularity::character}) {
    for (const std::string& line : lines)
      tokens[granularity].push_back(tokenize_line(line, granularity));
    for (const PegNames& pegs : list_peg_names(tokens[granularity], known_pegs)) {
      if (granularity == Granularity::word || !has_numbered_pegs(pegs))
        search_shapes(tokens[granularity], {pegs, granularity}, disk_count, best);
    }
  }
  if (!best) return std::nullopt;

  auto& [format, reading] = *best;
  format.patterns = reading.patterns;
  const std::span<const LineTokens> all_tokens = tokens[format.granularity];
  format.annotation_shapes = list_annotation_shapes(all_tokens, reading.moves, format.pegs);
  detect_disk_columns(format, all_tokens, disk_count);
  return DetectedFormat{format, reading.moves.front().index};
}

}  // namespace hanoi
