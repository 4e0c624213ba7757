# Each directory is a target, and may use only the targets that it links.
hanoi_add_directory(platform PUBLIC Threads::Threads PRIVATE Boost::headers)
hanoi_add_directory(verification PUBLIC hanoi_core hanoi_report)
hanoi_add_directory(verification/parser PUBLIC hanoi_verification)
hanoi_add_directory(executor PUBLIC hanoi_platform hanoi_verification)
hanoi_add_directory(program PUBLIC hanoi_executor hanoi_parser)
hanoi_add_directory(export PUBLIC hanoi_platform hanoi_report PRIVATE Boost::headers)
hanoi_add_directory(runner PUBLIC hanoi_program hanoi_export)
hanoi_add_directory(cli PUBLIC hanoi_runner PRIVATE CLI11::CLI11)

file(GLOB resources CONFIGURE_DEPENDS program/runtime/*.*)
hanoi_embed(hanoi_program get_runtime_file ${resources})

# The checker applies millions of moves, and the formatter writes them. The trace is compiled apart,
# so that no worker links it.
if(main_level STREQUAL "O3")
  target_compile_options(hanoi_verification PRIVATE -O2)
  set_target_properties(hanoi_verification PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
set_source_files_properties(verification/call_trace.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What runs in a worker. It is timed with the solvers, so it has their level.
add_library(hanoi_worker STATIC
  worker/call_counter.cpp worker/metered_new.cpp worker/sampler.cpp worker/sink.cpp
  worker/stack_meter.cpp)
target_link_libraries(hanoi_worker PUBLIC hanoi_platform hanoi_verification
                      PRIVATE benchmark::benchmark)
hanoi_use_unity_build(hanoi_worker)
add_library(hanoi_worker_main STATIC worker/main.cpp)
target_link_libraries(hanoi_worker_main PUBLIC hanoi_worker)
hanoi_set_untimed(hanoi_worker_main)
# Even in an unoptimized build, the meter must scan quickly and keep its own frames small.
set_source_files_properties(worker/stack_meter.cpp PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(worker/metered_new.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
