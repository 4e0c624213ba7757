#include "bench/verification/lines.hpp"

#include <random>
#include <vector>

#include "tests/support/catch.hpp"

namespace hanoi {

TEST_CASE("lines are the same wherever the stream is cut") {
  const std::string text = "one\r\n\ntwo words\r\r\nthree\n\rlast";
  std::mt19937 random(3);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<std::string> lines;
    const auto store_line = [&lines](std::string_view line) { lines.emplace_back(line); };
    LineSplitter splitter;
    for (std::string_view left = text; !left.empty();) {
      const std::string_view piece = left.substr(0, random() % 15);
      splitter.add_text(piece, store_line);
      left.remove_prefix(piece.size());
    }
    splitter.finish(store_line);
    REQUIRE(lines == std::vector<std::string>{"one", "", "two words", "", "three", "", "last"});
  }
}

TEST_CASE("an endless line is not kept") {
  LineSplitter splitter;
  std::string last;
  const auto store_line = [&last](std::string_view line) { last = line; };
  for (int i = 0; i < 1000; ++i) splitter.add_text(std::string(1000, 'x'), store_line);
  splitter.add_text(" A C\n", store_line);
  CHECK(last.size() < 5000);
  CHECK(last.ends_with("x A C"));
}

TEST_CASE("UTF-16 reads the same wherever it is cut") {
  const std::u16string wide = u"\uFEFFé → 🗼\r\n";
  const std::string_view bytes(reinterpret_cast<const char*>(wide.data()), 2 * wide.size());
  for (std::size_t cut = 0; cut <= bytes.size(); ++cut) {
    Utf8Stream stream;
    std::string text(stream.convert_bytes(bytes.substr(0, cut)));
    text += stream.convert_bytes(bytes.substr(cut));
    CAPTURE(cut);
    CHECK(text.ends_with("é → 🗼\r\n"));
  }
}

}  // namespace hanoi
