// Solvers that are right, but unusual.
#include <array>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>
#include <map>
#include <memory>
#include <ostream>
#include <queue>
#include <thread>
#include <utility>
#include <vector>

#include "tests/faulty/moves.hpp"

namespace hanoi {
namespace {

using State = std::vector<Peg>;  // the peg of each disk, smallest first

std::vector<std::pair<Move, State>> list_neighbours(const State& state) {
  std::vector<std::pair<Move, State>> found;
  std::array<bool, 3> covered{};
  for (std::size_t disk = 0; disk < state.size(); ++disk) {
    if (std::exchange(covered[index_of(state[disk])], true)) continue;
    for (const Peg to : all_pegs) {
      if (covered[index_of(to)]) continue;
      found.emplace_back(Move(static_cast<int>(disk) + 1, state[disk], to), state);
      found.back().second[disk] = to;
    }
  }
  return found;
}

}  // namespace

// Once run/samples.csv has some length, a solve lasts until the test has cleared up.
Output stalls(const Puzzle& puzzle, Output out) {
  std::error_code missing;
  if (std::filesystem::file_size("run/samples.csv", missing) > 4000 && !missing) {
    std::ofstream("stalled").put('\n');
    while (std::filesystem::exists("stalled")) std::this_thread::sleep_for(std::chrono::seconds(1));
  }
  return all_moves(puzzle, out);
}

// Works the whole solution out before it gives the first move.
Output hoards(const Puzzle& puzzle, Output out) {
  std::vector<Move> moves;
  for (std::uint64_t k = 0; k < move_count(puzzle.disks); ++k) {
    // NOLINTNEXTLINE(performance-inefficient-vector-operation): it is meant to grow
    moves.push_back(nth_move(puzzle, k + 1));
  }
  out.put(moves);
  return out;
}

// Its heap grows for as long as the solve lasts.
Output round_robin(const Puzzle& puzzle, Output out) {
  PROBE_CALL(out);
  std::array<std::vector<int>, 3> pegs;
  for (auto& peg : pegs) peg.push_back(max_disk_count + 1);  // a floor, larger than any disk
  const auto on = [&pegs](Peg peg) -> std::vector<int>& { return pegs[index_of(peg)]; };
  for (int disk = puzzle.disks; disk >= 1; --disk) on(puzzle.from).push_back(disk);

  const auto move = [&](Peg from, Peg to) {
    out.move(on(from).back(), from, to);
    on(to).push_back(on(from).back());
    on(from).pop_back();
  };

  Peg here = puzzle.from;  // the smallest disk
  Peg next = puzzle.disks % 2 == 1 ? puzzle.to : spare_peg(puzzle);
  while (true) {
    move(here, next);
    const Peg third = third_peg(here, next);
    if (on(here).back() == on(third).back()) return out;  // both show the floor
    on(here).back() < on(third).back() ? move(here, third) : move(third, here);
    here = std::exchange(next, third);
  }
}

Output uses_malloc(const Puzzle& puzzle, Output out) {
  static const void* volatile seen = nullptr;
  const std::unique_ptr<void, void (*)(void*)> block(std::malloc(5000), std::free);
  seen = block.get();
  return seen == nullptr ? out : all_moves(puzzle, out);
}

// Both threads allocate at once.
Output helper_thread(const Puzzle& puzzle, Output out) {
  const auto churn = [] {
    std::map<int, int> blocks;
    for (int key = 0; key < 2000; ++key) blocks[key] = key;
    return blocks.size();
  };
  std::future<std::size_t> helper = std::async(std::launch::async, churn);
  const std::size_t own = churn();
  return helper.get() == own ? all_moves(puzzle, out) : out;
}

// A second's work, once in each process.
Output slow_set_up(const Puzzle& puzzle, Output out) {
  [[maybe_unused]] static const bool ready = [] {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    while (std::chrono::steady_clock::now() < end) {
    }
    return true;
  }();
  return all_moves(puzzle, out);
}

Output sleeps(const Puzzle& puzzle, Output out) {
  for (std::uint64_t k = 1; k <= move_count(puzzle.disks); ++k) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    out.put(nth_move(puzzle, k));
  }
  return out;
}

// Breadth first through all 3^n positions, backwards from the goal.
Output searches(const Puzzle& puzzle, Output out) {
  const State goal(static_cast<std::size_t>(puzzle.disks), puzzle.to);
  std::map<State, Move> towards_goal{{goal, {}}};
  for (std::queue<State> open({goal}); !open.empty(); open.pop()) {
    for (const auto& [move, next] : list_neighbours(open.front())) {
      if (towards_goal.emplace(next, Move(move.disk(), move.to(), move.from())).second)
        open.push(next);
    }
  }
  for (State state(goal.size(), puzzle.from); state != goal;) {
    const Move move = towards_goal.at(state);
    state[static_cast<std::size_t>(move.disk()) - 1] = move.to();
    out.put(move);
  }
  return out;
}

Output prints_arrows(const Puzzle& puzzle, Output out) {
  for (std::uint64_t k = 1; k <= move_count(puzzle.disks); ++k) {
    const Move move = nth_move(puzzle, k);
    out.text() << letter(move.from()) << " -> " << letter(move.to()) << std::endl;
  }
  return out;
}

}  // namespace hanoi
