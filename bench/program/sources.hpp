// Finds the files of a program, and reads them once, so that a later edit cannot affect a run.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/program/source_text.hpp"

namespace hanoi {

inline constexpr std::size_t max_path_length = 200;  // in bytes, as a message shows it

// FILE, DIR, FILE:CALL or DIR:CALL
struct ProgramSpec {
  std::filesystem::path path;
  std::optional<std::string> call;
  std::string name{};  // in a run

  // Normalized, so that its last component is the name of the file or the directory.
  [[nodiscard]] std::filesystem::path get_absolute_path() const {
    return (absolute(path) / "x").lexically_normal().parent_path();
  }
};

struct SourceFile {
  std::filesystem::path name;  // relative to the root
  std::string text;
  std::vector<Function> functions;
  bool is_named = false;  // by the user, and not only mentioned by another file

  // Returns null if it defines none of that name.
  [[nodiscard]] const Function* find_function(std::string_view function_name) const;
};

struct Sources {
  ProgramSpec spec;
  Language language = Language::executable;
  std::filesystem::path root;     // absolute, so that no tool takes it for an option
  std::vector<SourceFile> files;  // the first has main, or the function that the call names

  [[nodiscard]] const Function* find_function(std::string_view name) const;
  // Returns the program's own function that the call is about, or null.
  [[nodiscard]] const Function* find_called_function() const;
};

// By the extension of `file`.
std::optional<Language> get_source_language(const std::filesystem::path& file);
constexpr bool is_native(std::optional<Language> language) {
  return language == Language::c || language == Language::cpp;
}

// Returns why `path` is neither a directory, a source file nor an executable, if it is none.
std::optional<std::string> explain_unsupported(const std::filesystem::path& path);

// Throws FailureKind::invalid_program unless `spec` names one readable program.
Sources read_sources(const ProgramSpec& spec);

// Returns a sentence with the FILE:CALL arguments to try. Empty for a call or an executable.
std::string suggest_calls(const Sources& sources);

}  // namespace hanoi
