cmake_minimum_required(VERSION 4.4)

# Before project(), so that a plain `cmake -S . -B build` is optimized.
if(NOT CMAKE_BUILD_TYPE AND NOT DEFINED ENV{CMAKE_BUILD_TYPE})
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()

project(hanoi-bench VERSION 2.0.1 LANGUAGES CXX
        DESCRIPTION "Times and profiles recursive and iterative solvers of the Towers of Hanoi")

# scripts/setup.sh looks for "or higher is required", which is also how CMake words its own version.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16
   OR CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "GCC 16 or clang 22 or higher is required. ${CMAKE_CXX_COMPILER} is version "
                      "${CMAKE_CXX_COMPILER_VERSION}. Name a newer one in CXX.")
endif()

# A new clang may still use the standard library of an old GCC.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(CheckSourceCompiles)
check_source_compiles(CXX [[
  #include <version>
  #if !(__cpp_lib_expected && __cpp_lib_format_ranges && __cpp_lib_jthread && __cpp_lib_print && \
        __cpp_lib_ranges_contains && __cpp_lib_ranges_to_container)
  #error
  #endif
  int main() {}
]] HANOI_HAS_CXX23_LIBRARY)
if(NOT HANOI_HAS_CXX23_LIBRARY)
  unset(HANOI_HAS_CXX23_LIBRARY CACHE)
  message(FATAL_ERROR "GCC 16 or higher is required. The standard library of ${CMAKE_CXX_COMPILER} "
                      "lacks parts of C++23, such as std::print and std::ranges::to. Name a newer "
                      "compiler in CXX, or give clang a newer library with --gcc-install-dir.")
endif()

option(BUILD_TESTING "Build the tests, which need Catch2" ON)
option(HANOI_PLAIN_POSIX "Use the portable code even where Linux or x86 has something faster" OFF)
option(HANOI_UNITY_BUILD "Build sooner. Turn it off for tools that read one file at a time" ON)

set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# An active conda base has libraries beside the PATH that do not suit the system's compiler.
# CMAKE_PREFIX_PATH still counts.
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
find_package(benchmark CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)
if(BUILD_TESTING)
  find_package(Catch2 CONFIG REQUIRED)  # no version: 2 and 3 each refuse a request for the other
endif()
unset(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH)

include(cmake/Flags.cmake)
include(cmake/Resources.cmake)
include(cmake/Solvers.cmake)

add_subdirectory(solvers)
add_subdirectory(analysis)
add_subdirectory(bench)
hanoi_add_bench(bench bench/main.cpp hanoi_solvers hanoi_table)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

include(GNUInstallDirs)
install(TARGETS bench DESTINATION bin)
install(TARGETS ${bench_workers} DESTINATION libexec/hanoi-bench)
install(FILES README.md LICENSE CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
set(CPACK_GENERATOR TGZ)
include(CPack)
