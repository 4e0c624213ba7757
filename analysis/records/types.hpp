// The domain types, and the names that their values have in files and on the command line.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "solvers/core/family.hpp"
#include "solvers/core/puzzle.hpp"

namespace hanoi {

// The name of each enumerator, in declaration order.
template <class Enum>
inline constexpr std::nullptr_t enum_names = nullptr;

template <class Enum>
concept NamedEnum = requires { enum_names<Enum>.size(); };

template <class... Names>
constexpr auto list_names(Names... names) {
  return std::array{std::string_view(names)...};
}

template <>
inline constexpr auto enum_names<Peg> = list_names("A", "B", "C");
template <>
inline constexpr auto enum_names<Family> =
    list_names("printing", "recursive", "iterative", "generator", "reference");

enum class OptimizationLevel { O0, O1, O2, O3 };
template <>
inline constexpr auto enum_names<OptimizationLevel> = list_names("O0", "O1", "O2", "O3");
inline constexpr std::array all_levels{OptimizationLevel::O0, OptimizationLevel::O1,
                                       OptimizationLevel::O2, OptimizationLevel::O3};

enum class SolverKind {
  built_in,
  program,  // a user's program, timed as a whole process
  call,     // a call into a user's program, timed inside the process
};
template <>
inline constexpr auto enum_names<SolverKind> = list_names("solver", "program", "call");

enum class Language { c, cpp, python, java, javascript, executable };
template <>
inline constexpr auto enum_names<Language> =
    list_names("c", "c++", "python", "java", "javascript", "executable");

enum class SinkKind {
  buffer,  // counts the moves, then reuses the buffer
  memory,  // stores the whole solution
  text,    // formats the moves and writes them to the null device
};
template <>
inline constexpr auto enum_names<SinkKind> = list_names("buffer", "memory", "text");

// One build of one solver.
struct BenchmarkId {
  std::string name;
  std::optional<OptimizationLevel> level{};  // none for the main build, whatever its level

  auto operator<=>(const BenchmarkId&) const = default;
};

template <NamedEnum Enum>
std::string to_string(Enum value) {
  return std::string(enum_names<Enum>.at(static_cast<std::size_t>(value)));
}

template <NamedEnum Enum>
std::string to_string(std::optional<Enum> value) {
  return value ? to_string(*value) : "";
}

// Returns the enumerator named `text`, in any letter case.
template <NamedEnum Enum>
std::optional<Enum> parse_enum(std::string_view text) {
  const auto to_lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  for (std::size_t index = 0; index < enum_names<Enum>.size(); ++index) {
    if (std::ranges::equal(enum_names<Enum>[index], text, {}, to_lower, to_lower)) {
      return static_cast<Enum>(index);
    }
  }
  return std::nullopt;
}

}  // namespace hanoi
