#include "analysis/report/format.hpp"

#include <boost/algorithm/string/join.hpp>
#include <format>
#include <vector>

#include "analysis/statistics/summary.hpp"

namespace hanoi {

TimeUnit select_time_unit(double seconds) {
  constexpr std::array<TimeUnit, 8> units{{{"years", seconds_per_year},
                                           {"days", 86400},
                                           {"h", 3600},
                                           {"min", 60},
                                           {"s", 1},
                                           {"ms", 1e-3},
                                           {"µs", 1e-6},
                                           {"ns", 1e-9}}};
  constexpr double rounds_to_one = 0.9995;
  for (const TimeUnit& unit : units) {
    if (seconds >= rounds_to_one * unit.seconds) return unit;
  }
  return units.back();
}

std::string format_number(double value, int significant_digits) {
  if (value <= 0) return "0";
  // Rounding comes first, since it can change the exponent: 9.996 is 10.0.
  std::string scientific = std::format("{:.{}e}", value, significant_digits - 1);
  const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
  if (exponent >= 15) return scientific;
  if (exponent < 3)
    return std::format("{:.{}f}", std::stod(scientific),
                       std::max(significant_digits - 1 - exponent, 0));
  return format_integer(static_cast<std::uint64_t>(std::stod(scientific)));
}

std::string format_interval(const Estimate& estimate) {
  return format_number(estimate.lower_bound) + "–" + format_number(estimate.upper_bound);
}

std::string format_duration(double seconds) {
  const TimeUnit unit = select_time_unit(seconds);
  return std::format("{} {}", format_number(seconds / unit.seconds), unit.name);
}

std::string format_integer(std::uint64_t value) {
  return value < 1000 ? std::to_string(value)
                      : std::format("{},{:03}", format_integer(value / 1000), value % 1000);
}

std::string format_count(std::uint64_t count, std::string_view noun) {
  return std::format("{} {}{}", format_integer(count), noun, count == 1 ? "" : "s");
}

std::string format_sizes(std::span<const int> sizes) {
  std::vector<std::string> parts;
  while (!sizes.empty()) {
    const int step = sizes.size() > 1 ? sizes[1] - sizes[0] : 1;
    std::size_t count = 1;
    while (count < sizes.size() && sizes[count] - sizes[count - 1] == step) ++count;
    if (count < (step == 1 ? 2U : 4U)) count = 1;
    parts.push_back(std::to_string(sizes[0]));
    if (count > 1) parts.back() += std::format("..{}", sizes[count - 1]);
    if (count > 1 && step > 1) parts.back() += std::format(":{}", step);
    sizes = sizes.subspan(count);
  }
  return boost::join(parts, ",");
}

std::string format_language(Language language) {
  constexpr auto names = list_names("C", "C++", "Python", "Java", "JavaScript", "executable");
  return std::string(names.at(static_cast<std::size_t>(language)));
}

std::string format_call(const TraceStep& step) {
  return std::format("towers({}, {}, {}, {})", step.disks, letter(step.from), letter(step.to),
                     letter(step.spare));
}

std::string format_failure(const FailureRecord& failure) {
  const auto& [id, disk_count, cause] = failure;
  const std::string level = id.level ? " at -" + to_string(id.level) : "";
  if (!disk_count) return std::format("{} was left out{}: {}", id.name, level, cause);
  return std::format("{} is faulty{} and was left out. At n = {}: {}", id.name, level, *disk_count,
                     cause);
}

}  // namespace hanoi
