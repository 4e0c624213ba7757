#include "bench/program/print_rewriter.hpp"

#include <algorithm>
#include <format>

#include "bench/program/source_text.hpp"

namespace hanoi {
namespace {

bool is_string_literal(Tokens tokens, Language language) {
  if (tokens.size() != 1) return false;
  return tokens[0][0] == '"' || tokens[0][0] == '`' ||
         (tokens[0][0] == '\'' && language == Language::javascript);
}

// Whether `tokens` have no operator outside brackets that binds less tightly than +, or equally.
bool is_plain_sum(Tokens tokens) {
  return std::ranges::all_of(
      list_names("?", "=", "==", "<", ">", "&", "|", "^", "-", "+=", "=>", "->", "instanceof"),
      [tokens](std::string_view name) { return split_tokens(tokens, name).size() == 1; });
}

// Returns the index of the bracket if `tokens` are one call that only formats its arguments, or 0.
std::size_t find_format_bracket(Tokens tokens, Language language) {
  const auto bracket = static_cast<std::size_t>(std::ranges::find(tokens, "(") - tokens.begin());
  if (bracket == 0 || find_closing_bracket(tokens, bracket) + 1 != tokens.size()) return 0;
  const std::string_view callee = get_source_text(tokens.first(bracket));
  const bool is_format =
      std::ranges::contains(
          list_names("String.format", "String.valueOf", "Integer.toString", "String"), callee) ||
      (is_string_literal(tokens.first(1), language) && callee.ends_with(".formatted"));
  return is_format ? bracket : 0;
}

void collect_operands(Tokens tokens, Language language, std::vector<std::string>& operands);

void collect_arguments(Tokens tokens, std::size_t bracket, Language language,
                       std::vector<std::string>& operands) {
  const Tokens arguments =
      tokens.subspan(bracket + 1, find_closing_bracket(tokens, bracket) - bracket - 1);
  for (const Tokens argument : split_tokens(arguments, ","))
    collect_operands(argument, language, operands);
}

void collect_template_fields(std::string_view text, std::vector<std::string>& operands) {
  for (std::size_t start = 0; (start = text.find("${", start)) != std::string_view::npos;) {
    const std::vector<std::string_view> tokens =
        tokenize_source(text.substr(++start), Language::javascript);
    collect_arguments(tokens, 0, Language::javascript, operands);
  }
}

void collect_operands(Tokens tokens, Language language, std::vector<std::string>& operands) {
  if (tokens.empty()) return;
  const std::vector<Tokens> terms = split_tokens(tokens, "+");
  const auto is_text = [language](Tokens term) {
    return is_string_literal(term, language) ||
           (!term.empty() && find_format_bracket(term, language) > 0);
  };
  if (is_string_literal(tokens, language)) {
    if (tokens[0][0] == '`') collect_template_fields(tokens[0], operands);
  } else if (const std::size_t bracket = find_format_bracket(tokens, language); bracket > 0) {
    collect_arguments(tokens, bracket, language, operands);
  } else if (terms.size() > 1 && is_plain_sum(tokens) && std::ranges::any_of(terms, is_text)) {
    for (const Tokens term : terms) collect_operands(term, language, operands);
  } else {
    operands.emplace_back(get_source_text(tokens));
  }
}

// Returns an expression that passes each operand of `call` to the sink. `bracket` opens its
// arguments.
std::string format_sink_calls(Tokens call, std::size_t bracket, Language language) {
  std::vector<std::string> operands;
  collect_arguments(call, bracket, language, operands);
  if (operands.empty()) operands.emplace_back("0");
  const bool is_java = language == Language::java;
  std::string text = is_java ? "hanoibench.Driver" : "hanoiConsume";
  for (const std::string& operand : operands)
    text += std::format("{}({})", is_java ? ".consume" : "", operand);
  return text;
}

bool is_print(std::string_view callee, Language language) {
  const auto has_ending = [callee](std::string_view ending) { return callee.ends_with(ending); };
  if (language == Language::java) {
    return std::ranges::any_of(
        list_names(".println", ".print", ".printf", ".write", ".newLine", ".flush", "out.format"),
        has_ending);
  }
  return std::ranges::any_of(list_names("console.log", "console.info", "console.error", ".write"),
                             has_ending);
}

}  // namespace

std::string silence_prints(std::string_view source, Language language) {
  const std::vector<std::string_view> tokens = tokenize_source(source, language);
  const std::vector<Function> own_functions = list_functions(source, language);
  std::string result;

  const char* copied_end = source.data();
  for (std::size_t start = 0; start < tokens.size(); ++start) {
    if (!is_identifier(tokens[start]) || (start > 0 && tokens[start - 1] == ".")) continue;
    std::size_t bracket = start + 1;
    while (bracket + 2 < tokens.size() && tokens[bracket] == ".") bracket += 2;
    const std::size_t end = find_closing_bracket(tokens, bracket);
    if (end >= tokens.size() || tokens[bracket] != "(") continue;
    const Tokens call = Tokens(tokens).subspan(start, end + 1 - start);
    const std::string_view callee = get_source_text(call.first(bracket - start));
    // A method of the program's own may do more than print, whatever its name.
    const bool is_own = !callee.starts_with("System.") &&
                        std::ranges::contains(own_functions, tokens[bracket - 1], &Function::name);
    if (is_own || !is_print(callee, language)) continue;

    result.append(copied_end, tokens[start].data());
    // A writer throws IOException, and Java rejects a catch block for one that cannot be thrown.
    const bool is_statement =
        start > 0 &&
        std::ranges::contains(list_names(";", "{", "}", ")", ":", "else"), tokens[start - 1]);
    if (language == Language::java && is_statement && !callee.contains("print")) {
      result += std::format("if (false) {}; else ", get_source_text(call));
    }
    result += format_sink_calls(call, bracket - start, language);
    copied_end = tokens[end].data() + 1;
    start = end;
  }
  return result.append(copied_end, source.data() + source.size());
}

}  // namespace hanoi
