# What the build needs, for a machine without root. scripts/bench uses it when it must, and on Linux
# adds GCC 16. A Mac keeps Apple's compiler.
name: hanoi-bench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake>=4.4
  - ninja
  - benchmark
  - libboost-devel
  - catch2
  - gnuplot
  - cli11
  - nlohmann_json
