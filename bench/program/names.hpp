// The names of users' programs in a run.
#pragma once

#include <set>
#include <span>

#include "analysis/records/run_info.hpp"
#include "bench/program/sources.hpp"

namespace hanoi {

inline constexpr const char* silent_suffix = "-silent";
inline constexpr std::size_t max_program_name_length =
    max_name_length - std::string_view(silent_suffix).size();

// Each name is that of the file or directory, and then of the program's own function that its call
// names. Equal names get their directories in front. None is in `used_names`, even with the suffix.
std::vector<std::string> create_program_names(std::span<const ProgramSpec> programs,
                                              std::set<std::string> used_names);

}  // namespace hanoi
