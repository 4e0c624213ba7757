// Declares options whose values the functions of values.hpp parse.
#pragma once

#include <CLI/CLI.hpp>

#include <string>

#include "bench/cli/values.hpp"

namespace hanoi {

// Returns parse(text). Throws FailureKind::usage, naming the option and `text`.
auto parse_option(const std::string& name, const std::string& text, auto parse) {
  try {
    return parse(text);
  } catch (const std::invalid_argument& error) {
    throw_failure(FailureKind::usage, "{} '{}': {}", name, text, error.what());
  }
}

// Declares an option whose callback stores parse(text) in `target`, and which starts at
// `default_text` if there is one.
CLI::Option* add_parsed_option(CLI::App& app, const std::string& name, const char* type_name,
                               auto& target, auto parse, const std::string& help,
                               const char* default_text = nullptr) {
  const auto store_value = [&target, name, parse](const std::string& text) {
    target = parse_option(name, text, parse);
  };
  CLI::Option* const option = app.add_option_function<std::string>(name, store_value, help);
  if (default_text != nullptr) {
    store_value(default_text);
    option->default_str(default_text);
  }
  return option->type_name(type_name)->required(name[0] != '-');
}

// Declares N, --from and --to. validate_puzzle() completes their validation.
inline void add_puzzle_options(CLI::App& app, Puzzle& puzzle) {
  const auto parse_disk_count = [](std::string_view text) {
    return static_cast<int>(parse_integer(text, 0, max_disk_count));
  };
  add_parsed_option(app, "N", "", puzzle.disks, parse_disk_count, "Disks, from 0 to 64");
  add_parsed_option(app, "--from", "PEG", puzzle.from, parse_peg,
                    "The source peg: A, B, C or 1, 2, 3", "A");
  add_parsed_option(app, "--to", "PEG", puzzle.to, parse_peg, "The target peg", "C");
}

inline void validate_puzzle(const CLI::App& app, const Puzzle& puzzle) {
  if (puzzle.from != puzzle.to) return;
  const auto get_text = [&app](const char* name) {
    const CLI::Option* const option = app.get_option(name);
    return option->empty() ? option->get_default_str() : option->results().front();
  };
  throw_failure(FailureKind::usage,
                "--from '{}' and --to '{}' are the same peg: give two different ones",
                get_text("--from"), get_text("--to"));
}

}  // namespace hanoi
