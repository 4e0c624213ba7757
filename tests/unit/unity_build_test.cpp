#include <algorithm>
#include <map>

#include "analysis/records/raw_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi {

// A directory is compiled as one file, where a call could quietly go to another file's function.
TEST_CASE("no two files of a directory have a private function of one name") {
  namespace fs = std::filesystem;
  std::map<fs::path, fs::path> owners;  // by directory and name
  for (const char* part : {"analysis", "bench", "tests"}) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(HANOI_SOURCE) / part)) {
      const fs::path& file = entry.path();
      if (file.extension() != ".cpp") continue;
      bool is_private = false;
      for (const std::string& line : test::split_lines(read_file(file))) {
        is_private = line == "namespace {" || (is_private && line != "}  // namespace");
        const std::string head = line.substr(0, line.find('('));
        if (!is_private || head == line || line.find_first_of(" /#") == 0 || !head.contains(' '))
          continue;
        const std::string name = head.substr(head.rfind(' ') + 1);
        if (name.empty() || head.contains('=')) continue;
        CAPTURE(name);
        CHECK(owners.try_emplace(file.parent_path() / name, file).first->second == file);
      }
    }
  }
  CHECK(owners.size() > 100);
}

}  // namespace hanoi
