// Writes the raw files of a run in progress. Each record reaches its file at once, in one write.
#pragma once

#include <filesystem>
#include <map>

#include "analysis/records/raw_files.hpp"
#include "bench/platform/file.hpp"

namespace hanoi {

class RecordWriter {
 public:
  // Creates the CSV files that every run has. It fails if another run has created them.
  explicit RecordWriter(std::filesystem::path directory) : directory_(std::move(directory)) {
    for (const Record& record :
         {Record(Sample{}), Record(SkipRecord{}), Record(ProfileRecord{}), Record(TraceStep{})}) {
      get_file(format_record(record));
    }
  }

  void write_info(const RunInfo& info) const {
    replace_file(directory_ / run_info_file_name, format_run_info(info));
  }

  void write_record(const Record& record) {
    const FormattedRecord formatted = format_record(record);
    get_file(formatted).write(formatted.row);
  }

 private:
  const File& get_file(const FormattedRecord& record) {
    auto file = files_.find(record.file_name);
    if (file == files_.end()) {
      file = files_.emplace(record.file_name, File::create(directory_ / record.file_name)).first;
      file->second.write(record.header);
    }
    return file->second;
  }

  std::filesystem::path directory_;
  std::map<std::string, File> files_;
};

}  // namespace hanoi
