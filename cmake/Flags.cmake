# The flags of every target, and the record of them that each run keeps.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
# On ARM, g++ would tell of a change to the calling convention in a release of long ago.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
include_directories("${PROJECT_SOURCE_DIR}")

# Each solver starts on a cache line, so that a change elsewhere does not move its time.
# A loop that never ends stays in the code, so that it is diagnosed as what it is.
set(hanoi_solver_flags -falign-functions=64 -fno-finite-loops)

# A return after a switch of stacks is always mispredicted, so both compilers are urged to inline.
# g++ then warns of a field inside Boost.Coroutine2's switch, and clang of its aligned_storage.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(hanoi_coroutine_flags -finline-limit=1000 -Wno-maybe-uninitialized -Wno-uninitialized)
else()
  set(hanoi_coroutine_flags -mllvm -inline-threshold=1000 -Wno-deprecated-declarations)
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " hanoi_flags "${CMAKE_CXX_FLAGS}" "${CMAKE_CXX_FLAGS_${build_type}}"
       -std=c++${CMAKE_CXX_STANDARD} ${hanoi_solver_flags})
string(STRIP "${hanoi_flags}" hanoi_flags)

# The levels that the main build is not at.
set(hanoi_levels O0 O1 O2 O3)
string(REGEX MATCHALL " -O[^ ]*" levels_named " -O0 ${hanoi_flags}")
list(POP_BACK levels_named main_level)
string(SUBSTRING "${main_level}" 2 -1 main_level)
list(REMOVE_ITEM hanoi_levels ${main_level})

if(hanoi_flags MATCHES "-fsanitize=")
  set(HANOI_SANITIZER ON)
  add_compile_definitions(HANOI_SANITIZER)
endif()
if(HANOI_PLAIN_POSIX)
  add_compile_definitions(HANOI_PLAIN_POSIX)
endif()

configure_file("${PROJECT_SOURCE_DIR}/cmake/build_config.hpp.in" generated/build_config.hpp @ONLY)
include_directories("${PROJECT_BINARY_DIR}/generated")

# Compiles the target's files as one, so that the standard library's templates are compiled once.
# Two of its files therefore cannot give a private name different meanings.
function(hanoi_use_unity_build target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HANOI_UNITY_BUILD}
                                             UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# For code that is never timed, where -O3 and the standard headers would be most of the build time.
file(CONFIGURE OUTPUT generated/precompiled.cpp CONTENT "")
add_library(hanoi_precompiled OBJECT "${PROJECT_BINARY_DIR}/generated/precompiled.cpp")
target_precompile_headers(hanoi_precompiled PRIVATE <algorithm> <chrono> <expected> <filesystem>
  <format> <fstream> <functional> <map> <memory> <optional> <ranges> <set> <span> <sstream>
  <stop_token> <thread> <variant> <vector>)
set(hanoi_untimed_flags $<$<STREQUAL:${main_level},O3>:-O1>)
target_compile_options(hanoi_precompiled PRIVATE ${hanoi_untimed_flags})

function(hanoi_set_untimed target)
  target_compile_options(${target} PRIVATE ${hanoi_untimed_flags})
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM hanoi_precompiled)
  endif()
endfunction()

# Adds the library hanoi_`directory`. The other arguments go to target_link_libraries().
function(hanoi_add_directory directory)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  cmake_path(GET directory FILENAME name)
  add_library(hanoi_${name} STATIC ${sources})
  target_link_libraries(hanoi_${name} ${ARGN})
  hanoi_use_unity_build(hanoi_${name})
  hanoi_set_untimed(hanoi_${name})
endfunction()
