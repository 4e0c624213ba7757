#include "bench/cli/application.hpp"

int main(int argc, char** argv) {
  return hanoi::run_application({argv, argv + argc}, {hanoi::solver_table(), HANOI_WORKER});
}
