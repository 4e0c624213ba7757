#include "bench/program/names.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>

#include "bench/platform/failure.hpp"

namespace hanoi {
namespace {

namespace fs = std::filesystem;

std::string hyphenate_name(std::string_view text) {
  std::string name;
  for (const char c : text) {
    const bool is_continuation_byte = (c & 0xC0) == 0x80;
    if ((c & 0x80) == 0 && std::isalnum(c) != 0) {
      name += static_cast<char>(c | ' ');
    } else if (!name.empty() && !is_continuation_byte) {
      name += '-';  // never first, where a spreadsheet would see a formula
    }
  }
  return name;
}

struct NameParts {
  std::string directory;
  std::string stem;
  std::string function;
};

NameParts get_name_parts(const ProgramSpec& program) {
  const fs::path path = program.get_absolute_path();
  const Result<Sources> sources =
      program.call ? capture_failure([&] { return read_sources(program); }) : Sources{};
  const Function* const called = sources ? sources->find_called_function() : nullptr;
  return {path.parent_path().filename().string(),
          (fs::is_directory(path) ? path.filename() : path.stem()).string(),
          called == nullptr ? "" : hyphenate_name(called->name)};
}

// The function is what distinguishes two calls, so a name that is too long loses its stem.
std::string create_name(const NameParts& parts, bool has_directory,
                        const std::string& number = "") {
  std::string name =
      hyphenate_name(has_directory ? parts.directory + '-' + parts.stem : parts.stem);
  if (name.empty()) name = "program";
  if (!parts.function.empty()) name += '-' + parts.function;
  const std::size_t max_length = max_program_name_length - number.size();
  if (name.size() > max_length && !parts.function.empty() && !has_directory) name = parts.function;
  return name.substr(0, max_length) + number;
}

}  // namespace

std::vector<std::string> create_program_names(std::span<const ProgramSpec> programs,
                                              std::set<std::string> used_names) {
  std::vector<std::string> names;
  const auto all_parts =
      std::ranges::to<std::vector>(std::views::transform(programs, get_name_parts));
  for (const NameParts& parts : all_parts) {
    const bool has_directory = std::ranges::any_of(all_parts, [&parts](const NameParts& other) {
      return create_name(other, false) == create_name(parts, false) &&
             create_name(other, true) != create_name(parts, true);
    });
    std::string name = create_name(parts, has_directory);
    for (int number = 2; used_names.contains(name) || used_names.contains(name + silent_suffix);
         ++number)
      name = create_name(parts, has_directory, std::format("-{}", number));
    used_names.insert({name, name + silent_suffix});
    names.push_back(name);
  }
  return names;
}

}  // namespace hanoi
