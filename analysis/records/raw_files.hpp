// The raw files of a run directory. One field table per file serves reading and writing.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>

#include "analysis/records/records.hpp"

namespace hanoi {

inline constexpr std::string_view run_info_file_name = "run.json";

using Record = std::variant<Sample, SkipRecord, FailureRecord, VerificationRecord, CounterRecord,
                            ProfileRecord, StackRecord, LimitRecord, TraceStep>;

struct FormattedRecord {
  std::string file_name;
  std::string header;  // the file's first line
  std::string row;
};

FormattedRecord format_record(const Record& record);

// Throws std::system_error.
std::string read_file(const std::filesystem::path& path);

// Reads the raw files that `directory` has. Throws std::runtime_error if it has neither run.json
// nor samples.csv, or if a file is invalid.
RunRecords read_run(const std::filesystem::path& directory);

}  // namespace hanoi
