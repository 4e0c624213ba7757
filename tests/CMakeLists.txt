include(Catch)

# The table of solvers under another name, for the longer tables here.
add_library(built_in_table OBJECT ../solvers/table.cpp)
target_compile_definitions(built_in_table PRIVATE solver_table=built_in_table)

# bench again, with the manual's example and with solvers that are faulty or unusual.
hanoi_add_solvers(faulty_solvers faulty/faulty.cpp faulty/unusual.cpp ../docs/example/my_recursion.cpp)
# A reader may have copied the example into solvers/, so this copy gets another name.
set_source_files_properties(../docs/example/my_recursion.cpp PROPERTIES
                            COMPILE_DEFINITIONS my_recursion=example)
add_library(faulty_table OBJECT faulty/table.cpp)
hanoi_add_bench(bench-faulty faulty/main.cpp hanoi_solvers built_in_table faulty_solvers faulty_table)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp commands/*.cpp)
add_executable(tests support/shell.cpp support/synthetic.cpp ${sources})
hanoi_use_unity_build(tests)
set_target_properties(tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(group unit commands support)
  file(GLOB group_sources ${group}/*.cpp)
  set_source_files_properties(${group_sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
hanoi_link_solvers(tests "" hanoi_solvers hanoi_table)
target_link_libraries(tests PRIVATE hanoi_cli hanoi_worker)
if(Catch2_VERSION VERSION_LESS 3)
  target_sources(tests PRIVATE support/catch2_main.cpp)
  set_source_files_properties(support/catch2_main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                                                                  SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(tests PRIVATE Catch2::Catch2)
else()
  target_link_libraries(tests PRIVATE Catch2::Catch2WithMain)
  target_compile_definitions(tests PRIVATE HANOI_CATCH3)
endif()
# The code under test keeps its flags. The tests themselves only need to compile quickly.
target_compile_options(tests PRIVATE -O0)
# Catch2's macros use __COUNTER__.
target_compile_options(tests PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)
target_precompile_headers(tests PRIVATE <filesystem> <random> <format> <expected> <thread> support/catch.hpp)
add_dependencies(tests bench bench-faulty)
catch_discover_tests(tests PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION Skipped-without)

# The benchmark behind scripts/speed.
hanoi_add_solvers(speed_formula speed/formula.cpp)
hanoi_add_solvers(speed_yield speed/bare_yield.cpp)
set_source_files_properties(speed/bare_yield.cpp PROPERTIES
                            COMPILE_OPTIONS "${hanoi_coroutine_flags}")
add_library(speed_table OBJECT EXCLUDE_FROM_ALL speed/table.cpp)
hanoi_add_workers(speed hanoi_solvers built_in_table speed_formula speed_table)
add_executable(interference EXCLUDE_FROM_ALL speed/interference.cpp)
target_link_libraries(interference PRIVATE Threads::Threads)
add_executable(classroom EXCLUDE_FROM_ALL speed/classroom.cpp)
add_executable(speed EXCLUDE_FROM_ALL
  speed/main.cpp speed/accuracy_rows.cpp speed/command_rows.cpp speed/program_rows.cpp speed/trial.cpp speed/solver_rows.cpp)
hanoi_use_unity_build(speed)
hanoi_link_solvers(speed "" hanoi_solvers hanoi_table speed_yield)
target_link_libraries(speed PRIVATE hanoi_cli hanoi_worker benchmark::benchmark
                                    nlohmann_json::nlohmann_json)
add_dependencies(speed bench classroom interference ${speed_workers})

foreach(target tests speed)
  target_compile_definitions(${target} PRIVATE HANOI_SOURCE="${PROJECT_SOURCE_DIR}"
                                               HANOI_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endforeach()
