#include "bench/verification/parser/output_verifier.hpp"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <format>
#include <random>

#include "solvers/core/nth_move.hpp"
#include "tests/support/catch.hpp"

namespace hanoi {
namespace {

std::string get_verdict(int disks, const std::string& text) {
  OutputVerifier verifier({disks});
  verifier.add_bytes(text);
  return format_verdict(require_size(verifier.finish(), disks));
}

std::vector<Move> create_solution(const Puzzle& puzzle) {
  std::vector<Move> moves;
  for (std::uint64_t k = 1; k <= move_count(puzzle.disks); ++k)
    moves.push_back(nth_move(puzzle, k));
  return moves;
}

// In `line`, {0} is the step, {1} the disk, and {2} and {3} the pegs.
std::string format_moves(const std::vector<Move>& moves, const std::string& line,
                         const PegNames& pegs = {"A", "B", "C"}) {
  std::string text;
  int step = 0;
  for (const Move move : moves) {
    const int disk = move.disk();
    text += std::vformat(line, std::make_format_args(++step, disk, pegs[index_of(move.from())],
                                                     pegs[index_of(move.to())])) +
            '\n';
  }
  return text;
}

class FormatGenerator {
 public:
  std::size_t pick_index(std::size_t limit) { return random_() % limit; }
  std::string pick_text(const std::vector<std::string>& choices) {
    return choices[pick_index(choices.size())];
  }

  std::string create_word() {
    const std::vector<std::vector<std::string>> scripts{
        {"ka", "lo", "mi", "su", "te", "vé"}, {"ба", "ше", "ну", "го"}, {"塔", "柱", "左", "中"}};
    const std::vector<std::string>& syllables = scripts[pick_index(scripts.size())];
    std::string text;
    for (std::size_t count = 2 + pick_index(3); count > 0; --count) text += pick_text(syllables);
    return text;
  }

  PegNames create_pegs() {
    const std::vector<PegNames> usual{
        {"A", "B", "C"}, {"1", "2", "3"}, {"0", "1", "2"}, {"X", "Y", "Z"}, {"T1", "T2", "T3"}};
    if (pick_index(2) == 0) return usual[pick_index(usual.size())];
    while (true) {
      PegNames names{create_word(), create_word(), create_word()};
      if (names[0] != names[1] && names[1] != names[2] && names[0] != names[2]) return names;
    }
  }

  std::string create_line(bool with_disk) {
    const std::string opening = pick_text({"", create_word() + ' '});
    std::vector<std::string> parts{opening + "{2}" +
                                   pick_text({" -> ", " ", " to ", " ==> ", ", ", " zu "}) + "{3}"};
    const auto add_part = [&](const std::string& part) {
      parts.insert(pick_index(2) == 0 ? parts.begin() : parts.end(), part);
    };
    if (with_disk) add_part(pick_text({"disk {1}", "[{1}]", "Scheibe {1}"}));
    if (pick_index(3) == 0) add_part(pick_text({"#{0}", "(step {0})"}));
    std::string text = parts[0];
    for (std::size_t i = 1; i < parts.size(); ++i) text += pick_text({" ", ": ", " | "}) + parts[i];
    return text;
  }

 private:
  std::mt19937 random_{11};
};

}  // namespace

TEST_CASE("made-up formats are right until one move is dropped or reversed or has the wrong disk") {
  FormatGenerator generator;
  for (int trial = 0; trial < 400; ++trial) {
    const int disks = 3 + static_cast<int>(generator.pick_index(4));
    const bool with_disk = generator.pick_index(3) > 0;
    const std::string line = generator.create_line(with_disk);
    const PegNames pegs = generator.create_pegs();
    const std::string title = generator.pick_text(
        {"", "How many? ", "Towers\n\n",
         std::format("Taking the tower at {} over to {}:\n", pegs[0], pegs[2])});
    const std::string closing =
        generator.pick_text({"", std::format("{} moves in all\n", move_count(disks))});
    const auto verify_moves = [&](const std::vector<Move>& moves) {
      const std::string text =
          std::format("{}{}{}", title, format_moves(moves, line, pegs), closing);
      return get_verdict(disks, text) + '\n' + text;
    };

    std::vector<Move> moves = create_solution({disks});
    CHECK_THAT(verify_moves(moves), StartsWith("Right"));
    const std::size_t index = generator.pick_index(moves.size());
    const Move right = moves[index];
    moves[index] = Move(right.disk(), right.to(), right.from());
    CHECK_THAT(verify_moves(moves), StartsWith("Wrong"));
    moves[index] = Move(right.disk() % disks + 1, right.from(), right.to());
    // Without its label, a column that never shows the third disk is only guessed to be the disk.
    const bool is_disk_known = line.contains("disk") || right.disk() < 3 || disks > 3;
    if (with_disk)
      CHECK_THAT(verify_moves(moves), StartsWith(is_disk_known ? "Wrong" : "Cannot tell"));
    moves.erase(moves.begin() + static_cast<std::ptrdiff_t>(index));
    CHECK_THAT(verify_moves(moves), StartsWith("Wrong"));
  }
}

TEST_CASE("made-up formats are read for one or two disks and with a base case apart") {
  FormatGenerator generator;
  for (int trial = 0; trial < 200; ++trial) {
    const int disks = 1 + trial % 4;
    const PegNames pegs = disks == 1 ? PegNames{"A", "B", "C"} : generator.create_pegs();
    const std::string line =
        "disk {1} " + generator.create_word() + "n {2} to {3}";  // no peg's name
    const std::string base =
        generator.pick_index(2) == 0 ? line : generator.create_word() + " disk {1}: {2} -> {3}";
    const auto verify_moves = [&](const std::vector<Move>& moves) {
      std::string text;
      for (const Move move : moves)
        text += format_moves({move}, move.disk() == 1 ? base : line, pegs);
      return get_verdict(disks, text) + '\n' + text;
    };
    std::vector<Move> moves = create_solution({disks});
    CHECK_THAT(verify_moves(moves), StartsWith("Right"));
    Move& move = moves[generator.pick_index(moves.size())];
    move = Move(move.disk() + 2, move.from(), move.to());
    CHECK_THAT(verify_moves(moves),
               (StartsWith("Wrong") || StartsWith(disks == 2 ? "Cannot tell" : "Wrong")));
  }
}

TEST_CASE("made-up formats are split into solutions of different sizes") {
  FormatGenerator generator;
  for (int trial = 0; trial < 100; ++trial) {
    const std::string line = generator.create_line(generator.pick_index(2) == 0);
    const PegNames pegs = generator.create_pegs();
    const std::string heading = generator.pick_text({"", "Next:\n"});
    const int first = 2 + static_cast<int>(generator.pick_index(2));
    const int second = first + 1 + static_cast<int>(generator.pick_index(3));
    const std::string before = format_moves(create_solution({first}), line, pegs) + heading;
    CAPTURE(before, second);
    CHECK_THAT(
        get_verdict(second, before + format_moves(create_solution({second}), line, pegs)),
        StartsWith(second == first + 1 && !line.contains("{1}")
                       ? "Cannot tell"  // every other move of the larger one makes the smaller
                       : std::format("Right: 2 solutions, of {} and {} disks", first, second)));
    CHECK_THAT(get_verdict(second, before + format_moves(create_solution({second, Peg::A, Peg::B}),
                                                         line, pegs)),
               StartsWith("Wrong"));
    CHECK_THAT(
        get_verdict(second + 1, before + format_moves(create_solution({second}), line, pegs)),
        StartsWith("Wrong"));
  }
}

TEST_CASE("at one disk a title or a move to the same peg is never right") {
  for (const std::string text :
       {"Solving 1 disk from A to C\n", "Towers of Hanoi: A to C\nA -> A\n",
        "Move disk 1 from 3 to 3\n", "Going from A to C\nMove disk 1 from A to A\n",
        "Going from A to C\nA -> A\n"}) {
    CHECK_THAT(get_verdict(1, text) + text, !StartsWith("Right") && !StartsWith("Legal"));
  }
}

TEST_CASE("a first or last move that comes twice is no solution of its own") {
  for (const int disks : {2, 3, 4}) {
    const std::vector<Move> moves = create_solution({disks});
    const std::string text = format_moves(moves, "{2} -> {3}");
    CHECK_THAT(get_verdict(disks, format_moves({moves.front()}, "{2} -> {3}") + text),
               StartsWith("Wrong"));
    CHECK_THAT(get_verdict(disks, text + "A -> C\n"), StartsWith("Wrong"));
  }
}

TEST_CASE("a wrong disk in a second format is not right without the word for a disk") {
  std::string text;
  for (const Move move : create_solution({3}))
    text += format_moves(
        {move}, move.disk() == 1 ? "Anello 1 da {2} su {3}" : "Poi anello 2 da {2} su {3}");
  CHECK_THAT(get_verdict(3, text), StartsWith("Cannot tell") && contains("may be the disk"));
}

TEST_CASE("names that say their roles make another route only legal") {
  const PegNames roles{"src", "aux", "dst"};
  CHECK_THAT(get_verdict(3, format_moves(create_solution({3}), "{2} to {3}", roles)),
             StartsWith("Right"));
  CHECK_THAT(
      get_verdict(3, format_moves(create_solution({3, Peg::A, Peg::B}), "{2} to {3}", roles)),
      StartsWith("Legal"));
  CHECK_THAT(
      get_verdict(3, format_moves(create_solution({3, Peg::C, Peg::A}), "{2} to {3}", roles)),
      StartsWith("Legal"));
}

TEST_CASE("progress lines hide no wrong move and long step numbers no wrong disk") {
  std::vector<Move> moves = create_solution({11});
  SECTION("a reversed move") { moves[1500] = Move(1, moves[1500].to(), moves[1500].from()); }
  SECTION("a disk") { moves[1500] = Move(101, moves[1500].from(), moves[1500].to()); }
  std::string text;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    text +=
        format_moves({moves[i]}, std::to_string(i + 1) + ": disk {1}, {2} to {3}", {"1", "2", "3"});
    if (i % 128 == 127) text += std::format("{} moves so far\n", i + 1);
  }
  CHECK_THAT(get_verdict(11, text), StartsWith("Wrong") && contains("move 1501 is illegal"));
}

TEST_CASE("pictures of the pegs are never blamed and do not disturb the moves") {
  for (int disks = 2; disks <= 7; ++disks) {
    std::array<std::vector<int>, 3> pegs;
    for (int disk = disks; disk > 0; --disk) pegs[0].push_back(disk);
    std::array<std::string, 3> pictures;
    std::string both;
    for (const Move move : create_solution({disks})) {
      pegs.at(index_of(move.from())).pop_back();
      pegs.at(index_of(move.to())).push_back(move.disk());
      const std::string rows = std::format(
          "1: {}\n2: {}\n3: {}\n", boost::erase_all_copy(std::format("{:n}", pegs[0]), ","),
          boost::erase_all_copy(std::format("{:n}", pegs[1]), ","),
          boost::erase_all_copy(std::format("{:n}", pegs[2]), ","));
      pictures[0] += rows;
      pictures[1] += std::format("A{} B{} C{}\n", pegs[0], pegs[1], pegs[2]);
      for (auto row = static_cast<std::size_t>(disks); row-- > 0;) {
        for (const std::vector<int>& peg : pegs)
          pictures[2] += std::format("{} ", row < peg.size() ? peg[row] : 0);
        pictures[2] += '\n';
      }
      both += format_moves({move}, "{2} -> {3}", {"1", "2", "3"}) + rows;
    }
    for (const std::string& text : pictures)
      CHECK_THAT(get_verdict(disks, text) + text, StartsWith("Cannot tell"));
    CHECK_THAT(get_verdict(disks, both), StartsWith("Right"));
  }
}

TEST_CASE("pegs that are joined to words or to a label are read") {
  for (const std::string line :
       {"ring {1} leaves:{2}and reaches:{3}", "Post{2} => Post{3}", "把{1}从{2}移到{3}"}) {
    for (const PegNames& pegs : {PegNames{"A", "B", "C"}, PegNames{"甲", "乙", "丙"}}) {
      CHECK_THAT(get_verdict(3, format_moves(create_solution({3}), line, pegs)) + line,
                 StartsWith("Right"));
    }
  }
}

TEST_CASE("the usual formats are read for any number of disks") {
  for (const std::string line :
       {"Move disk {1} from rod {2} to rod {3}", "MOVE DISC {1} FROM PEG {2} TO PEG {3}.\r",
        "disk #{1}: {2} -> {3}", "\033[1;32mdisk \033[33m{1}\033[0m {2} {3}\033[0m",
        "Step {0}: disk {1} moves from {2} to {3}", "{2} {3}", "{2}→{3}", "({2},{3})",
        "{0}. {2}-->{3}", "Move a disk from {2} to {3}", "{2}\t{3}", "de {2} a {3}",
        "Move disk {1} to {3} from {2}"}) {
    for (const PegNames& pegs :
         {PegNames{"A", "B", "C"}, PegNames{"1", "2", "3"}, PegNames{"0", "1", "2"}}) {
      for (const int disks : {1, 2, 3, 11}) {
        if (disks == 1 && line.starts_with("de ")) continue;  // one such line may be a title
        CAPTURE(line, pegs[0], disks);
        CHECK_THAT(get_verdict(disks, format_moves(create_solution({disks}), line, pegs)),
                   StartsWith("Right"));
      }
    }
  }
}

TEST_CASE("call traces and a base case in other words are understood") {
  CHECK_THAT(
      get_verdict(
          2,
          "call(2, A, C, B)\n call(1, A, B, C)\n  A -> B\n A -> C\n call(1, B, C, A)\n  B -> C\n"),
      StartsWith("Right"));
  CHECK_THAT(get_verdict(2, "Last one: A to B\nMove 2 from A to C\nLast one: B to C\n"),
             StartsWith("Right"));
}

TEST_CASE("two solutions are each verified") {
  const std::string right = format_moves(create_solution({3}), "{2} -> {3}");
  std::vector<Move> moves = create_solution({3});
  CHECK_THAT(get_verdict(3, "First:\n" + right + "Second:\n" + right),
             StartsWith("Right") && contains("2 solutions"));
  CHECK_THAT(get_verdict(3, right + format_moves(moves, "disk {1} from {2} to {3}")),
             StartsWith("Right") && contains("2 solutions"));
  std::swap(moves[3], moves[4]);
  CHECK_THAT(get_verdict(3, right + format_moves(moves, "{2} -> {3}")),
             StartsWith("Wrong") && contains("in solution 2"));
  CHECK_THAT(get_verdict(3, right + format_moves(moves, "disk {1} from {2} to {3}")),
             StartsWith("Wrong"));
}

TEST_CASE("a move to a fourth peg is never passed over") {
  const std::string before = "rod A to rod B\nrod A to rod C\n";
  CHECK_THAT(get_verdict(2, before + "rod B to rod D\nrod B to rod C\n"),
             StartsWith("Wrong at line 3"));
  CHECK_THAT(get_verdict(2, before + "rod B to rod C\nrod C to rod D\n"),
             StartsWith("Wrong at line 4"));
}

TEST_CASE("only the usual names have an expected target and messages use the text's own") {
  const std::vector<Move> to_middle = create_solution({3, Peg::A, Peg::B});
  CHECK_THAT(get_verdict(3, format_moves(to_middle, "{2} {3}", {"1", "2", "3"})),
             StartsWith("Legal") && contains("from 1 to 2"));
  CHECK_THAT(get_verdict(3, format_moves(to_middle, "{2} to {3}", {"left", "mid", "right"})),
             StartsWith("Right") && contains("from left to mid"));
}

TEST_CASE("a late move in words of its own is read") {
  const std::string text = format_moves(create_solution({11, Peg::A, Peg::B}), "{2} -> {3}") +
                           "The largest goes from A to C\n" +
                           format_moves(create_solution({11, Peg::B, Peg::C}), "{2} -> {3}");
  CHECK_THAT(get_verdict(12, text), StartsWith("Right"));
}

TEST_CASE("text without moves does not blame the algorithm") {
  for (const std::string text :
       {"", "7\n", "Enter number of disks: 3\nTotal moves: 7\n", "Took 1.2 s\n",
        "Solving 3 disks from A to C\n", "f(2, 1, 3, 2)\nf(1, 1, 2, 3)\nf(1, 2, 3, 1)\n",
        " | | |\n=== | |\n | | |\n | === |\n"}) {
    CAPTURE(text);
    CHECK_THAT(get_verdict(3, text), StartsWith("Cannot tell"));
  }
}

TEST_CASE("numbers and markers that only look unusual are read") {
  for (const std::string line :
       {"{0:03}: disk {1:03} from {2} to {3}", "Put disk {1} on {3}, taking it off {2}",
        "[{0}.1e-06] disk {1}: {2} to {3}", "Move 1,{0:03}: disk {1} from {2} to {3}", "{3} <- {2}",
        "Move disk number {1} from <{2}> to <{3}>", "Move(disk={1}, source='{2}', target='{3}')",
        "{2}{3}", "12:00:{0:02} [Thread 1] {2} => {3}"}) {
    for (const int disks : {2, 3, 4, 9})
      CHECK_THAT(get_verdict(disks, format_moves(create_solution({disks}), line)) + line,
                 StartsWith("Right"));
  }
}

TEST_CASE("a move may be followed by text of any shape") {
  std::string text;
  for (const Move move : create_solution({4}))
    text += format_moves({move},
                         "Move disk {1} from {2} to {3}: " + std::string(text.size() % 7 + 1, 'x'));
  CHECK_THAT(get_verdict(4, text), StartsWith("Right"));
  CHECK_THAT(get_verdict(4, text.substr(text.find('\n') + 1)), StartsWith("Wrong"));
}

TEST_CASE("a base case whose pegs are joined to words is read beside one whose pegs are not") {
  std::string text;
  for (const Move move : create_solution({4}))
    text += format_moves(
        {move}, move.disk() == 1 ? "lift {1} off {2} onto {3}" : "lift: {1} off: {2}onto: {3}");
  CHECK_THAT(get_verdict(4, text), StartsWith("Right"));
}

TEST_CASE("a text with two readings gets no verdict and names a line") {
  const auto check_undecided = [](const std::function<std::string(Move)>& format_line) {
    std::string text;
    for (const Move move : create_solution({4})) text += format_line(move);
    CHECK_THAT(get_verdict(4, text) + text, StartsWith("Cannot tell") && contains("line "));
  };
  check_undecided([](Move move) {
    return format_moves({move}, move.disk() == 1 ? "{2} => {3} ; 1" : "{2} => {3} ; 2");
  });
  check_undecided([](Move move) { return format_moves({move}, "disk {1}0 from {2} to {3}"); });
  check_undecided([](Move move) { return format_moves({move}, "disk {1}: {3} {2}"); });
  check_undecided([](Move move) {
    return format_moves({move},
                        move.disk() == 1
                            ? "Move disk 1 from rod {2} to rod {3}\nMove disk 1 from {2} to {3}"
                            : "Move disk {1} from {2} to {3}");
  });
}

TEST_CASE("moves with word pegs are wrong if their target never changes") {
  std::vector<Move> moves = create_solution({4});
  for (Move& move : moves)
    move = Move(move.disk(), move.from() == Peg::A ? Peg::A : Peg::B, Peg::C);
  for (const char* line :
       {"Move disk {1} from {2} to {3}", "{0}. disc {1} from peg {2} to peg {3}"}) {
    CHECK_THAT(get_verdict(4, format_moves(moves, line, {"left", "middle", "right"})),
               StartsWith("Wrong at line 2"));
  }
}

TEST_CASE("lines that were not read as moves never make a correct text wrong") {
  std::array<std::vector<int>, 3> pegs{{{3, 2, 1}}};
  std::string pictures = "Enter n ";
  for (const Move move : create_solution({3})) {
    pegs.at(index_of(move.from())).pop_back();
    pegs.at(index_of(move.to())).push_back(move.disk());
    pictures += format_moves({move}, "Déplacer le disque {1} de {2} vers {3}", {"1", "2", "3"}) +
                std::format("1={} 2={} 3={}\n", pegs[0], pegs[1], pegs[2]);
  }
  CHECK_THAT(get_verdict(3, pictures), !StartsWith("Wrong"));
  CHECK_THAT(get_verdict(3, "Enter n " + format_moves(create_solution({3}),
                                                      "Peg {2}\tPeg {3}\t{1}\nMoves so far: {0}",
                                                      {"1", "2", "3"})),
             !StartsWith("Wrong"));
  CHECK_THAT(
      get_verdict(2, format_moves(create_solution({2}), "#{0} rod{2} rod{3} {1}", {"1", "2", "3"})),
      StartsWith("Right"));
  CHECK_THAT(get_verdict(2, "n? | 1 | 1 | 1 | 2 |\nMove disk 2 from 1 to 3\n| 3 | 1 | 2 | 3 |\n"),
             !StartsWith("Wrong"));
}

TEST_CASE("a third peg does not rescue a move whose marked pegs are wrong") {
  std::string text;
  for (const Move move : create_solution({4})) {
    text += std::format("Move disk {} from {} to {} using {}\n", move.disk(), letter(move.from()),
                        letter(third_peg(move.from(), move.to())), letter(move.to()));
  }
  CHECK_THAT(get_verdict(4, text), StartsWith("Wrong"));
}

TEST_CASE(
    "a damaged solution is never right and a whole one is, beside a title or another format") {
  FormatGenerator generator;
  for (int trial = 0; trial < 600; ++trial) {
    const int disks = 3 + static_cast<int>(generator.pick_index(3));
    const PegNames pegs = generator.create_pegs();
    const std::string line = generator.create_line(generator.pick_index(2) == 0);
    const std::string other =
        format_moves(create_solution({disks}), generator.create_line(true),
                     generator.pick_index(2) == 0 ? pegs : generator.create_pegs());
    const std::string before = generator.pick_text(
        {"", "How many disks? ",
         std::format("Solving {} disks: {} goes over to {}\n", disks, pegs[0], pegs[2]),
         other + "Next:\n"});
    const std::string after = generator.pick_text(
        {"", std::format("All disks moved from {} to {}.\n", pegs[0], pegs[2]), "Next:\n" + other});
    const auto verify_moves = [&](const std::vector<Move>& moves) {
      const std::string text =
          std::format("{}{}{}", before, format_moves(moves, line, pegs), after);
      return get_verdict(disks, text) + '\n' + text;
    };
    std::vector<Move> moves = create_solution({disks});
    CHECK_THAT(verify_moves(moves), StartsWith("Right"));
    const std::size_t index = generator.pick_index(moves.size() - 1);
    const auto position = moves.begin() + static_cast<std::ptrdiff_t>(index);
    const std::vector<std::function<void()>> mutations{
        [&] { moves.erase(position); },
        [&] { moves.pop_back(); },
        [&] { moves.insert(position, Move(*position)); },
        [&] { std::iter_swap(position, position + 1); },
        [&] { moves.resize(moves.size() / 2 + 1); },
        [&] {
          for (Move& move : moves)
            move = Move(move.disk(), move.from(), third_peg(move.from(), move.to()));
        }};
    mutations[generator.pick_index(mutations.size())]();
    CHECK_THAT(verify_moves(moves), !StartsWith("Right") && !StartsWith("Legal"));
  }
}

TEST_CASE("a loop that stops early in other words does not share a recursion's verdict") {
  const std::string right = format_moves(create_solution({4}), "Move disk {1} from {2} to {3}");
  for (std::vector<Move> moves = create_solution({4}); moves.pop_back(), !moves.empty();) {
    CHECK_THAT(get_verdict(4, right + format_moves(moves, "{2} -> {3}")), !StartsWith("Right"));
    CHECK_THAT(get_verdict(4, right + format_moves(moves, "Move disk {1} from {2} to {3}")),
               !StartsWith("Right"));
  }
}

TEST_CASE("rows of peg letters and a list on one line are not moves") {
  std::mt19937 random(2);
  std::string rows;
  for (int i = 0; i < 6 * 40; ++i)
    rows += std::string(1, "ABC"[random() % 3]) + (i % 40 == 39 ? "\n" : "");
  CHECK_THAT(get_verdict(4, rows), StartsWith("Cannot tell"));
  CHECK_THAT(get_verdict(2, "[('A', 'B'), ('A', 'C'), ('B', 'C')]\n"), StartsWith("Cannot tell"));
}

}  // namespace hanoi
