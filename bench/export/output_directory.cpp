#include "bench/export/output_directory.hpp"

#include <boost/crc.hpp>
#include <sstream>

#include "analysis/records/raw_files.hpp"
#include "bench/platform/failure.hpp"
#include "bench/platform/file.hpp"
#include "bench/platform/machine.hpp"

namespace hanoi {
namespace {

namespace fs = std::filesystem;

const std::string checksum_file_name = ".checksums";

std::string compute_checksum(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return std::format("{:08x}-{}", crc.checksum(), bytes.size());
}

}  // namespace

OutputDirectory::OutputDirectory(const std::optional<fs::path>& path)
    : path_(path.value_or("results/" + format_local_time("%Y%m%d-%H%M%S"))) {
  const std::string name = path_.string();
  for (int suffix = 2; !create_directories(path_); ++suffix) {
    if (path && fs::is_directory(path_) && fs::is_empty(path_)) return;
    if (path) {
      throw_failure(FailureKind::usage, "--out '{}' is not empty. Name a new or empty directory",
                    name);
    }
    path_ = std::format("{}-{}", name, suffix);
  }
}

// Returns false if `path` exists.
bool OutputDirectory::create_directories(const fs::path& path) {
  std::error_code error;
  if (fs::exists(path, error)) return false;
  if (path.has_parent_path()) create_directories(path.parent_path());
  if (fs::create_directory(path, error)) {
    created_paths_.insert(created_paths_.begin(), path);
    return true;
  }
  if (!error || error == std::errc::file_exists) return false;
  throw std::system_error(
      error, std::format("cannot create '{}' (choose another with --out)", path.string()));
}

void OutputDirectory::discard() const {
  std::error_code ignored;
  for (const fs::directory_entry& file : fs::directory_iterator(path_)) fs::remove(file, ignored);
  for (const fs::path& path : created_paths_) fs::remove(path, ignored);
}

DerivedFileWriter::DerivedFileWriter(fs::path directory, bool backs_up_all)
    : directory_(std::move(directory)), backs_up_all_(backs_up_all) {
  std::istringstream list(read_existing(checksum_file_name).value_or(""));
  for (std::string checksum, name; list >> checksum >> name;) checksums_[name] = checksum;
}

std::optional<std::string> DerivedFileWriter::read_existing(const std::string& name) const {
  if (!fs::is_regular_file(directory_ / name)) return std::nullopt;
  return read_file(directory_ / name);
}

void DerivedFileWriter::write_file(const std::string& name, std::string_view bytes) {
  if (const std::optional<std::string> old = read_existing(name); old != bytes) {
    if (!old || backs_up_all_ || checksums_[name] != compute_checksum(*old)) back_up_file(name);
    fs::create_directories((directory_ / name).parent_path());
    replace_file(directory_ / name, bytes);
  }
  checksums_[name] = compute_checksum(bytes);
}

void DerivedFileWriter::back_up_file(const std::string& name) {
  checksums_.erase(name);
  if (!fs::exists(directory_ / name)) return;
  for (int suffix = 1; !backup_directory_; ++suffix) {
    const fs::path path = directory_ / (suffix == 1 ? "kept" : std::format("kept-{}", suffix));
    if (!fs::exists(path)) backup_directory_ = path;
  }
  fs::create_directories((*backup_directory_ / name).parent_path());
  fs::rename(directory_ / name, *backup_directory_ / name);
}

void DerivedFileWriter::finish() {
  std::string list;
  for (const auto& [name, checksum] : checksums_) list += std::format("{} {}\n", checksum, name);
  replace_file(directory_ / checksum_file_name, list);
  if (!backup_directory_) return;
  print_error("bench: files that were edited, or that cannot be made again, have moved to '{}'.\n",
              backup_directory_->string());
}

}  // namespace hanoi
