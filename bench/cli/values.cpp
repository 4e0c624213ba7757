#include "bench/cli/values.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cstdlib>
#include <map>
#include <ranges>
#include <set>

#include "bench/runner/run.hpp"

namespace hanoi {
namespace {

int parse_size(std::string_view text) {
  try {
    return static_cast<int>(parse_integer(text, 1, max_disk_count));
  } catch (const std::invalid_argument&) {
    throw std::invalid_argument(std::format(
        "give sizes from 1 to {}, such as 20, 1..30, 2..30:2 or 5,10,20..25", max_disk_count));
  }
}

ProgramSpec parse_program(std::string text) {
  namespace fs = std::filesystem;
  if (text.starts_with("./[")) text.erase(0, 2);  // the escape for CLI11
  std::error_code error;
  if (fs::exists(fs::symlink_status(text, error))) return {text, std::nullopt};
  for (std::size_t colon = 0; (colon = text.find(':', colon + 1)) != std::string::npos;) {
    const fs::path path = text.substr(0, colon);
    if (!fs::exists(path, error)) continue;
    const std::string call = boost::trim_copy(text.substr(colon + 1));
    if (!call.contains('(')) {
      throw_failure(FailureKind::usage,
                    "'{}': write the call in full, with n for the disks, and in quotes: '{}:{}(n)'",
                    text, path.string(), call.empty() ? "solve" : call);
    }
    if (!fs::is_directory(path) && !get_source_language(path)) {
      throw_failure(FailureKind::usage,
                    "'{}': a call needs the source, in C, C++, Python, Java or JavaScript", text);
    }
    return {path, call};
  }
  throw_failure(FailureKind::usage,
                "'{}' is not a file, directory or command. Name a program, or see `bench --help`",
                text.substr(0, text.find(':')));
}

}  // namespace

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  boost::split(items, text, [](char c) { return c == ','; });
  for (std::string& item : items) boost::trim(item);
  return items;
}

std::vector<int> parse_sizes(std::string_view text) {
  std::set<int> sizes;
  for (const std::string_view item : split_list(text)) {
    const std::size_t dots = item.find("..");
    const std::string_view rest = dots == std::string_view::npos ? item : item.substr(dots + 2);
    const std::size_t colon = rest.find(':');
    const int first = parse_size(item.substr(0, dots));
    const int last = parse_size(rest.substr(0, colon));
    const int step = colon == std::string_view::npos ? 1 : parse_size(rest.substr(colon + 1));
    if (first > last) {
      throw std::invalid_argument(std::format("a range must ascend, as in {}..{}", last, first));
    }
    for (int size = first; size <= last; size += step) sizes.insert(size);
  }
  return {sizes.begin(), sizes.end()};
}

std::optional<Seconds> parse_budget(std::string_view text) {
  const std::string lower = boost::to_lower_copy(std::string(text));
  if (lower == "none") return std::nullopt;

  const std::map<std::string, double> units{{"", 1}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
  const std::string digits = lower.substr(0, lower.find_first_not_of("0123456789."));
  const auto unit = units.find(lower.substr(digits.size()));
  char* end = nullptr;
  const double count = std::strtod(digits.c_str(), &end);
  if (digits.empty() || *end != '\0' || unit == units.end()) {
    throw std::invalid_argument("give a time such as 30s, 5m or 1h, or none");
  }
  const Seconds budget(count * unit->second);
  if (budget < min_budget || budget > max_budget) {
    throw std::invalid_argument(std::format("give a time from {} to {}", format_budget(min_budget),
                                            format_budget(max_budget)));
  }
  return budget;
}

std::uint64_t parse_integer(std::string_view text, std::uint64_t min, std::uint64_t max) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < min || value > max) {
    throw std::invalid_argument(std::format("give a whole number from {} to {}", min, max));
  }
  return value;
}

std::vector<OptimizationLevel> parse_levels(std::string_view text) {
  std::set<OptimizationLevel> levels;
  for (const std::string& item : split_list(text)) {
    levels.insert(all_levels.at(
        parse_choice(item.substr(item.starts_with('-') ? 1 : 0), enum_names<OptimizationLevel>)));
  }
  return {levels.begin(), levels.end()};
}

Peg parse_peg(std::string_view text) {
  return static_cast<Peg>(parse_choice(text, list_names("A", "B", "C", "1", "2", "3")) % 3);
}

std::filesystem::path parse_path(std::string_view text) {
  if (text.empty()) throw std::invalid_argument("give a name");
  return text;
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names) {
  const auto match = std::ranges::find_if(
      names, [text](std::string_view name) { return boost::iequals(name, text); });
  if (match == names.end()) throw std::invalid_argument(std::format("give one of {:n:}", names));
  return static_cast<std::size_t>(match - names.begin());
}

std::vector<std::size_t> parse_solvers(std::string_view text,
                                       std::span<const std::string_view> names) {
  std::vector<std::size_t> indices;
  for (const std::string& item : split_list(text)) {
    bool is_known = false;
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (!boost::iequals(item, "all") && !boost::iequals(item, names[index])) continue;
      is_known = true;
      if (!std::ranges::contains(indices, index)) indices.push_back(index);
    }
    if (!is_known)
      throw std::invalid_argument(
          std::format("there is no solver '{}'. Give all, or some of {:n:}", item, names));
  }
  return indices;
}

std::vector<ProgramSpec> parse_programs(std::span<const std::string> arguments) {
  return std::ranges::to<std::vector>(std::views::transform(arguments, parse_program));
}

}  // namespace hanoi
