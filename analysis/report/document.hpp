// One document model for the terminal, Markdown and HTML. Every string in it is plain text, which
// each renderer escapes.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "analysis/report/table.hpp"

namespace hanoi {

struct Heading {
  std::string text;
};

struct Paragraph {
  std::string text;
};

struct Warning {
  std::string text;
};

struct List {
  std::vector<std::string> items;
};

struct Figure {
  std::string chart_name;
  std::string caption;

  [[nodiscard]] std::string get_placeholder() const {
    return "gnuplot did not draw this chart. Its script is charts/" + chart_name + ".gp.";
  }
};

using Block = std::variant<Heading, Paragraph, Warning, List, Table, Figure>;

struct Document {
  std::string title;
  std::vector<Block> blocks;
};

struct ChartImage {
  std::optional<std::string> svg;
  bool has_png = false;
};
using ChartImages = std::map<std::string, ChartImage>;

struct TextFile {
  std::string name;
  std::string text;
};

// Plain text of at most 100 columns, without the title and the figures.
std::string render_terminal(const Document& document);
// GitHub-flavoured Markdown, which links to the images in charts/.
std::string render_markdown(const Document& document, const ChartImages& images);
// One self-contained page, from the template page.html.
std::string render_html(const Document& document, const ChartImages& images);

// Returns the text of a gnuplot script or of the page template, which the build embeds.
std::string_view get_report_resource(std::string_view name);

}  // namespace hanoi
