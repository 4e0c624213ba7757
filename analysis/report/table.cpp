#include "analysis/report/table.hpp"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <format>

#include "analysis/records/csv.hpp"
#include "analysis/report/format.hpp"

namespace hanoi {
namespace {

// A cell holds only validated names and fixed text, so these are all that pdfLaTeX needs replaced.
std::string escape_latex(std::string text) {
  for (const auto& [from, to] : {std::pair("~", R"($\sim$)"),
                                 {"≥", R"($\geq$)"},
                                 {"–", "--"},
                                 {"—", "---"},
                                 {"%", R"(\%)"}}) {
    boost::replace_all(text, from, to);
  }
  return text;
}

}  // namespace

Cell::Cell(double number)
    : value(std::format("{:.6g}", number)), text(format_number(number)), is_number(true) {}

Cell::Cell(const Estimate& estimate) : Cell(estimate.value) {
  if (estimate.lower_bound < estimate.upper_bound) interval = '(' + format_interval(estimate) + ')';
}

Cell::Cell(std::uint64_t count)
    : value(std::to_string(count)), text(format_integer(count)), is_number(true) {}

Cell replace_text(Cell cell, std::string text) {
  if (!cell.value.empty()) cell.text = std::move(text);
  return cell;
}

Cell mark_projected(Cell cell, bool is_lower_bound) {
  cell.is_projected = !cell.text.empty();
  if (cell.is_projected) cell.text.insert(0, is_lower_bound ? "≥" : "~");
  return cell;
}

bool Column::is_numeric() const { return std::ranges::any_of(cells, &Cell::is_number); }

std::string Column::get_text(std::size_t row) const {
  return cells[row].text.empty() && is_numeric() ? "—" : cells[row].text;
}

void Table::add_row(const std::vector<Cell>& cells) {
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i].cells.push_back(cells.at(i));
}

void Table::remove_empty_columns() {
  std::erase_if(columns, [](const Column& column) {
    return std::ranges::count(column.cells, "", &Cell::text) == std::ssize(column.cells);
  });
}

Table create_table(std::span<const std::string_view> keys,
                   std::span<const std::string_view> titles) {
  Table table;
  for (std::size_t i = 0; i < keys.size(); ++i)
    table.columns.emplace_back(std::string(keys[i]),
                               std::string(titles.empty() ? keys[i] : titles[i]));
  return table;
}

std::string render_csv(const Table& table) {
  std::vector<std::string> fields(table.columns.size());
  std::ranges::transform(table.columns, fields.begin(), &Column::key);
  std::string text = format_csv_line(fields);
  for (std::size_t row = 0; row < table.get_row_count(); ++row) {
    std::ranges::transform(table.columns, fields.begin(),
                           [row](const Column& column) { return column.cells[row].value; });
    text += format_csv_line(fields);
  }
  return text;
}

std::string render_latex(const Table& table) {
  const auto format_row = [&table](auto get_text) {
    std::vector<std::string> texts;
    texts.reserve(table.columns.size());
    for (const Column& column : table.columns) texts.push_back(escape_latex(get_text(column)));
    return boost::join(texts, " & ") + " \\\\\n";
  };
  std::string text = "{\\footnotesize\\setlength{\\tabcolsep}{4pt}%\n\\begin{tabular}{";
  for (const Column& column : table.columns) text += column.is_numeric() ? 'r' : 'l';
  text += table.columns.empty() ? "l}\n\\toprule\n" : "}\n\\toprule\n";
  text += format_row([](const Column& column) {
    return column.title.substr(0, column.title.contains('\n') ? column.title.find('\n') : 0);
  });
  text += format_row(
      [](const Column& column) { return column.title.substr(column.title.find('\n') + 1); });
  text += "\\midrule\n";
  for (std::size_t row = 0; row < table.get_row_count(); ++row) {
    text += format_row([row](const Column& column) { return column.get_text(row); });
  }
  text += "\\bottomrule\n";
  for (const std::string& note : table.notes) {
    text += std::format("\\multicolumn{{{}}}{{l}}{{{}}} \\\\\n",
                        std::max<std::size_t>(table.columns.size(), 1), escape_latex(note));
  }
  return text + "\\end{tabular}}\n";
}

}  // namespace hanoi
