// Programs as students write them.
#pragma once

#include <string>

namespace hanoi::test {

// The recursion in C, with `body` as its main(), where n has been read from standard input.
inline std::string create_c_program(const std::string& body = "hanoi(n, 'A', 'C', 'B');") {
  return R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
void hanoi(int n, char from, char to, char spare) {
  if (n == 0) return;
  hanoi(n - 1, from, spare, to);
  printf("Move disk %d from %c to %c\n", n, from, to);
  hanoi(n - 1, spare, to, from);
}
int main(void) {
  int n;
  printf("How many disks? ");
  if (scanf("%d", &n) != 1) return 9;
)" + body +
         "\n}\n";
}

// The recursion in Python, with `rest` after it.
inline std::string create_python_program(
    const std::string& rest = "hanoi(int(input()), 'A', 'C', 'B')") {
  return R"(def hanoi(n, a, c, b):
    if n:
        hanoi(n - 1, a, b, c)
        print("disk", n, "goes from", a, "to", c)
        hanoi(n - 1, b, c, a)
)" + rest +
         '\n';
}

inline const std::string cpp_loop = R"(#include <iostream>
#include <string>
int main(int, char** argv) {
  const int n = std::stoi(argv[1]);
  const std::string pegs = n % 2 == 1 ? "ABC" : "ACB";
  for (long k = 1; k < 1L << n; ++k) {
    std::cout << pegs[(k & (k - 1)) % 3] << " -> " << pegs[((k | (k - 1)) + 1) % 3] << '\n';
  }
}
)";

inline const std::string java_recursion = R"(package homework;
public class Towers {
  static void solve(int n, String from, String to, String spare) {
    if (n == 0) return;
    solve(n - 1, from, spare, to);
    System.out.println(from + " to " + to);
    solve(n - 1, spare, to, from);
  }
  public static void main(String[] args) {
    solve(new java.util.Scanner(System.in).nextInt(), "left", "right", "middle");
  }
}
)";

inline const std::string javascript_recursion = R"(function solve(n, from, to, spare) {
  if (n === 0) return;
  solve(n - 1, from, spare, to);
  console.log(`disk ${n}: ${from % 4} => ${to}`);
  solve(n - 1, spare, to, from);
}
solve(Number(process.argv[2]), 1, 3, 2);
)";

}  // namespace hanoi::test
