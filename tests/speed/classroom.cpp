// The program that textbooks print. Usage: classroom DISKS
#include <cstdlib>
#include <iostream>
#include <string>

namespace {

void towers(int disks, char from, char to, char spare) {
  if (disks == 0) return;
  towers(disks - 1, from, spare, to);
  std::cout << "Move disk " << disks << " from rod " << from << " to rod " << to << std::endl;
  towers(disks - 1, spare, to, from);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return EXIT_FAILURE;
  towers(std::stoi(argv[1]), 'A', 'C', 'B');
}
