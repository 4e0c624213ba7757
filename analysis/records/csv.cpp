#include "analysis/records/csv.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <cstdlib>
#include <format>
#include <stdexcept>

namespace hanoi {
namespace {

bool skip_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Removes one RFC 4180 row from `text`, and advances `line_number` past it.
CsvLine read_line(std::string_view& text, char separator, std::size_t& line_number) {
  CsvLine line{line_number, {""}};
  while (!text.empty() && !line.has_newline) {
    char c = text.front();
    text.remove_prefix(1);
    if (c == '\r') skip_prefix(text, "\n");
    if (c == '\r' || c == '\n') {
      c = '\n';
      ++line_number;
    }
    std::string& field = line.fields.back();
    if (line.has_open_quote) {
      line.has_open_quote = c != '"' || skip_prefix(text, "\"");
      if (line.has_open_quote) field += c;
    } else if (c == '"' && field.find_first_not_of(' ') == std::string::npos) {
      line.has_open_quote = true;
    } else if (c == separator) {
      line.fields.emplace_back();
    } else {
      field += c;
      line.has_newline = c == '\n';
    }
  }
  for (std::string& field : line.fields) {
    if (field.contains("\u00a0")) boost::replace_all(field, "\u00a0", " ");
    boost::trim_if(field, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
  }
  return line;
}

// Moves the leading digits of `text` to `output`, and returns their count.
std::size_t read_digits(std::string_view& text, std::string& output) {
  const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
  output += text.substr(0, count);
  text.remove_prefix(count);
  return count;
}

// Returns `text` in the syntax of strtod, if it is a number when `mark` is the decimal mark.
std::optional<std::string> normalize_number(std::string_view text, char mark) {
  std::string number;
  skip_prefix(text, "+");
  const std::size_t leading_count = read_digits(text, number);
  if (leading_count >= 1 && leading_count <= 3 && number[0] != '0') {
    while (skip_prefix(text, mark == '.' ? "," : ".") || skip_prefix(text, " ") ||
           skip_prefix(text, "\u202f") || skip_prefix(text, "'")) {
      if (read_digits(text, number) != 3) return std::nullopt;
    }
  }
  const std::size_t decimal_count =
      skip_prefix(text, {&mark, 1}) ? read_digits(text, number += '.') : 0;
  if (leading_count + decimal_count == 0) return std::nullopt;
  if (skip_prefix(text, "e") || skip_prefix(text, "E")) {
    number += skip_prefix(text, "-") ? "e-" : "e";
    skip_prefix(text, "+");
    if (read_digits(text, number) == 0) return std::nullopt;
  }
  return text.empty() ? std::optional(number) : std::nullopt;
}

std::vector<CsvLine> read_rows(std::string_view text, char separator, std::size_t line_number,
                               const std::string& file_name) {
  std::vector<CsvLine> rows;
  while (!text.empty()) {
    CsvLine row = read_line(text, separator, line_number);
    if (row.has_open_quote) {
      throw_csv_error(file_name, row.number, "a quote opens and is never closed");
    }
    if (std::ranges::count(row.fields, "") < std::ssize(row.fields)) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

std::string format_csv_line(std::span<const std::string> fields) {
  std::string line;
  for (const std::string& field : fields) {
    const bool needs_quotes = field.find_first_of(",\"\r\n") != std::string::npos;
    line += needs_quotes ? '"' + boost::replace_all_copy(field, "\"", "\"\"") + '"' : field;
    line += &field == &fields.back() ? '\n' : ',';
  }
  return line;
}

void throw_csv_error(const std::string& file_name, std::size_t line_number,
                     std::string_view cause) {
  throw std::runtime_error(std::format("{}, line {}: {}", file_name, line_number, cause));
}

CsvTable parse_csv(std::string_view text, const std::string& file_name,
                   std::span<const std::string_view> required_columns) {
  skip_prefix(text, "\uFEFF");
  std::vector<std::string_view> fewest_missing(required_columns.begin(), required_columns.end());
  std::size_t closest_line_number = 1;
  for (const char separator : {',', ';', '\t'}) {
    std::size_t line_number = 1;
    for (std::string_view rest = text; !rest.empty();) {
      CsvLine header = read_line(rest, separator, line_number);
      std::vector<std::string_view> missing(required_columns.begin(), required_columns.end());
      for (std::string& field : header.fields) {
        boost::to_lower(field);
        std::ranges::replace(field, ' ', '_');
        std::erase(missing, field);
      }
      if (missing.empty()) {
        return {header, separator, read_rows(rest, separator, line_number, file_name)};
      }
      if (missing.size() >= fewest_missing.size()) continue;
      fewest_missing = missing;
      closest_line_number = header.number;
    }
  }
  throw_csv_error(file_name, closest_line_number,
                  std::format("no header with the column(s) {:n:}. Keep the columns {:n:}, and "
                              "save the file as CSV in UTF-8",
                              fewest_missing, required_columns));
}

std::optional<char> detect_decimal_mark(std::string_view text) {
  const bool allows_point = normalize_number(text, '.').has_value();
  if (allows_point == normalize_number(text, ',').has_value()) return std::nullopt;
  return allows_point ? '.' : ',';
}

double parse_number(std::string_view text, std::optional<char> decimal_mark) {
  const std::optional<std::string> point = normalize_number(text, '.');
  const std::optional<std::string> comma = normalize_number(text, ',');
  if (!point && !comma) throw std::invalid_argument("is not a number from 0 up");
  if (point && comma && point != comma && !decimal_mark) {
    throw std::invalid_argument(
        "is ambiguous: nothing in the file shows whether that mark separates decimals or "
        "thousands");
  }
  const bool uses_comma = comma && (!point || decimal_mark == ',');
  const double value = std::strtod((uses_comma ? *comma : *point).c_str(), nullptr);
  if (!std::isfinite(value)) throw std::invalid_argument("is too large");
  return value;
}

}  // namespace hanoi
