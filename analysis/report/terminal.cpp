#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "analysis/report/document.hpp"

namespace hanoi {
namespace {

constexpr std::size_t terminal_width = 100;

// In characters, not bytes.
std::size_t get_width(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string wrap_text(const std::string& text, const std::string& prefix = "") {
  const std::string indent(prefix.size(), ' ');
  if (const std::size_t end = text.find('\n'); end != std::string::npos) {
    return wrap_text(text.substr(0, end), prefix) + wrap_text(text.substr(end + 1), indent);
  }
  std::vector<std::string> words;
  boost::split(words, text, [](char c) { return c == ' '; });
  std::string result;
  std::string line = prefix + words.front();
  for (const std::string& word : std::span(words).subspan(1)) {
    if (get_width(line) + 1 + get_width(word) > terminal_width) {
      result += std::exchange(line, indent) + '\n';
    } else {
      line += ' ';
    }
    line += word;
  }
  return result + line + '\n';
}

// Returns the two lines of the title and then the cells, padded to one width.
std::vector<std::string> pad_column(const Column& column) {
  const std::size_t second_line = column.title.find('\n') + 1;
  std::vector<std::string> lines{boost::trim_copy(column.title.substr(0, second_line)),
                                 column.title.substr(second_line)};
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    lines.push_back(boost::trim_copy(column.get_text(row) + ' ' + column.cells[row].interval));
  }
  const std::size_t width = get_width(std::ranges::max(lines, {}, get_width));
  for (std::string& line : lines)
    line.insert(column.is_numeric() ? 0 : line.size(), width - get_width(line), ' ');
  return lines;
}

// Columns that do not fit continue below, where the first column is repeated.
std::string render_plain(const Table& table) {
  std::vector<std::vector<std::string>> columns(table.columns.size());
  std::ranges::transform(table.columns, columns.begin(), pad_column);
  std::size_t total_width = 0;
  for (const auto& column : columns) total_width += get_width(column[0]) + 2;
  const std::string gap = total_width - 2 <= terminal_width ? "  " : " ";

  std::string text;
  for (std::size_t next = 1; next < columns.size();) {
    if (next > 1) text += '\n';
    std::vector<std::string> lines = columns[0];
    do {
      for (std::size_t row = 0; row < lines.size(); ++row) lines[row] += gap + columns[next][row];
      ++next;
    } while (next < columns.size() &&
             get_width(lines[0] + gap + columns[next][0]) <= terminal_width);
    for (const std::string& line : lines) text += boost::trim_right_copy(line) + '\n';
  }
  return text + (table.notes.empty() ? "" : wrap_text(boost::join(table.notes, " ")));
}

std::string render_plain(const Heading& heading) { return '\n' + wrap_text(heading.text); }
std::string render_plain(const Paragraph& paragraph) { return wrap_text(paragraph.text); }
std::string render_plain(const Warning& warning) { return wrap_text(warning.text, "Warning: "); }
std::string render_plain(const Figure& /*figure*/) { return ""; }

std::string render_plain(const List& list) {
  std::string text;
  for (const std::string& item : list.items) text += wrap_text(item, "- ");
  return text;
}

}  // namespace

std::string render_terminal(const Document& document) {
  std::string text;
  for (const Block& block : document.blocks) {
    text += std::visit([](const auto& content) { return render_plain(content); }, block);
  }
  return text;
}

}  // namespace hanoi
