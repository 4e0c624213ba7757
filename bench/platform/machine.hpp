// Describes the machine on which a run is measured.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace hanoi {

// From the files under `root`. Where those do not say, from sysctl, and failing that from uname.
std::string get_processor_name(const std::filesystem::path& root = "/");
// Returns model numbers that distinguish processors with the same name. May be empty.
std::string get_processor_details(const std::filesystem::path& root = "/");
std::string get_system_name(const std::filesystem::path& root = "/");

// Returns the stack limit of the user's shell in bytes, or 0 if it is unlimited.
std::uint64_t get_stack_limit();

// With symbolic links resolved.
std::filesystem::path get_executable_path();

// Formats the current time with a strftime `format`.
std::string format_local_time(const char* format);

}  // namespace hanoi
