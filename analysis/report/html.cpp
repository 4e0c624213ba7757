#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <format>

#include "analysis/report/document.hpp"

namespace hanoi {
namespace {

std::string escape_html(std::string text) {
  for (const auto& [from, to] :
       {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}}) {
    boost::replace_all(text, from, to);
  }
  return text;
}

std::string encode_base64(std::string_view bytes) {
  using Encoder = boost::archive::iterators::base64_from_binary<
      boost::archive::iterators::transform_width<const char*, 6, 8>>;
  const std::string text(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()));
  return text + std::string((3 - bytes.size() % 3) % 3, '=');
}

struct HtmlRenderer {
  const ChartImages& images;

  std::string operator()(const Heading& heading) const {
    return std::format("<h2>{}</h2>\n", escape_html(heading.text));
  }
  std::string operator()(const Paragraph& paragraph) const {
    return std::format("<p>{}</p>\n", escape_html(paragraph.text));
  }
  std::string operator()(const Warning& warning) const {
    return std::format("<p class=\"warning\"><b>Warning.</b> {}</p>\n", escape_html(warning.text));
  }
  std::string operator()(const List& list) const {
    std::string text = "<ul>\n";
    for (const std::string& item : list.items)
      text += std::format("<li>{}</li>\n", escape_html(item));
    return text + "</ul>\n";
  }
  std::string operator()(const Table& table) const {
    std::string header;
    std::vector<std::string> rows(table.get_row_count());
    for (const Column& column : table.columns) {
      const char* const style = column.is_numeric() ? "" : R"( class="text")";
      header += std::format("<th{}>{}</th>", style,
                            boost::replace_all_copy(escape_html(column.title), "\n", "<br>"));
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const Cell& cell = column.cells[row];
        rows[row] +=
            std::format("<td{}>{}{}</td>", cell.is_projected ? R"( class="projected")" : style,
                        escape_html(column.get_text(row)),
                        cell.interval.empty() ? "" : " <small>" + cell.interval + "</small>");
      }
    }
    return std::format(
        "<div "
        "class=\"table\"><table>\n<thead><tr>{}</tr></thead>\n<tbody>\n<tr>{}</tr>\n</tbody></"
        "table>\n<p class=\"notes\">{}</p></div>\n",
        header, boost::join(rows, "</tr>\n<tr>"), escape_html(boost::join(table.notes, " ")));
  }
  std::string operator()(const Figure& figure) const {
    const auto image = images.find(figure.chart_name);
    if (image == images.end() || !image->second.svg)
      return (*this)(Paragraph{figure.get_placeholder()});
    // Not inline SVG, because gnuplot gives the parts of every chart the same IDs.
    return std::format(
        "<figure><img alt=\"The {} chart\" "
        "src=\"data:image/svg+xml;base64,{}\">\n<figcaption>{}</figcaption></figure>\n",
        figure.chart_name, encode_base64(*image->second.svg), escape_html(figure.caption));
  }
};

}  // namespace

std::string render_html(const Document& document, const ChartImages& images) {
  std::string body;
  for (const Block& block : document.blocks) body += std::visit(HtmlRenderer{images}, block);
  std::string page(get_report_resource("page.html"));
  boost::replace_all(page, "{{title}}", escape_html(document.title));
  boost::replace_last(page, "{{body}}", body);
  return page;
}

}  // namespace hanoi
