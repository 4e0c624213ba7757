# Compiles solver files as they are timed (`name`), with the probe (`name`_probed), and at each other
# level (`name`_O0 and so on).
function(hanoi_add_solvers name)
  list(TRANSFORM hanoi_levels PREPEND ${name}_ OUTPUT_VARIABLE builds)
  list(APPEND builds ${name} ${name}_probed)
  foreach(build IN LISTS builds)
    add_library(${build} OBJECT EXCLUDE_FROM_ALL ${ARGN})
    target_link_libraries(${build} PUBLIC hanoi_core)
    # Link-time optimisation would undo the flags of single files, and see through the sink.
    target_compile_options(${build} PRIVATE ${hanoi_solver_flags} -fno-lto)
    if(build MATCHES "_(O[0-3])$")
      target_compile_options(${build} PRIVATE -${CMAKE_MATCH_1})
    endif()
  endforeach()

  target_compile_definitions(${name}_probed PRIVATE HANOI_PROBED)
  target_compile_options(${name}_probed PRIVATE
                         "-include${PROJECT_SOURCE_DIR}/solvers/core/probed_malloc.hpp")
endfunction()

# Links the sets of solvers into `target`, at `level` if that is not empty. The timed objects come
# first: of a library function that two of them hold, the linker keeps the first copy.
function(hanoi_link_solvers target level)
  foreach(set IN LISTS ARGN)
    if(TARGET ${set}_${level})
      list(PREPEND objects $<TARGET_OBJECTS:${set}_${level}>)
    else()
      list(APPEND objects $<TARGET_OBJECTS:${set}>)
    endif()
    if(TARGET ${set}_probed)
      list(APPEND probed_objects $<TARGET_OBJECTS:${set}_probed>)
    endif()
  endforeach()
  target_sources(${target} PRIVATE ${objects} ${probed_objects})
endfunction()

# A worker for each build of the sets of solvers, one of which defines solver_table(). Each is an
# executable of its own, so that two levels cannot share code. Sets `name`_workers.
function(hanoi_add_workers name)
  foreach(level "" ${hanoi_levels})
    string(JOIN "-" worker ${name}-worker ${level})
    add_executable(${worker} EXCLUDE_FROM_ALL)
    hanoi_link_solvers(${worker} "${level}" ${ARGN})
    target_link_libraries(${worker} PRIVATE hanoi_worker_main)
    set_target_properties(${worker} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/hanoi-bench")
    list(APPEND workers ${worker})
  endforeach()
  set(${name}_workers ${workers} PARENT_SCOPE)
endfunction()

# The executable `name` from the file `main`, and its workers.
function(hanoi_add_bench name main)
  hanoi_add_workers(${name} ${ARGN})
  add_executable(${name} ${main})
  hanoi_link_solvers(${name} "" ${ARGN})
  target_compile_definitions(${name} PRIVATE HANOI_WORKER="${name}-worker")
  target_link_libraries(${name} PRIVATE hanoi_cli)
  hanoi_set_untimed(${name})
  add_dependencies(${name} ${${name}_workers})
  set(${name}_workers ${${name}_workers} PARENT_SCOPE)
endfunction()
