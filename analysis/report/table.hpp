// The one table model behind the terminal, CSV, Markdown, HTML and LaTeX.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/statistics/estimate.hpp"

namespace hanoi {

// A missing value is empty in both forms.
struct Cell {
  std::string value{};  // for CSV
  std::string text{};   // for people
  bool is_number = false;
  bool is_projected = false;
  std::string interval{};  // shown after the text

  Cell() = default;
  Cell(const std::string& string) : value(string), text(string) {}
  Cell(const char* string) : Cell(std::string(string)) {}
  Cell(NamedEnum auto enumerator) : Cell(to_string(enumerator)) {}
  Cell(bool flag) : Cell(flag ? "yes" : "no") {}
  Cell(double number);
  Cell(const Estimate& estimate);
  Cell(std::uint64_t count);
  Cell(std::integral auto count) : Cell(static_cast<std::uint64_t>(count)) {}
  template <class Value>
  Cell(const std::optional<Value>& optional) : Cell(optional ? Cell(*optional) : Cell()) {}
};

// Prefixes the text with "~", or with "≥" if `is_lower_bound`.
Cell mark_projected(Cell cell, bool is_lower_bound = false);
// Leaves a missing value empty.
Cell replace_text(Cell cell, std::string text);

struct Column {
  std::string key;          // for CSV
  std::string title = key;  // for people; it may have a second line
  std::vector<Cell> cells{};

  [[nodiscard]] bool is_numeric() const;
  // Returns a cell's text, or a dash for a missing number.
  [[nodiscard]] std::string get_text(std::size_t row) const;
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::string> notes{};  // sentences below it

  [[nodiscard]] std::size_t get_row_count() const {
    return columns.empty() ? 0 : columns.front().cells.size();
  }
  // `cells` has one for each column.
  void add_row(const std::vector<Cell>& cells);
  void remove_empty_columns();
};

// Returns a table without rows. A column's title is its key, unless there are `titles`.
Table create_table(std::span<const std::string_view> keys,
                   std::span<const std::string_view> titles = {});

std::string render_csv(const Table& table);
// A tabular environment that needs only the booktabs package.
std::string render_latex(const Table& table);

}  // namespace hanoi
