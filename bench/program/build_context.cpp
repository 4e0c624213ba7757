#include "bench/program/build_context.hpp"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <iterator>
#include <ranges>
#include <sstream>

#include "bench/verification/lines.hpp"

namespace hanoi {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> list_informative_lines(const std::string& text) {
  constexpr std::size_t max_length = 200;
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (const std::size_t copy = line.find("/private-copy/"); copy != std::string::npos) {
      const std::size_t start = line.find_last_of(" \"(", copy) + 1;
      line.erase(start, line.find('/', copy + 1) + 1 - start);
    }
    line = sanitize_line(line, max_length);
    const bool is_noise =
        line.empty() || line.starts_with("at ") ||
        std::ranges::any_of(
            list_names("hanoi_call", "hanoiCall", "<command-line>", "Node.js v", "Picked up "),
            [&line](std::string_view part) { return line.contains(part); });
    if (!is_noise) lines.push_back('\n' + line);
  }
  return lines;
}

// Returns whether it succeeded, and its output and errors.
std::pair<bool, std::string> capture_tool(const Command& command, const std::stop_token& stop) {
  constexpr Seconds expected_time{12};  // of a large build
  constexpr std::uint64_t max_output_bytes = std::uint64_t{1} << 26;
  std::string output;
  const Result<ProcessResult> result = run_process(
      command, {.on_output = [&output](Stream, std::string_view text) { output += text; }},
      {TimeoutRule{}.compute_timeout(expected_time), max_output_bytes}, stop);
  if (!result && result.error().kind == FailureKind::not_runnable) {
    throw_failure(
        FailureKind::not_runnable,
        "it needs `{}`, which is not installed or not on the PATH. Install it, and run this again",
        command.arguments.front());
  }
  if (!result.value().has_exited()) output = result->failure->detail + '\n' + output;
  return {!result->failure, output};
}

}  // namespace

Arguments operator+(Arguments arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

Arguments BuildContext::get_words(const char* variable) const {
  const auto value = environment.find(variable);
  std::istringstream stream(value == environment.end() ? "" : value->second);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::string BuildContext::write_file(const fs::path& name, std::string_view text) const {
  const fs::path path = directory / name;
  fs::create_directories(path.parent_path());
  replace_file(path, text);
  return path.string();
}

std::string BuildContext::run_tool(const Arguments& arguments,
                                   const fs::path& working_directory) const {
  const auto [is_success, output] = capture_tool({arguments, working_directory, environment}, stop);
  if (is_success) return output;
  throw_failure(FailureKind::not_runnable, "it needs `{}`, which does not work on this machine:{}",
                arguments.front(), get_first_lines(output, 3));
}

// A compiler reports the cause of a failure only in its text.
std::string BuildContext::run_compiler(const Arguments& arguments,
                                       const fs::path& working_directory,
                                       const std::string& call_location) const {
  auto [is_success, output] = capture_tool({arguments, working_directory, environment}, stop);
  if (sources.root != "/") boost::replace_all(output, (sources.root / "").string(), "");
  if (is_success) return output;
  for (const char* cause : {"No space left on device", "Disk quota exceeded"}) {
    if (output.contains(cause))
      throw_failure(FailureKind::system_error, "{}. Free some space, or set TMPDIR", cause);
  }
  if (output.contains("reference to `main'") || output.contains("\"_main\"")) {
    throw_failure(FailureKind::no_entry_point, "it has no function main");
  }
  // Warnings would hide the errors.
  if (const std::size_t error = output.find("error:"); error != std::string::npos)
    output.erase(0, output.rfind('\n', error) + 1);
  const std::string errors =
      boost::replace_all_copy(get_first_lines(output, 6), call_location, "CALL");
  const bool is_in_call =
      sources.spec.call && (errors.contains("\nCALL:") || errors.contains("\"CALL\""));
  throw_failure(FailureKind::invalid_program, "{} does not compile:{}",
                is_in_call ? "the call" : "it", errors);
}

std::string BuildContext::describe_build(const Arguments& shown, const std::string& version,
                                         const Arguments& prefixes) const {
  constexpr std::size_t max_description_length = 400;
  Arguments words;
  for (const auto& [name, value] : environment) {
    if (std::ranges::any_of(
            prefixes, [&name](const std::string& prefix) { return name.starts_with(prefix); })) {
      words.push_back(std::format("{}={}", name, value));
    }
  }
  return sanitize_line(boost::join(words + shown, " ") + ", with" + get_first_lines(version, 1),
                       max_description_length);
}

std::string get_first_lines(const std::string& text, std::size_t count) {
  const std::vector<std::string> lines = list_informative_lines(text);
  return std::ranges::to<std::string>(std::span(lines).first(std::min(count, lines.size())) |
                                      std::views::join);
}

std::string get_last_lines(const std::string& text, std::size_t count) {
  const std::vector<std::string> lines = list_informative_lines(text);
  return std::ranges::to<std::string>(std::span(lines).last(std::min(count, lines.size())) |
                                      std::views::join);
}

}  // namespace hanoi
