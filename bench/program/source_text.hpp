// Reads just enough of a program's source to find its functions and to take a call apart.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/records/types.hpp"

namespace hanoi {

using Tokens = std::span<const std::string_view>;

// Returns the names, literals and operators, as views of `source`. A line of the C preprocessor is
// one token, and a comment is none.
std::vector<std::string_view> tokenize_source(std::string_view source, Language language);

bool is_identifier(std::string_view token);
// Returns the source text that `tokens` span, which must not be empty.
std::string_view get_source_text(Tokens tokens);
// Returns the index of the bracket that closes the one at `index`, or tokens.size().
std::size_t find_closing_bracket(Tokens tokens, std::size_t index);
// Splits at each `separator` that is outside all brackets.
std::vector<Tokens> split_tokens(Tokens tokens, std::string_view separator);

struct Function {
  std::string name;
  std::vector<std::string> parameters;
  std::string owner;          // the enclosing classes, as in "Outer$Inner"
  std::size_t owner_end = 0;  // the offset of the outermost one's closing brace
  bool is_static = false;
  bool returns_value = false;  // by its declared type
};

// Returns the functions that `source` defines.
std::vector<Function> list_functions(std::string_view source, Language language);

// Returns the names that `statements` call, those with n among their arguments first.
std::vector<std::string> list_called_names(std::string_view statements, Language language);

struct SplitCall {
  std::string statements;
  std::string value;          // the last statement, if it is an expression that ends in a call
  std::string function_name;  // of that call
};
SplitCall split_call(std::string_view call, Language language);

// Whether `text` has `word`, and not only as part of a longer one.
bool contains_word(std::string_view text, std::string_view word);

}  // namespace hanoi
