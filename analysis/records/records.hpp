// The raw records of a run. Every other file of a run is derived from these.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/records/run_info.hpp"

namespace hanoi {

// The times are the mean of `iteration_count` solves.
struct Sample {
  BenchmarkId id;
  int disk_count = 0;
  int round = 0;
  std::uint64_t iteration_count = 0;
  double wall_ns = 0;
  std::optional<double> cpu_ns;  // some systems report none for a short sample
};

enum class SkipReason {
  budget,
  memory,
  faulty,
  interrupted,
  too_small,
  file_limit,
  killed,
  failed
};
template <>
inline constexpr auto enum_names<SkipReason> = list_names(
    "budget", "memory", "faulty", "interrupted", "too-small", "file-limit", "killed", "failed");

// A requested size that was not measured.
struct SkipRecord {
  BenchmarkId id;
  int disk_count = 0;
  SkipReason reason = SkipReason::budget;
};

// Why a benchmark was excluded from the run.
struct FailureRecord {
  BenchmarkId id;
  std::optional<int> disk_count;  // the smallest size that failed, if the size matters
  std::string cause;
};

// Why a benchmark has no time from `disk_count` upwards, although it keeps its smaller sizes.
struct LimitRecord {
  BenchmarkId id;
  int disk_count = 0;
  std::string cause;
};

struct VerificationRecord {
  BenchmarkId id;
  int max_verified_size = 0;          // 0 for a program that outputs no moves
  bool ignores_size = false;          // its time does not grow with n
  std::optional<double> launch_ns{};  // of a program that starts a process for each solve
  std::string note{};                 // whole sentences
};

// Callgrind's counts for one solve.
struct CounterRecord {
  BenchmarkId id;
  int disk_count = 0;
  std::uint64_t instruction_count = 0;
  std::optional<std::uint64_t> call_count;
  std::uint64_t memory_access_count = 0;
  std::uint64_t system_call_count = 0;
};

// A partial solve was stopped after its deepest point.
enum class ProfileStatus { complete, partial };
template <>
inline constexpr auto enum_names<ProfileStatus> = list_names("complete", "partial");

// Calls, depth and peak memory of one solve.
struct ProfileRecord {
  BenchmarkId id;
  int disk_count = 0;
  std::optional<std::uint64_t> move_count{};
  std::optional<std::uint64_t> call_count{};
  std::optional<std::uint64_t> max_depth{};
  std::optional<std::uint64_t> stack_bytes{};
  std::optional<std::uint64_t> heap_bytes{};
  ProfileStatus status = ProfileStatus::complete;
  std::optional<std::uint64_t> recursion_depth{};  // max_depth is the peak sum of these two
  std::optional<std::uint64_t> stack_entries{};
};

// Stack usage at a fixed set of sizes, whatever sizes were requested.
struct StackRecord {
  BenchmarkId id;
  int disk_count = 0;
  std::optional<std::uint64_t> stack_bytes;
};

enum class TraceEvent { call, move, leave };
template <>
inline constexpr auto enum_names<TraceEvent> = list_names("call", "move", "return");

// One step of a traced solve. A move has its disk in `disks`, and a return repeats its call.
struct TraceStep {
  std::uint64_t step = 0;
  TraceEvent event = TraceEvent::call;
  int depth = 0;  // 1 in the outermost call
  int disks = 0;
  Peg from = Peg::A;
  Peg to = Peg::A;
  Peg spare = Peg::A;
};

struct RunRecords {
  RunInfo info;
  std::vector<Sample> samples;
  std::vector<SkipRecord> skips;
  std::vector<FailureRecord> failures;
  std::vector<VerificationRecord> verifications;
  std::vector<CounterRecord> counters;
  std::vector<ProfileRecord> profiles;
  std::vector<StackRecord> stack_sweep;
  std::vector<LimitRecord> limits;
  std::vector<TraceStep> trace;
  std::vector<std::string> notices;  // about missing files and truncated lines
  bool has_missing_file = false;
};

}  // namespace hanoi
