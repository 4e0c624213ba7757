// CSV as bench writes it, and as spreadsheets save it.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hanoi {

// Returns one line with its newline, quoted as RFC 4180 specifies.
std::string format_csv_line(std::span<const std::string> fields);

struct CsvLine {
  std::size_t number = 0;
  std::vector<std::string> fields;  // trimmed
  bool has_newline = false;
  bool has_open_quote = false;
};

struct CsvTable {
  CsvLine header;  // in lower case, with underscores for spaces
  char separator = ',';
  std::vector<CsvLine> rows;  // except empty ones
};

// The header is the first line that names all of `required_columns`, in any order and letter case,
// when split at commas, semicolons or tabs. Throws std::runtime_error, naming `file_name`.
CsvTable parse_csv(std::string_view text, const std::string& file_name,
                   std::span<const std::string_view> required_columns);

[[noreturn]] void throw_csv_error(const std::string& file_name, std::size_t line_number,
                                  std::string_view cause);

// Returns the decimal mark that `text` must use, if it is a number under only one of the two.
std::optional<char> detect_decimal_mark(std::string_view text);

// Parses 1234.5, 1234,5, 1,234.5, 1.234,5, 1 234,5 or 1.2345E+03. `decimal_mark` decides cases such
// as "1,234". Throws std::invalid_argument with a predicate about `text`.
double parse_number(std::string_view text, std::optional<char> decimal_mark);

}  // namespace hanoi
