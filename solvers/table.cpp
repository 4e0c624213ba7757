// The table of solvers. An entry here is all that a solver needs to be verified, timed, profiled
// and charted. Add new ones at the end, so that the others keep their colours.
#include <vector>
#include <version>

#include "solvers/core/solver.hpp"

namespace hanoi {

std::span<const Solver> solver_table() {
  // clang-format off
  static const std::vector<Solver> table{
      {"recursive-print", CODE(recursive_print), Family::printing,
       "the classroom program: recursion that prints and flushes each move with std::endl"},
      {"recursive-buffer", CODE(recursive_buffer), Family::recursive,
       "recursion into a move buffer, optimized as the compiler sees fit"},
      {"explicit-stack", CODE(explicit_stack), Family::iterative,
       "the recursion's own steps, as a loop over an array of frames"},
      {"gray-code", CODE(gray_code), Family::iterative,
       "a loop, unrolled by hand, that computes each move from its number"},
      {"coroutine", CODE(coroutine), Family::generator,
       "a Boost.Coroutine2 generator over the recursion, one yield per move"},
      {"three-pegs", CODE(three_pegs), Family::iterative,
       "the textbook's loop: three std::stacks, and the one legal move for each pair"},
      {"recursive-noinline", CODE(recursive_noinline), Family::recursive,
       "the recursion with inlining and tail calls off", SolverSet::extra},
      {"recursive-unrolled", CODE(recursive_unrolled), Family::recursive,
       "the recursion, unrolled by hand: its base case is four disks", SolverSet::extra},
      {"std-stack", CODE(std_stack), Family::iterative,
       "the recursion's three tasks on a std::stack", SolverSet::extra},
      {"block-copy", CODE(block_copy), Family::reference,
       "the speed limit: copies the three solutions of a small tower", SolverSet::extra},
      {"bit-formula", CODE(bit_formula), Family::iterative,
       "the textbook's Gray-code loop, with two % 3 per move", SolverSet::extra},
#ifdef __cpp_lib_generator
      {"std-generator", CODE(std_generator), Family::generator,
       "the recursion as a C++23 std::generator", SolverSet::extra},
#endif
  };
  // clang-format on
  return table;
}

}  // namespace hanoi
