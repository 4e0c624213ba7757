#include "tests/support/shell.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <cstdlib>
#include <format>
#include <sstream>

#include "analysis/records/raw_files.hpp"
#include "tests/support/catch.hpp"

namespace hanoi::test {

namespace fs = std::filesystem;

Shell::Shell() {
  fs::create_directory(directory_.get_path() / "work");
  fs::create_directory(directory_.get_path() / "bin");
}

CommandResult Shell::run(const std::string& script) const {
  const fs::path& home = directory_.get_path();
  replace_file(home / "script", script + '\n');
  setenv("SOURCE", HANOI_SOURCE, 1);
  setenv("BIN", HANOI_BIN, 1);
  setenv("TEST_HOME", home.c_str(), 1);
  // The flags of this build are not those of a user's program.
  for (const char* name : {"CFLAGS", "CXXFLAGS"}) unsetenv(name);
  const int status = std::system(
      R"(cd "$TEST_HOME/work" && PATH="$TEST_HOME/bin:$BIN:$PATH" sh ../script </dev/null >../out 2>../err)");
  return {WEXITSTATUS(status), hanoi::read_file(home / "out"), hanoi::read_file(home / "err")};
}

std::string Shell::run_ok(const std::string& script) const {
  const CommandResult result = run(script);
  INFO(script << '\n' << result.out.substr(0, 4000) << result.err);
  REQUIRE(result.status == 0);
  return result.out;
}

fs::path Shell::get_path(const std::string& name) const {
  return directory_.get_path() / "work" / name;
}
bool Shell::exists(const std::string& name) const { return fs::exists(get_path(name)); }
std::string Shell::read_file(const std::string& name) const {
  return hanoi::read_file(get_path(name));
}

void Shell::write_file(const std::string& name, const std::string& text) const {
  fs::create_directories(get_path(name).parent_path());
  replace_file(get_path(name), text);
}

std::vector<CsvRow> Shell::read_csv(const std::string& name) const {
  const std::vector<std::string> all = split_lines(read_file(name));
  const std::vector<std::string> header = split(all.at(0), ',');
  std::vector<CsvRow> rows(all.size() - 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::vector<std::string> fields = split(all[i + 1], ',');
    for (std::size_t column = 0; column < header.size(); ++column) {
      rows[i][header[column]] = fields.at(column);
    }
  }
  return rows;
}

void Shell::write_script(const std::string& name, const std::string& script) const {
  write_file(name, std::format("#!/bin/sh\n{}\n", script));
  fs::permissions(get_path(name), fs::perms::owner_all);
}

void Shell::install_fake(const std::string& program, const std::string& script) const {
  write_script("../bin/" + program, script);
}

void Shell::disable_external_tools() const {
  install_fake("gnuplot");
  install_fake("valgrind");
}

bool Shell::has_program(const std::string& program) const {
  return run("command -v " + program).status == 0;
}

bool Shell::skip_unless(const std::string& command) const {
  if (run(command).status == 0) return false;
  print_error("Skipped-without {}\n", command);
  return true;
}

CsvRow find_row(const std::vector<CsvRow>& rows, const CsvRow& expected) {
  const auto found = std::ranges::find_if(
      rows, [&expected](const CsvRow& row) { return std::ranges::includes(row, expected); });
  REQUIRE(found != rows.end());
  return *found;
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  boost::split(parts, text, [separator](char c) { return c == separator; });
  return parts;
}

std::vector<std::string> split_lines(const std::string& text) {
  std::vector<std::string> all = split(text, '\n');
  if (all.back().empty()) all.pop_back();
  return all;
}

std::string collapse_spaces(const std::string& text) {
  std::istringstream words(text);
  std::string joined;
  for (std::string word; words >> word;) joined += (joined.empty() ? "" : " ") + word;
  return joined;
}

}  // namespace hanoi::test
