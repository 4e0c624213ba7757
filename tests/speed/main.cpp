// The benchmark behind scripts/speed. It reports missed targets, and does not fail on them.
#include <cstdlib>
#include <filesystem>
#include <format>
#include <print>

#include "bench/platform/file.hpp"
#include "bench/platform/machine.hpp"
#include "build_config.hpp"
#include "tests/speed/trial.hpp"

int main() {
  using namespace hanoi;
  try {
    const char* const path = std::getenv("PATH");
    setenv("PATH", std::format("{}:{}", HANOI_BIN, path == nullptr ? "" : path).c_str(), 1);
    const TemporaryDirectory directory;
    std::filesystem::current_path(directory.get_path());

    std::println("{}, {}; {}; {}\n", config::compiler, config::flags, get_processor_name(),
                 get_system_name());
    speed::print_header();
    speed::print_command_rows();  // first, while this process is small
    speed::print_program_rows();
    speed::print_solver_rows();
    speed::print_accuracy_rows();
  } catch (const std::exception& error) {
    print_error("speed: {}\n", error.what());
    return EXIT_FAILURE;
  }
}
