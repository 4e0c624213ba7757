# Adds to `target` the definition of hanoi::`function`, which returns the text of each of the other
# arguments by its file name.
function(hanoi_embed target function)
  set(entries "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    file(READ "${path}" text)
    string(APPEND entries "      {\"${name}\", R\"resource(${text})resource\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  configure_file("${PROJECT_SOURCE_DIR}/cmake/resources.cpp.in" ${function}.cpp @ONLY)
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
endfunction()
