// The table of the workers that scripts/speed times: the solvers, and their baseline.
#include <vector>

#include "tests/support/built_in_table.hpp"

namespace hanoi {

std::span<const Solver> solver_table() {
  static const Solver formula{"formula", CODE(textbook_formula), Family::iterative, ""};
  static const std::vector<Solver> table = [] {
    std::vector<Solver> all(built_in_table().begin(), built_in_table().end());
    all.push_back(formula);
    return all;
  }();
  return table;
}

}  // namespace hanoi
