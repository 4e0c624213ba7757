// The directory of a run or a comparison. Nothing that a user wrote in it is ever overwritten.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hanoi {

class OutputDirectory {
 public:
  // Creates `path`, or accepts it if it is empty. The default is results/<date>-<time>, with a
  // suffix if that exists. Throws FailureKind::usage or std::system_error.
  explicit OutputDirectory(const std::optional<std::filesystem::path>& path);

  [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }

  // Removes the files in it, and the directories that the constructor created.
  void discard() const;

 private:
  bool create_directories(const std::filesystem::path& path);

  std::filesystem::path path_;
  std::vector<std::filesystem::path> created_paths_;  // innermost first
};

// Writes derived files. .checksums lists each file as it was last written. A file that differs from
// the list was edited, and moves to kept/ before it is replaced. All names are relative.
class DerivedFileWriter {
 public:
  // With `backs_up_all`, an unedited file is backed up too, because its raw file is missing.
  DerivedFileWriter(std::filesystem::path directory, bool backs_up_all);

  [[nodiscard]] std::optional<std::string> read_existing(const std::string& name) const;
  void write_file(const std::string& name, std::string_view bytes);
  void back_up_file(const std::string& name);
  // Saves the list, and reports any backup.
  void finish();

 private:
  std::filesystem::path directory_;
  bool backs_up_all_;
  std::map<std::string, std::string> checksums_;
  std::optional<std::filesystem::path> backup_directory_;
};

}  // namespace hanoi
