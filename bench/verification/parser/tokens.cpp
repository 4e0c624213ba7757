#include "bench/verification/parser/tokens.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <unordered_map>

#include "bench/verification/lines.hpp"

namespace hanoi {
namespace {

constexpr std::size_t max_token_count = 160;  // a prompt and a move, a letter to a token

enum class CharacterClass { layout, punctuation, digit, latin, han, other_letter };

CharacterClass classify_character(char32_t code) {
  using enum CharacterClass;
  const auto is_within = [code](char32_t first, char32_t last) {
    return code >= first && code <= last;
  };
  if (code <= ' ' || code == 0xA0 || code == 0x3000 || code == 0xFEFF || is_within(U'─', U'╿'))
    return layout;
  if (is_within('0', '9')) return digit;
  if (is_within('A', 'Z') || is_within('a', 'z') || is_within(U'À', U'ɏ')) return latin;
  if (is_within(0x3400, 0x9FFF)) return han;
  const bool is_symbol = code < U'À' || is_within(0x2000, 0x2BFF) || is_within(0x3001, 0x303F) ||
                         is_within(0xFE00, 0xFF20);
  return is_symbol ? punctuation : other_letter;
}

// Includes thousands separators, a fraction and an exponent, as in 1,023 and 4.1e-06.
std::size_t get_number_length(std::string_view text) {
  const auto count_digits = [text](std::size_t start) {
    return start >= text.size()
               ? 0
               : std::min(text.find_first_not_of("0123456789", start), text.size()) - start;
  };
  for (std::size_t end = count_digits(0);;) {
    const std::string_view rest = text.substr(end);
    const std::size_t start = end + (rest.starts_with("e-") || rest.starts_with("e+") ? 2 : 1);
    const std::size_t count = count_digits(start);
    const bool continues =
        count > 0 && (start == end + 2 || rest[0] == '.' || (rest[0] == ',' && count == 3));
    if (!continues) return end;
    end = start + count;
  }
}

// Returns the class and the length in bytes of the character, number or escape that starts `text`.
std::pair<CharacterClass, std::size_t> scan_unit(std::string_view text) {
  if (text.starts_with("\033[")) {
    return {CharacterClass::layout,
            std::min(text.find_first_not_of("0123456789;?", 2), text.size() - 1) + 1};
  }
  if (is_digit(text[0])) return {CharacterClass::digit, get_number_length(text)};
  const char* end = text.data();
  const char32_t code =
      boost::locale::utf::utf_traits<char>::decode(end, text.data() + text.size());
  if (!boost::locale::utf::is_valid_codepoint(code)) return {CharacterClass::latin, 1};
  return {classify_character(code), static_cast<std::size_t>(end - text.data())};
}

Keyword classify_token(const Token& token) {
  using enum Keyword;
  const auto contains_any = [&token](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&token](auto part) { return token.text.contains(part); });
  };
  if (token.kind == TokenKind::punctuation) {
    if (contains_any({"<-", "<=", "←", "⇐"})) return back_arrow;
    if (contains_any({">", "→", "⇒", "➔", "➜", "⟶"})) return target;
    return token.text.contains(',') ? none : filler;
  }
  // clang-format off
  static const std::unordered_map<std::string, Keyword> keywords{
      {"disk", disk}, {"disc", disk}, {"ring", disk}, {"plate", disk},
      {"number", filler}, {"no", filler},
      {"from", from}, {"off", source}, {"source", source}, {"src", source},
      {"to", to}, {"onto", target}, {"into", target}, {"target", target},
      {"destination", target}, {"dest", target}, {"dst", target},
      {"move", move}, {"disks", plural}, {"discs", plural}, {"rings", plural}, {"moves", plural},
      {"step", neutral}, {"peg", neutral}, {"rod", neutral}, {"tower", neutral}};
  // clang-format on
  if (token.text.size() < 2 || !is_ascii_letter(token.text[0])) return none;
  std::string word = token.text;
  for (char& c : word) c |= ' ';  // lower case
  const auto keyword = keywords.find(word);
  return keyword == keywords.end() ? none : keyword->second;
}

}  // namespace

LineTokens tokenize_line(std::string_view line, Granularity granularity) {
  LineTokens tokens;
  for (CharacterClass previous = CharacterClass::layout; !line.empty();) {
    const auto [current, length] = scan_unit(line);
    std::string_view text = line.substr(0, length);
    line.remove_prefix(length);
    if (current == CharacterClass::digit) {
      while (text.size() > 1 && text[0] == '0' && is_digit(text[1])) text.remove_prefix(1);
      tokens.emplace_back(TokenKind::number, std::string(text));
    } else if (current == CharacterClass::punctuation) {
      if (tokens.empty()) continue;
      if (tokens.back().kind != TokenKind::punctuation) tokens.emplace_back(TokenKind::punctuation);
      tokens.back().text += text;
    } else if (current != CharacterClass::layout) {
      if (current != previous || granularity == Granularity::character) tokens.emplace_back();
      tokens.back().text += text;
    }
    previous = current;
    if (tokens.size() > max_token_count) return {};
  }
  if (!tokens.empty() && tokens.back().kind == TokenKind::punctuation) tokens.pop_back();
  for (Token& token : tokens) token.keyword = classify_token(token);
  return tokens;
}

std::string_view mask_long_numbers(std::string_view line, std::string& buffer) {
  if (buffer.size() < line.size()) buffer.resize(line.size());
  char* const begin = buffer.data();
  char* end = begin;
  int digit_count = 0;  // after any leading zeros
  for (const char c : line) {
    digit_count = is_digit(c) && (digit_count > 0 || c != '0') ? digit_count + 1 : 0;
    if (digit_count < 3) *end++ = c;
    if (digit_count == 3) end = std::fill_n(end - 2, 3, '9');
  }
  return {begin, end};
}

}  // namespace hanoi
