// The build includes this first in each probed file. It sends calls of the malloc family to
// the heap meter, by giving them the linker's names of the functions in heap_meter.hpp.
#pragma once
#pragma GCC system_header

// Before any header, or clang leaves std::malloc with its old name.
#ifdef __APPLE__
#pragma redefine_extname malloc _probed_malloc
#pragma redefine_extname calloc _probed_calloc
#pragma redefine_extname realloc _probed_realloc
#pragma redefine_extname aligned_alloc _probed_aligned_alloc
#pragma redefine_extname posix_memalign _probed_posix_memalign
#pragma redefine_extname free _probed_free
#else
#pragma redefine_extname malloc probed_malloc
#pragma redefine_extname calloc probed_calloc
#pragma redefine_extname realloc probed_realloc
#pragma redefine_extname aligned_alloc probed_aligned_alloc
#pragma redefine_extname posix_memalign probed_posix_memalign
#pragma redefine_extname free probed_free
#endif
