# core/puzzle.hpp and core/family.hpp: the domain types that analysis/ shares with the solvers.
add_library(hanoi_puzzle INTERFACE)

add_library(hanoi_core STATIC core/heap_meter.cpp core/output.cpp)
target_link_libraries(hanoi_core PUBLIC hanoi_puzzle Boost::context Threads::Threads)
target_compile_options(hanoi_core PRIVATE ${hanoi_solver_flags})

# Every other file here is a solver, so a new one needs no line in this file.
file(GLOB solver_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM solver_files table.cpp)
hanoi_add_solvers(hanoi_solvers ${solver_files})
add_library(hanoi_table OBJECT table.cpp)

set_source_files_properties(recursive_noinline.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-inline;-fno-optimize-sibling-calls")

set_source_files_properties(coroutine.cpp PROPERTIES COMPILE_OPTIONS "${hanoi_coroutine_flags}")
# AddressSanitizer cannot follow Boost's default way of switching stacks, and reports false errors.
if(HANOI_SANITIZER)
  set_property(SOURCE coroutine.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=address)
endif()
