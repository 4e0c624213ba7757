// Builds one variant of a program in a private directory.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "bench/platform/process.hpp"
#include "bench/program/sources.hpp"

namespace hanoi {

enum class Variant {
  plain,   // as its author would build it
  silent,  // it evaluates the operands of each print, and skips formatting and output
  traced,  // only for C and C++, whose call trace needs a build of its own
};

struct BuildOptions {
  Variant variant = Variant::plain;
  bool is_profiled = false;                  // it also needs its call trace and its memory meter
  std::optional<OptimizationLevel> level{};  // in place of the user's own
};

// Each command takes n as its last argument. runtime/ documents the variables that select a mode.
struct BuildArtifact {
  Command command;
  std::optional<Command> trace_command{};
  std::optional<Command> memory_meter{};
  std::optional<OptimizationLevel> level{};
  std::set<std::string> library_functions{};  // as a trace names them
  std::string description{};  // the command, the tool's version, and variables that affect speed
  std::string warnings{};     // the compiler's, shown only with a failure
  std::string notes{};        // shown with any result
};

Arguments operator+(Arguments arguments, const Arguments& more);

// Returns the text of a file of runtime/, which the build embeds.
std::string_view get_runtime_file(std::string_view name);

// The inputs and the tools of each build_ function. Every method throws a Failure.
struct BuildContext {
  const Sources& sources;
  BuildOptions options;
  std::filesystem::path directory;  // which must outlive what is built
  std::stop_token stop;
  Environment environment = get_environment();

  [[nodiscard]] bool is_silent() const { return options.variant == Variant::silent; }
  // Splits the value of `variable` at spaces.
  [[nodiscard]] Arguments get_words(const char* variable) const;
  [[nodiscard]] Command create_command(Arguments arguments) const {
    return {std::move(arguments), directory, environment};
  }

  // Both return the file's path.
  [[nodiscard]] std::string write_file(const std::filesystem::path& name,
                                       std::string_view text) const;
  [[nodiscard]] std::string write_runtime_file(std::string_view name) const {
    return write_file(name, get_runtime_file(name));
  }

  // Returns the output of a tool that must work.
  [[nodiscard]] std::string run_tool(const Arguments& arguments,
                                     const std::filesystem::path& working_directory = ".") const;
  // Returns a compiler's warnings. In its errors, `call_location` stands for the user's call.
  [[nodiscard]] std::string run_compiler(const Arguments& arguments,
                                         const std::filesystem::path& working_directory = ".",
                                         const std::string& call_location = "CALL") const;
  // Formats BuildArtifact::description, with each variable that begins with one of `prefixes`.
  [[nodiscard]] std::string describe_build(const Arguments& shown, const std::string& version,
                                           const Arguments& prefixes = {}) const;
};

// C and C++. The compiler runs in the user's directory, so relative paths in their flags work.
BuildArtifact build_native(const BuildContext& context);
// Each file is copied to the path that its package and its public class require.
BuildArtifact build_java(BuildContext context);
// These two run from a private copy.
BuildArtifact build_python(const BuildContext& context);
BuildArtifact build_javascript(const BuildContext& context);

// Both return up to `count` informative lines, each after a newline, and safe for a terminal. Stack
// frames are left out, and so are the paths of private copies.
std::string get_first_lines(const std::string& text, std::size_t count);
std::string get_last_lines(const std::string& text, std::size_t count);

}  // namespace hanoi
