// Parsers for option values. Each throws std::invalid_argument with the remedy.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/platform/clock.hpp"
#include "bench/platform/failure.hpp"
#include "bench/program/sources.hpp"
#include "solvers/core/solver.hpp"

namespace hanoi {

// No solver may have these names, which mean something else to --solver and in times.csv.
inline constexpr auto reserved_names = list_names("all", "n", "moves", "projected");

// Splits at commas, and trims each item.
std::vector<std::string> split_list(std::string_view text);

// "20", "1..30", "2..30:2", or a list of those. The result is ascending and has no duplicates.
std::vector<int> parse_sizes(std::string_view text);

// "30s", "5m", "1h" or a number of seconds. None for "none".
std::optional<Seconds> parse_budget(std::string_view text);

std::uint64_t parse_integer(std::string_view text, std::uint64_t min, std::uint64_t max);
// A list such as "O0,O2".
std::vector<OptimizationLevel> parse_levels(std::string_view text);
Peg parse_peg(std::string_view text);
std::filesystem::path parse_path(std::string_view text);

// Returns the index of `text` in `names`, in any letter case.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names);

// Of Solver or SolverInfo objects.
std::vector<std::string_view> list_solver_names(const auto& solvers) {
  std::vector<std::string_view> names(solvers.size());
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = solvers[i].name;
  return names;
}

// A list of `names`, or "all". Returns their indices in the order given, without duplicates.
std::vector<std::size_t> parse_solvers(std::string_view text,
                                       std::span<const std::string_view> names);

// Each argument is an existing path, or one followed by ":CALL". Throws FailureKind::usage.
std::vector<ProgramSpec> parse_programs(std::span<const std::string> arguments);

}  // namespace hanoi
