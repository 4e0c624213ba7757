// Drives the real executables, as a user's shell does.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "bench/platform/file.hpp"

namespace hanoi::test {

struct CommandResult {
  int status = 0;
  std::string out;
  std::string err;
};

using CsvRow = std::map<std::string, std::string>;

// A directory of its own, in which scripts find `bench`, `bench-faulty` and $SOURCE.
class Shell {
 public:
  Shell();

  [[nodiscard]] CommandResult run(const std::string& script) const;
  // Requires status 0, and returns standard output.
  std::string run_ok(const std::string& script) const;  // NOLINT(modernize-use-nodiscard)

  [[nodiscard]] std::filesystem::path get_path(const std::string& name = "") const;
  [[nodiscard]] bool exists(const std::string& name) const;
  [[nodiscard]] std::string read_file(const std::string& name) const;
  void write_file(const std::string& name, const std::string& text) const;
  // Split at commas, with no help from the code under test.
  [[nodiscard]] std::vector<CsvRow> read_csv(const std::string& name) const;

  // Writes a shell script that can be run.
  void write_script(const std::string& name, const std::string& script) const;
  // Puts a script on the PATH, in place of the real program.
  void install_fake(const std::string& program, const std::string& script = "exit 1") const;
  // Makes gnuplot and Valgrind fail at once, which makes a test quicker.
  void disable_external_tools() const;
  [[nodiscard]] bool has_program(const std::string& program) const;
  // If that command fails, as a Mac's stub of javac does, ctest reports the test as skipped.
  [[nodiscard]] bool skip_unless(const std::string& command) const;

 private:
  TemporaryDirectory directory_;
};

// The first row that has all of `expected`. There must be one.
CsvRow find_row(const std::vector<CsvRow>& rows, const CsvRow& expected);

std::vector<std::string> split(const std::string& text, char separator);
// Without the empty one after the last newline.
std::vector<std::string> split_lines(const std::string& text);
// With every run of white space as one space, so that line breaks do not matter.
std::string collapse_spaces(const std::string& text);

}  // namespace hanoi::test
