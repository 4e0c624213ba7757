#include "bench/verification/parser/verification_result.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <vector>

#include "analysis/report/format.hpp"
#include "bench/verification/lines.hpp"
#include "bench/verification/rule_checker.hpp"

namespace hanoi {

std::string format_line(const Line& line) {
  return std::format("line {} ('{}')", line.number, sanitize_line(line.text));
}

std::string format_verdict(const VerificationResult& result) {
  constexpr std::array<std::string_view, 4> words{"Right", "Legal", "Wrong", "Cannot tell"};
  return std::format("{}{}{}: {}.", words.at(static_cast<std::size_t>(result.status)),
                     result.location.empty() ? "" : " at ", result.location, result.reason);
}

std::string format_solved_sizes(const SolutionCounts& solved) {
  auto sizes = std::ranges::to<std::vector>(std::views::keys(solved));
  const int last = sizes.back();
  if (sizes.size() == 1) return format_disks(last);
  if (sizes.size() > 2 && last - sizes.front() + 1 == std::ssize(sizes))
    return std::format("{} to {} disks", sizes.front(), last);
  sizes.pop_back();
  return std::format("{:n} and {} disks", sizes, last);
}

std::uint64_t count_solutions(const SolutionCounts& solved) {
  return std::ranges::fold_left(std::views::values(solved), std::uint64_t{0}, std::plus());
}

VerificationResult describe_solutions(VerificationResult result) {
  const std::uint64_t solution_count = count_solutions(result.solved);
  result.status = result.remark.empty() ? VerificationStatus::right : VerificationStatus::legal;
  result.reason = solution_count == 1
                      ? std::format("{}: {}", right_solution,
                                    format_count(move_count(result.solved.begin()->first), "move"))
                      : std::format("{} solutions, of {}, each legal and shortest,", solution_count,
                                    format_solved_sizes(result.solved));
  result.reason += ' ' + result.route + result.remark;
  return result;
}

VerificationResult require_size(VerificationResult result, int disk_count) {
  if (result.solved.empty() || !result.is_solution() || result.solved.contains(disk_count))
    return result;
  return {VerificationStatus::wrong, std::format("the moves solve {}, not {}",
                                                 format_solved_sizes(result.solved), disk_count)};
}

}  // namespace hanoi
