#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <format>

#include "analysis/report/document.hpp"

namespace hanoi {
namespace {

// pandoc would also turn the "--" and the quotes of a command into typographic marks.
std::string escape_markdown(std::string_view text) {
  constexpr std::string_view special = "\\`*_[]<>|&~$#^@\"";
  std::string result;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char c = text.front();
    const bool is_quote = c == '\'' && !text.starts_with("'s ");
    if (special.contains(c) || is_quote || text.starts_with("--")) result += '\\';
    result += c == '\n' || c == '\r' ? ' ' : c;
  }
  return result;
}

struct MarkdownRenderer {
  const ChartImages& images;

  std::string operator()(const Heading& heading) const {
    return std::format("## {}\n", escape_markdown(heading.text));
  }
  std::string operator()(const Paragraph& paragraph) const {
    return escape_markdown(paragraph.text) + '\n';
  }
  std::string operator()(const Warning& warning) const {
    return std::format("> **Warning.** {}\n", escape_markdown(warning.text));
  }
  std::string operator()(const List& list) const {
    std::string text;
    for (const std::string& item : list.items) text += std::format("- {}\n", escape_markdown(item));
    return text;
  }
  std::string operator()(const Table& table) const {
    std::vector<std::string> lines(table.get_row_count() + 2, "|");
    for (const Column& column : table.columns) {
      std::size_t width = std::max(column.title.find('\n') + 1,
                                   column.title.size() - (column.title.find('\n') + 1));
      for (std::size_t row = 0; row < column.cells.size(); ++row) {
        const Cell& cell = column.cells[row];
        width = std::max({width, cell.text.size(), cell.interval.size()});
        lines[row + 2] += std::format(" {0}{1}{0}{2}{3} |", cell.is_projected ? "*" : "",
                                      escape_markdown(column.get_text(row)),
                                      cell.interval.empty() ? "" : " ", cell.interval);
      }
      lines[0] += std::format(" {} |", escape_markdown(column.title));
      // pandoc divides the page's width in proportion to these rules.
      lines[1] += std::string(width + 3, '-') + (column.is_numeric() ? ":|" : "-|");
    }
    if (!table.notes.empty())
      lines.push_back('\n' + escape_markdown(boost::join(table.notes, " ")));
    return boost::join(lines, "\n") + '\n';
  }
  std::string operator()(const Figure& figure) const {
    const auto image = images.find(figure.chart_name);
    if (image == images.end() || !(image->second.has_png || image->second.svg)) {
      return escape_markdown(figure.get_placeholder()) + '\n';
    }
    // In one paragraph, or pandoc would add the chart's name as a second caption.
    return std::format("![{0}](charts/{0}.{1})\\\n{2}\n", figure.chart_name,
                       image->second.has_png ? "png" : "svg", escape_markdown(figure.caption));
  }
};

}  // namespace

std::string render_markdown(const Document& document, const ChartImages& images) {
  std::string text = std::format("# {}\n", escape_markdown(document.title));
  for (const Block& block : document.blocks)
    text += '\n' + std::visit(MarkdownRenderer{images}, block);
  return text;
}

}  // namespace hanoi
