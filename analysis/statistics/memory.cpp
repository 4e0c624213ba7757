#include "analysis/statistics/memory.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/statistics/estimate.hpp"

namespace hanoi {
namespace {

constexpr double min_doubling_factor = 1.5;  // per disk; a linear heap exceeds it only below n = 3
constexpr double min_slope_span = 4;         // in disks

// The smallest sizes are ignored, since base cases make them irregular.
std::optional<Complexity> classify_growth(std::span<const Point> points) {
  if (points.empty() || points.back().x - points.front().x < min_slope_span) return std::nullopt;
  const Point& previous = points[points.size() - 2];
  const Point& last = points.back();
  if (previous.y > 0 && last.y > std::exp2(last.x) &&
      last.y / previous.y > std::pow(min_doubling_factor, last.x - previous.x))
    return Complexity::exponential;
  const Point& first = points[points.size() / 4];
  return last.y > first.y ? Complexity::linear : Complexity::constant;
}

std::optional<double> get_bytes_per_disk(std::span<const Point> points) {
  const std::optional<Complexity> growth = classify_growth(points);
  if (!growth || growth == Complexity::exponential) return std::nullopt;
  return growth == Complexity::constant ? 0 : std::max(estimate_slope(points).value, 0.0);
}

// Format 1 began with max_depth alone, which includes the entries of an explicit stack.
ProfileRecord separate_depths(ProfileRecord record, const SolverInfo& solver) {
  const bool is_loop = solver.family == Family::iterative;
  if (!record.recursion_depth && record.max_depth) {
    record.recursion_depth = record.max_depth;
    if (is_loop && record.max_depth > 1) record.stack_entries = *record.max_depth - 1;
  }
  if (is_loop) record.recursion_depth = 1;
  return record;
}

template <class Row>
std::vector<Point> collect_points(const std::vector<Row>& rows, const std::string& name,
                                  std::optional<std::uint64_t> Row::* member) {
  std::vector<Point> points;
  for (const Row& row : rows) {
    if (row.id.name == name && row.*member) {
      points.push_back({static_cast<double>(row.disk_count), static_cast<double>(*(row.*member))});
    }
  }
  std::ranges::sort(points, {}, &Point::x);
  return points;
}

}  // namespace

MemorySummary analyze_memory(const RunRecords& run, const SolverInfo& solver) {
  // Older releases profiled a silent variant only under its program's name.
  const bool has_profile =
      std::ranges::contains(run.profiles, BenchmarkId{solver.name}, &ProfileRecord::id);
  const std::string& name = has_profile ? solver.name : solver.get_source_name();
  MemorySummary memory;
  for (const ProfileRecord& record : run.profiles) {
    if (record.id.name != name) continue;
    if (std::ranges::binary_search(run.info.sizes, record.disk_count))
      memory.profile.push_back(separate_depths(record, solver));
    if (record.status == ProfileStatus::complete &&
        (!memory.complete || record.disk_count > memory.complete->disk_count)) {
      memory.complete = record;
    }
  }
  std::ranges::sort(memory.profile, {}, &ProfileRecord::disk_count);

  // Inlining makes the stack a staircase, so its slope needs many sizes, whatever was requested.
  std::vector<Point> stack = collect_points(run.stack_sweep, name, &StackRecord::stack_bytes);
  if (stack.empty()) stack = collect_points(run.profiles, name, &ProfileRecord::stack_bytes);
  const std::vector<Point> heap = collect_points(run.profiles, name, &ProfileRecord::heap_bytes);
  memory.stack_bytes_per_disk = get_bytes_per_disk(stack);
  memory.heap_bytes_per_disk = get_bytes_per_disk(heap);
  // Open calls take memory even where the meter cannot see them, as below a library's own peak.
  const auto depth_growth =
      classify_growth(collect_points(run.profiles, name, &ProfileRecord::max_depth));
  if (solver.is_program() && depth_growth > Complexity::constant &&
      memory.stack_bytes_per_disk == 0)
    memory.stack_bytes_per_disk.reset();
  if (classify_growth(heap) &&
      (classify_growth(stack) || depth_growth || classify_growth(heap) != Complexity::constant)) {
    memory.complexity = std::max({classify_growth(stack), classify_growth(heap), depth_growth});
  }

  // A generator's frames are not on the thread's stack.
  if (memory.stack_bytes_per_disk > 0 && run.info.stack_limit > 0 &&
      solver.family != Family::generator) {
    memory.overflow_size = static_cast<double>(run.info.stack_limit) / *memory.stack_bytes_per_disk;
  }
  if (memory.complexity == Complexity::exponential && run.info.memory_bytes > 0) {
    memory.max_size_in_memory = static_cast<int>(
        heap.back().x + std::log2(static_cast<double>(run.info.memory_bytes) / heap.back().y));
  }
  return memory;
}

}  // namespace hanoi
