#include "bench/verification/parser/move_parser.hpp"

#include <algorithm>
#include <format>

#include "bench/verification/parser/format_detector.hpp"

namespace hanoi {
namespace {

constexpr std::size_t window_size = 1024;  // lines
constexpr std::size_t cache_size = 1024;   // lines
constexpr std::size_t max_lookahead_lines = 256;
constexpr std::ptrdiff_t lookahead_moves = 3;  // which settle whether one is missing before them
constexpr std::size_t max_pattern_count = 16;
constexpr int max_format_count = 6;

enum class Role {
  move,           // the moves after it need it, as they do the first one behind a prompt
  possible_move,  // behind a prompt: the solution for one disk, or one move too many
  ambiguous,      // it may be the move that is missing, or the cause of an error
  surplus,        // inside a solution that does not need it
  outside,        // a title, or a part of a solution in another format
};

// `moves` has that of `candidate`, and then those after it.
Role classify_candidate(const ParsedLine& candidate, std::span<const ParsedMove> moves,
                        const SolutionTracker& tracker) {
  const std::size_t count_with = count_accepted(tracker, moves);
  const std::size_t count_without = count_accepted(tracker, moves.subspan(1));
  const bool is_last = moves.size() == 1;
  const bool continues = tracker.is_next(candidate.move);
  if (is_last ? continues && !tracker.is_complete() : count_with > count_without + 1) {
    // At either end of a solution, a title can name the pegs of the missing move by chance.
    if (candidate.states_move || candidate.has_prompt || (continues && !is_last)) return Role::move;
    if (continues || candidate.ends_with_move) return Role::ambiguous;
  } else if (candidate.has_prompt && tracker.is_complete() && count_with == moves.size()) {
    return Role::possible_move;
  }
  const bool is_inside = !is_last && !tracker.is_complete();
  const bool is_among_moves = is_inside || (candidate.states_move && tracker.get_move_count() > 0);
  if (is_among_moves && count_without + 1 < moves.size()) return Role::ambiguous;
  return is_inside ? Role::surplus : Role::outside;
}

void record_first(std::string& description, const Line& line) {
  if (description.empty()) description = format_line(line);
}

VerificationResult create_undecided_result(std::string reason) {
  return {VerificationStatus::cannot_tell, std::move(reason)};
}

VerificationResult report_unparsed_line(const std::string& line) {
  return create_undecided_result(
      line + " was not understood: it may be a move, but is not part of a complete solution");
}

}  // namespace

MoveParser::MoveParser(const Puzzle& expected, std::optional<MoveFormat> format)
    : expected_(expected) {
  if (format) use_format(std::move(*format));
}

void MoveParser::use_format(MoveFormat format) {
  validator_.emplace(expected_, format);
  const auto& [example, columns] = format.patterns.front();
  has_step_numbers_ = std::ranges::count(example, TokenKind::number, &Token::kind) >
                      (columns.disk ? 1 : 0) + (has_numbered_pegs(format.pegs) ? 2 : 0);
  cache_.resize(cache_size);
  format_ = std::move(format);
}

void MoveParser::add_line(const Line& line, bool must_be_move) {
  if (!format_) {
    if (line.text.find_first_not_of(" \t") == std::string_view::npos) return;
    window_.push_back({line.number, std::string(line.text), must_be_move});
    if (window_.size() == window_size) detect_in_window(false);
    return;
  }
  const ParsedLine& parsed = parse_cached(line.text);

  if (parsed.kind != LineKind::candidate && lookahead_.empty())
    return dispatch_line(parsed, line, must_be_move);
  BufferedLine buffered{line.number, std::string(line.text), must_be_move, parsed};
  if (buffered.parsed.kind == LineKind::candidate) resolve_candidate();
  lookahead_.push_back(std::move(buffered));
  const auto is_move = [](const BufferedLine& each) { return each.parsed.kind == LineKind::move; };
  if (lookahead_.size() == max_lookahead_lines ||
      std::ranges::count_if(lookahead_, is_move) == lookahead_moves)
    resolve_candidate();
}

void MoveParser::dispatch_line(const ParsedLine& parsed, const Line& line, bool must_be_move) {
  if (parsed.kind == LineKind::move) return add_move(parsed.move, line);
  if (parsed.has_two_fields) has_other_lines_ = true;
  if (parsed.kind == LineKind::other && validator_->get_tracker().is_complete())
    return forward_line(line, must_be_move);
  skip_line(line, must_be_move || parsed.kind == LineKind::malformed);
}

void MoveParser::detect_in_window(bool is_last) {
  std::vector<std::string> texts;
  texts.reserve(window_.size());
  for (const BufferedLine& line : window_) texts.push_back(line.text);
  std::optional<DetectedFormat> detected =
      detect_format(texts, std::max(expected_.disks, 1), known_pegs_);
  // Moves that begin late in the window have not shown all their shapes yet.
  if (detected && (is_last || detected->first_index < window_size / 2))
    use_format(std::move(detected->format));
  const std::size_t count = format_ || is_last ? window_.size() : window_size / 2;
  for (const BufferedLine& line : std::span(window_).first(count)) {
    if (format_) add_line({line.number, line.text}, line.must_be_move);
    if (!format_) skip_line({line.number, line.text}, line.must_be_move);
  }
  window_.erase(window_.begin(), window_.begin() + static_cast<std::ptrdiff_t>(count));
}

const ParsedLine& MoveParser::parse_cached(std::string_view text) {
  const std::string_view key = has_step_numbers_ ? mask_long_numbers(text, key_buffer_) : text;
  auto& [cached_key, parsed] = cache_[std::hash<std::string_view>{}(key) % cache_size];
  if (cached_key != key) {
    cached_key = key;
    parsed = parse_line(tokenize_line(text, format_->granularity), *format_);
  }
  return parsed;
}

void MoveParser::add_move(const ParsedMove& move, const Line& line) {
  if (move_count_++ == 0) first_move_ = format_line(line);
  if (move_count_ == 2 && line.number > last_move_number_ + 1) has_other_lines_ = true;
  last_move_number_ = line.number;
  validator_->add_move(move, line);
  if (reversed_ && (!reversed_->add_move({move.to, move.from, std::nullopt}) ||
                    reversed_->take_solved().value_or(Puzzle{}).disks == 1))
    reversed_.reset();
}

void MoveParser::resolve_candidate() {
  if (lookahead_.empty()) return;
  const std::vector<BufferedLine> buffered = std::exchange(lookahead_, {});
  const ParsedLine& candidate = buffered[0].parsed;
  const Line line{buffered[0].number, buffered[0].text};
  std::vector<ParsedMove> moves;
  for (const BufferedLine& each : buffered) {
    if (moves.empty() || each.parsed.kind == LineKind::move) moves.push_back(each.parsed.move);
  }

  const Role role = validator_->is_following()
                        ? classify_candidate(candidate, moves, validator_->get_tracker())
                        : Role::outside;
  switch (role) {
    case Role::possible_move:
      record_first(rules_out_wrong_, line);
      [[fallthrough]];
    case Role::move:
      add_move(candidate.move, line);
      if (format_->patterns.size() >= max_pattern_count) break;
      format_->patterns.push_back(candidate.pattern);
      cache_.assign(cache_size, {});
      break;
    case Role::ambiguous:
      record_first(rules_out_both_, line);
      break;
    case Role::surplus:
      skip_line(line, true);
      break;
    case Role::outside:
      has_other_lines_ = true;
      if (!candidate.states_move) record_first(first_title_, line);
      forward_line(line, buffered[0].must_be_move || candidate.states_move ||
                             validator_->get_tracker().is_next(candidate.move));
  }
  for (const BufferedLine& each : std::span(buffered).subspan(1))
    dispatch_line(each.parsed, {each.number, each.text}, each.must_be_move);
}

void MoveParser::forward_line(const Line& line, bool must_be_move) {
  if (depth_ + 1 == max_format_count) return skip_line(line, true);
  if (!next_) {
    next_ = std::make_unique<MoveParser>(expected_, std::nullopt);
    next_->depth_ = depth_ + 1;
    next_->known_pegs_ = format_->pegs;
  }
  next_->add_line(line, must_be_move);
}

void MoveParser::skip_line(const Line& line, bool must_be_move) {
  if (!line.text.empty()) record_first(first_skipped_, line);
  if (must_be_move) record_first(rules_out_right_, line);
}

VerificationResult MoveParser::finish_own_format(TextEnding ending) {
  const VerificationResult result = validator_->finish(ending);
  if (!rules_out_both_.empty()) return report_unparsed_line(rules_out_both_);
  if (result.status != VerificationStatus::wrong) {
    if (!rules_out_right_.empty()) return report_unparsed_line(rules_out_right_);
    return format_->has_ambiguous_column
               ? create_undecided_result(
                     std::format("the pegs are right, but a number in lines such as {} "
                                 "may be the disk, and then is wrong",
                                 first_move_))
               : result;
  }
  if (!rules_out_wrong_.empty()) return report_unparsed_line(rules_out_wrong_);
  if (reversed_ && reversed_->is_complete() && move_count_ > 1) {
    return create_undecided_result(std::format(
        "the moves are a solution only if lines such as {} name their pegs the other way round",
        first_move_));
  }
  // Beside another format, one or two lines may be a legend, or a part of its solution.
  const bool is_proven =
      format_->is_proven && (move_count_ > 2 || (depth_ == 0 && !has_other_lines_));
  return is_proven ? result : report_unparsed_line(first_move_);
}

VerificationResult MoveParser::finish(TextEnding ending) {
  if (!format_) detect_in_window(true);
  resolve_candidate();
  VerificationResult other = next_ ? next_->finish(ending) : VerificationResult{};
  if (move_count_ == 0)
    return rules_out_right_.empty() ? other : report_unparsed_line(rules_out_right_);
  VerificationResult result = finish_own_format(ending);
  if (!result.is_solution() || other.reason.empty()) return result;
  if (!other.is_solution()) return other;

  if (result.solved.contains(expected_.disks) != other.solved.contains(expected_.disks)) {
    return report_unparsed_line(other.solved.contains(expected_.disks) ? first_move_
                                                                       : next_->first_move_);
  }
  if (result.route != other.route && format_->pegs == next_->get_format()->pegs) {
    return {VerificationStatus::wrong,
            std::format("one solution goes {}, but another goes {}", result.route, other.route)};
  }
  for (const auto& [size, count] : other.solved) result.solved[size] += count;
  if (result.remark.empty() && !other.remark.empty())
    std::tie(result.route, result.remark) = std::tie(other.route, other.remark);
  result.has_ordered_pegs = result.has_ordered_pegs && other.has_ordered_pegs;
  if (next_->get_move_count() > 1) first_title_.clear();
  return describe_solutions(result);
}

}  // namespace hanoi
