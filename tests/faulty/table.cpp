// The table of bench-faulty. The variable EXTRA_NAME adds a solver of that name to its list.
#include <cstdlib>
#include <vector>

#include "tests/support/built_in_table.hpp"

namespace hanoi {

std::span<const Solver> solver_table() {
  constexpr Family loop = Family::iterative;
  static const std::vector<Solver> added{
      {"example", CODE(example), Family::recursive, "<b>the manual's</b> example"},
      {"prints-backwards", CODE(prints_backwards), Family::printing, ""},
      {"prints-arrows", CODE(prints_arrows), Family::printing, ""},
      {"wrong-peg", CODE(wrong_peg), loop, ""},
      {"swapped", CODE(swapped), loop, ""},
      {"onto-smaller", CODE(onto_smaller), loop, ""},
      {"too-few", CODE(too_few), loop, ""},
      {"too-many", CODE(too_many), loop, ""},
      {"no-base-case", CODE(no_base_case), loop, ""},
      {"endless-moves", CODE(endless_moves), loop, ""},
      {"endless-loop", CODE(endless_loop), loop, ""},
      {"fixed-pegs", CODE(fixed_pegs), loop, ""},
      {"throws", CODE(throws), loop, ""},
      {"aborts", CODE(aborts), loop, ""},
      {"exits", CODE(exits), loop, ""},
      {"narrow-count", CODE(narrow_count), loop, ""},
      {"wrong-when-large", CODE(wrong_when_large), loop, ""},
      {"masked", CODE(masked), loop, ""},
      {"short-counter", CODE(short_counter), loop, ""},
      {"masked-when-large", CODE(masked_when_large), loop, ""},
      {"slow-and-illegal", CODE(slow_and_illegal), loop, ""},
      {"wrong-unoptimised", CODE(wrong_unoptimised), loop, ""},
      {"stalls", CODE(stalls), loop, ""},
      {"hoards", CODE(hoards), loop, ""},
      {"round-robin", CODE(round_robin), loop, ""},
      {"uses-malloc", CODE(uses_malloc), loop, ""},
      {"helper-thread", CODE(helper_thread), loop, ""},
      {"slow-set-up", CODE(slow_set_up), loop, ""},
      {"sleeps", CODE(sleeps), loop, ""},
      {"searches", CODE(searches), loop, ""},
  };
  static const std::vector<Solver> table = [] {
    std::vector<Solver> all(built_in_table().begin(), built_in_table().end());
    all.insert(all.end(), added.begin(), added.end());
    if (const char* const name = std::getenv("EXTRA_NAME"))
      all.push_back({name, added[0].code, loop, ""});
    return all;
  }();
  return table;
}

}  // namespace hanoi
