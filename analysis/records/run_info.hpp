// run.json: the options, the machine, the build and the solvers of a run.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/records/types.hpp"

namespace hanoi {

// Raw files may gain keys, columns and files within a format. It changes only if a meaning does.
inline constexpr int run_format = 1;

struct ChartStyle {
  std::string colour;  // #rrggbb
  int marker = 7;      // a filled gnuplot point type; the preceding type is its hollow form
  double marker_size = 1;
};

// Returns the style of the solver at `index` in the solver table.
ChartStyle get_chart_style(std::size_t index);

struct SolverInfo {
  std::string name;
  std::string description{};
  SolverKind kind = SolverKind::built_in;
  Language language = Language::cpp;
  std::optional<Family> family{};
  bool prints = false;               // its output grows with the move count
  bool formats = false;              // it builds a line for each move, but does not print it
  std::optional<bool> heap_grows{};  // none if it was not observed
  std::string silent_variant_of{};   // the program's name, for a silent variant
  ChartStyle style{};
  std::string build{};                       // of a program: the command and the tool's version
  std::optional<OptimizationLevel> level{};  // of the main build of a C or C++ program

  // Calls and depth are recorded once for a program and its silent variant, under this name.
  [[nodiscard]] const std::string& get_source_name() const {
    return silent_variant_of.empty() ? name : silent_variant_of;
  }
  [[nodiscard]] bool is_program() const { return kind != SolverKind::built_in; }
  // Early moves cost more while a JIT compiles the printing, or while heap pages are new.
  [[nodiscard]] bool needs_warm_up() const { return prints || heap_grows == true; }
};

struct RunInfo {
  std::string version;
  std::string command;
  std::vector<int> sizes;  // ascending
  std::optional<SinkKind> sink;
  std::string budget;
  std::uint32_t seed = 0;  // of the sample order
  std::string date;
  std::string processor;
  std::string processor_details;
  std::string system;
  std::uint64_t stack_limit = 0;   // in bytes; 0 if unlimited
  std::uint64_t memory_bytes = 0;  // available at the start; 0 if unknown
  std::string compiler;
  std::string flags;
  bool is_optimized = true;
  bool has_sanitizer = false;
  std::map<std::string, std::string> libraries;
  std::vector<SolverInfo> solvers;
  bool is_finished = true;    // false after an interrupt or a kill
  std::string counter_error;  // why Callgrind's counts are missing
};

// Returns the level of the last -O option in `flags`. None for -Os, -Og and the like.
std::optional<OptimizationLevel> parse_optimization_level(const std::string& flags);

inline constexpr std::size_t max_name_length = 31;

// Names appear in CSV, gnuplot, HTML and LaTeX, so they may only use characters that need no
// escaping in any of them.
bool is_valid_name(std::string_view name);
// Throws std::invalid_argument unless `name` is valid.
void validate_solver_name(std::string_view name);

// Replaces each invalid UTF-8 sequence in `text` with U+FFFD.
std::string sanitize_utf8(const std::string& text);

std::string format_run_info(RunInfo run);
// Throws std::runtime_error, naming `file_name`, if `text` is invalid or of a newer format.
RunInfo parse_run_info(std::string_view text, const std::string& file_name);

}  // namespace hanoi
