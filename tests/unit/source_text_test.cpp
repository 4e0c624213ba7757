#include "bench/program/source_text.hpp"

#include "bench/program/print_rewriter.hpp"
#include "tests/support/catch.hpp"

namespace hanoi::test {

TEST_CASE("a silent Java print keeps each operand and builds no text") {
  const auto silence_java = [](const char* source) {
    return silence_prints(source, Language::java);
  };
  CHECK(silence_java(R"(System.out.println("from " + f(k, "x") % 3 + " to " + p[i++]);)") ==
        R"(hanoibench.Driver.consume(f(k, "x") % 3).consume(p[i++]);)");
  CHECK(silence_java(R"(case 1 -> out.printf("%d%n", a + b);)") ==
        "case 1 -> hanoibench.Driver.consume(a + b);");
  CHECK(silence_java(R"(IO.println(String.format("%s", a) + b);)") ==
        "hanoibench.Driver.consume(a).consume(b);");
  CHECK(silence_java(R"(out.print(x > 1 ? "a" + x : "b");)") ==
        R"(hanoibench.Driver.consume(x > 1 ? "a" + x : "b");)");
  CHECK(silence_java("{ w.newLine(); }") ==
        "{ if (false) w.newLine(); else hanoibench.Driver.consume(0); }");
  CHECK(silence_java("void print(int n) {} towers.print(n);") ==
        "void print(int n) {} towers.print(n);");
  CHECK(silence_java("// out.print(x)\nprint(x);") == "// out.print(x)\nprint(x);");
}

TEST_CASE("a silent JavaScript print keeps the fields of a template") {
  CHECK(silence_prints("if (this.#on) console.log(`${k % 3}: ${f({a: 1})}`, 'to', b)",
                       Language::javascript) == "if (this.#on) hanoiConsume(k % 3)(f({a: 1}))(b)");
}

TEST_CASE("a call has a value only if it ends in an expression") {
  const SplitCall call = split_call("Solver s; s.reserve(3); s.solve(n, peg(1));", Language::cpp);
  CHECK(call.statements == "Solver s; s.reserve(3); ");
  CHECK(call.value == "s.solve(n, peg(1))");
  CHECK(call.function_name == "solve");
  CHECK(split_call("new Solver().run(n)", Language::java).function_name == "run");
  for (const char* text :
       {"auto m = f(n)", "Solver s(n)", "for (;;) f(n)", "std::vector<int> v = f(n)"}) {
    CHECK(split_call(text, Language::cpp).value.empty());
  }
}

TEST_CASE("a JavaScript function is named by the variable that it is assigned to") {
  std::string names;
  for (const Function& function :
       list_functions("const a = (n) => {}; let b = async (n) => f(n); var c = function* (n) {}; "
                      "function* d(n) {} "
                      "const x = (1 + 2) * 3; list.map((m) => m); function 塔(n) {}",
                      Language::javascript)) {
    names += function.name;
  }
  CHECK(names == "abcd塔");
}

TEST_CASE("the called function is the one that takes n") {
  CHECK(list_called_names("Peg p = make_peg('A'); Tower t = Tower(n); solve(n, p)", Language::c)
            .front() == "solve");
}

}  // namespace hanoi::test
