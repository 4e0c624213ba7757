#include "bench/program/source_text.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <ranges>

#include "bench/verification/lines.hpp"

namespace hanoi {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || (c & 0x80) != 0 || c == '_' ||
         c == '$';
}

bool is_any_of(std::string_view token, std::initializer_list<std::string_view> choices) {
  return std::ranges::contains(choices, token);
}

// Returns the length of `text` through the first `end` after `start`, or all of it.
std::size_t get_length_through(std::string_view text, std::string_view end, std::size_t start) {
  const std::size_t position = text.find(end, start);
  return position == npos ? text.size() : position + end.size();
}

// Returns the length of the space or the comment that begins `text`, or 0.
std::size_t get_gap_length(std::string_view text, Language language) {
  if (static_cast<unsigned char>(text[0]) <= ' ') return 1;
  if (text.starts_with(language == Language::python ? "#" : "//"))
    return get_length_through(text, "\n", 0);
  return language != Language::python && text.starts_with("/*") ? get_length_through(text, "*/", 2)
                                                                : 0;
}

std::size_t get_token_length(std::string_view text, Language language) {
  if (text[0] == '#' && language != Language::javascript) return get_length_through(text, "\n", 0);
  if (text.starts_with("R\"(")) return get_length_through(text, ")\"", 3);
  if (text.starts_with(R"(""")") || text.starts_with("'''"))
    return get_length_through(text, text.substr(0, 3), 3);
  std::size_t length = 1;
  if (text[0] == '"' || text[0] == '\'' || text[0] == '`') {
    const auto is_end = [&](char c) { return c == text[0] || (c == '\n' && text[0] != '`'); };
    while (length < text.size() && !is_end(text[length])) length += text[length] == '\\' ? 2U : 1U;
    return std::min(length + 1, text.size());
  }
  if (!is_name_character(text[0]))
    return is_any_of(text.substr(0, 2), {"::", "->", "=>", "++", "+=", "=="}) ? 2 : 1;
  const bool is_number = is_digit(text[0]);
  while (length < text.size() &&
         (is_name_character(text[length]) || (is_number && text[length] == '\'')))
    ++length;
  return length;
}

bool is_keyword(std::string_view token) {
  return is_any_of(token, {"if", "for", "while", "do", "switch", "catch", "return", "try",
                           "synchronized", "sizeof", "function", "else", "in", "and", "or", "not"});
}

// Returns the index of the token that names the function whose parameters open at `index`. In
// JavaScript, that may be the variable to which it is assigned.
std::size_t find_name_index(Tokens tokens, std::size_t index, Language language) {
  std::size_t start = index - 1;
  while (start > 0 && is_any_of(tokens[start], {"function", "async", "*"})) --start;
  return language == Language::javascript && start > 0 && tokens[start] == "=" ? start - 1
                                                                               : index - 1;
}

// `index` is that of the bracket that opens the parameters. None if they are a call's arguments.
std::optional<Function> parse_definition(Tokens tokens, std::size_t index, Language language) {
  const std::size_t end = find_closing_bracket(tokens, index);
  const Tokens before = tokens.first(find_name_index(tokens, index, language));
  const std::string_view previous = before.empty() ? "" : before.back();
  const bool has_body =
      end + 1 < tokens.size() &&
      is_any_of(tokens[end + 1], {"{", "throws", "const", "noexcept", "->", "=>"});
  if (language == Language::python ? previous != "def" : !has_body || previous == "new")
    return std::nullopt;

  Function function{std::string(tokens[before.size()]), {}, ""};
  for (const Tokens parameter : split_tokens(tokens.subspan(index + 1, end - index - 1), ",")) {
    if (!parameter.empty()) function.parameters.emplace_back(get_source_text(parameter));
  }
  const auto start = std::ranges::find_if(before | std::views::reverse, [](std::string_view token) {
    return is_any_of(token, {";", "{", "}"});
  });
  const Tokens specifiers(start.base(), before.end());
  function.is_static = std::ranges::contains(specifiers, "static");
  function.returns_value = !specifiers.empty() && !std::ranges::contains(specifiers, "void");
  return function;
}

// `offset` is that of a closing brace at the top level.
void close_owner(std::span<Function> functions, std::size_t offset) {
  for (Function& function : functions) {
    if (function.owner_end == 0) function.owner_end = offset;
  }
}

}  // namespace

bool is_identifier(std::string_view token) {
  return is_name_character(token[0]) && !is_digit(token[0]) && !is_keyword(token);
}

std::string_view get_source_text(Tokens tokens) {
  return {tokens.front().data(), tokens.back().data() + tokens.back().size()};
}

std::size_t find_closing_bracket(Tokens tokens, std::size_t index) {
  for (int depth = 0; index < tokens.size(); ++index) {
    if (is_any_of(tokens[index], {"(", "[", "{"})) ++depth;
    if (is_any_of(tokens[index], {")", "]", "}"})) --depth;
    if (depth == 0) break;
  }
  return index;
}

std::vector<Tokens> split_tokens(Tokens tokens, std::string_view separator) {
  std::vector<Tokens> parts;
  std::size_t start = 0;
  for (std::size_t index = 0; index < tokens.size();
       index = find_closing_bracket(tokens, index) + 1) {
    if (tokens[index] != separator) continue;
    parts.push_back(tokens.subspan(start, index - start));
    start = index + 1;
  }
  parts.push_back(tokens.subspan(start));
  return parts;
}

std::vector<std::string_view> tokenize_source(std::string_view source, Language language) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    const std::size_t gap = get_gap_length(source, language);
    if (gap == 0) tokens.push_back(source.substr(0, get_token_length(source, language)));
    source.remove_prefix(gap == 0 ? tokens.back().size() : gap);
  }
  return tokens;
}

std::vector<Function> list_functions(std::string_view source, Language language) {
  const std::vector<std::string_view> tokens = tokenize_source(source, language);
  std::vector<Function> functions;
  std::vector<std::string> owners{""};  // within each open brace
  std::string owner;                    // within the next brace
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const bool is_member = tokens[i - 1] == "." || (i > 1 && tokens[i - 2] == ".");
    if (is_any_of(tokens[i - 1], {"class", "interface", "enum", "record"}) && !is_member &&
        is_identifier(tokens[i])) {
      owner = (owners.back().empty() ? "" : owners.back() + '$').append(tokens[i]);
    }
    if (tokens[i] == "{") owners.push_back(owner);
    if (tokens[i] == "}" && owners.size() > 1) {
      owners.pop_back();
      owner = owners.back();
      if (owners.size() == 1)
        close_owner(functions, static_cast<std::size_t>(tokens[i].data() - source.data()));
    }
    if (tokens[i] != "(" || !is_identifier(tokens[find_name_index(tokens, i, language)]) ||
        is_member || (i > 1 && tokens[i - 2] == "record"))
      continue;
    if (const std::optional<Function> function = parse_definition(tokens, i, language)) {
      functions.emplace_back(*function).owner = owner;
    }
  }
  return functions;
}

std::vector<std::string> list_called_names(std::string_view statements, Language language) {
  const std::vector<std::string_view> all_tokens = tokenize_source(statements, language);
  const Tokens tokens = all_tokens;
  std::vector<std::pair<int, std::string>> calls;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i] != "(" || !is_identifier(tokens[i - 1])) continue;
    const bool takes_n =
        std::ranges::contains(tokens.subspan(i, find_closing_bracket(tokens, i) - i), "n");
    const bool is_class = tokens[i - 1][0] >= 'A' && tokens[i - 1][0] <= 'Z';  // usually
    calls.emplace_back((is_class ? 2 : 0) + (takes_n ? 0 : 1), tokens[i - 1]);
  }
  std::ranges::stable_sort(calls, {}, &std::pair<int, std::string>::first);
  return std::ranges::to<std::vector>(calls | std::views::values);
}

SplitCall split_call(std::string_view call, Language language) {
  std::vector<std::string_view> tokens = tokenize_source(call, language);
  while (!tokens.empty() && tokens.back() == ";") tokens.pop_back();
  const Tokens last = split_tokens(tokens, ";").back();
  const bool is_declaration = last.size() > 1 && !is_any_of(last[0], {"new", "await"}) &&
                              (is_identifier(last[1]) || last[1] == "<");
  if (last.size() < 3 || last.back() != ")" || !is_identifier(last[0]) || is_declaration ||
      split_tokens(last, "=").size() > 1) {
    return {std::string(call), "", ""};
  }
  std::size_t bracket = 1;
  while (bracket < last.size() &&
         (last[bracket] != "(" || find_closing_bracket(last, bracket) + 1 < last.size()))
    ++bracket;
  return {std::string(call.data(), last.front().data()), std::string(get_source_text(last)),
          std::string(last[bracket - 1])};
}

bool contains_word(std::string_view text, std::string_view word) {
  for (std::size_t start = text.find(word); start != npos && !word.empty();
       start = text.find(word, start + 1)) {
    const std::size_t end = start + word.size();
    if ((start == 0 || !is_name_character(text[start - 1])) &&
        (end == text.size() || !is_name_character(text[end])))
      return true;
  }
  return false;
}

}  // namespace hanoi
