/* Linked into a private build of a C or C++ program. These macros select its parts:
     HANOI_CALL    a main() that times the call, and writes the times to $HANOI_TIMES
     HANOI_TRACE   hooks for -finstrument-functions, which list entries and exits in $HANOI_TRACE
     HANOI_MEMORY  meters that write the peak stack and heap bytes to $HANOI_MEMORY */
#undef main
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#define UNTRACED __attribute__((no_instrument_function))

#ifdef __cplusplus
extern "C" {
#endif
int hanoi_audits;  /* a silent variant prints the strings that reach its sink */
int hanoi_returns; /* the call writes the moves that it returns */
static FILE* trace;

#ifdef HANOI_MEMORY
static long heap_bytes, peak_heap_bytes = -1;

#ifdef __GLIBC__
#include <malloc.h>
#ifdef __cplusplus
#define NOTHROW noexcept
#else
#define NOTHROW
#endif
void* __libc_malloc(size_t bytes);
void* __libc_calloc(size_t count, size_t bytes);
void* __libc_realloc(void* block, size_t bytes);
void __libc_free(void* block);

static void* count_block(void* block, long sign) {
  const long bytes =
      __atomic_add_fetch(&heap_bytes, sign * (long)malloc_usable_size(block), __ATOMIC_RELAXED);
  if (bytes > peak_heap_bytes) peak_heap_bytes = bytes;
  return block;
}

void* malloc(size_t bytes) NOTHROW { return count_block(__libc_malloc(bytes), 1); }
void* calloc(size_t count, size_t bytes) NOTHROW {
  return count_block(__libc_calloc(count, bytes), 1);
}
void* realloc(void* block, size_t bytes) NOTHROW {
  return count_block(__libc_realloc(count_block(block, -1), bytes), 1);
}
void free(void* block) NOTHROW { __libc_free(count_block(block, -1)); }
#endif

/* The stack below the caller is filled with a pattern, and the deepest changed word is its peak. */
enum { stack_word_count = 1 << 17 };
static volatile unsigned long* stack_top;
#define PATTERN(word) (0x5A3C691EUL ^ (unsigned long)(word))

__attribute__((noinline)) static void begin_meters(void) {
  static volatile unsigned long* word;
  stack_top = (volatile unsigned long*)__builtin_frame_address(0);
  for (word = stack_top - 1; word >= stack_top - stack_word_count; --word) *word = PATTERN(word);
#ifdef __GLIBC__
  peak_heap_bytes = heap_bytes = 0;
#endif
}

static FILE* memory_file;

__attribute__((destructor(101), noinline)) static void end_meters(void) {
  static volatile unsigned long* word;
  static long peak;
  if (!stack_top) return;
  peak = peak_heap_bytes;
  for (word = stack_top - stack_word_count; word < stack_top && *word == PATTERN(word);) ++word;
  /* The return address and the frame pointer lie above the frame address. */
  fprintf(memory_file, "%ld %ld\n",
          word == stack_top - stack_word_count ? -1 : (long)sizeof(long) * (stack_top + 2 - word),
          peak);
  fflush(memory_file);
  stack_top = 0;
}
#else
#define begin_meters()
#define end_meters()
#endif

UNTRACED __attribute__((constructor(101))) static void initialize_driver(void) {
  hanoi_audits = getenv("HANOI_AUDIT") != NULL;
  hanoi_returns = getenv("HANOI_RETURNS") != NULL;
  if (getenv("HANOI_TRACE")) trace = fopen(getenv("HANOI_TRACE"), "w");
#ifdef HANOI_MEMORY
  memory_file = fopen(getenv("HANOI_MEMORY"), "w");
  begin_meters();
#endif
}

#ifdef HANOI_TRACE
void __cyg_profile_func_enter(void* function, void* caller);

/* A function is named by its distance from the hook, which `nm` shows too. */
UNTRACED static void record_event(char sign, void* function) {
  static __thread char thread;
  const long distance = (long)function - (long)__cyg_profile_func_enter;
  if (trace) fprintf(trace, "%c %p %ld\n", sign, (void*)&thread, distance);
}

UNTRACED void __cyg_profile_func_enter(void* function, void* caller) {
  (void)caller;
  record_event('+', function);
}

UNTRACED void __cyg_profile_func_exit(void* function, void* caller) {
  (void)caller;
  record_event('-', function);
}
#endif
#ifdef __cplusplus
}
#endif

#ifdef HANOI_CALL
void hanoi_call(int n);

UNTRACED static double read_nanoseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return 1e9 * (double)(now.tv_sec % 1000000) + (double)now.tv_nsec;
}

UNTRACED static double read_cpu_nanoseconds(void) {
  struct rusage children;
  getrusage(RUSAGE_CHILDREN, &children);
  return 1e9 * (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
         1e3 * (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) +
         read_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
}

UNTRACED int main(int count, char** arguments) {
  const int n = (int)strtol(arguments[count - 1], NULL, 10);
  double wall_start = read_nanoseconds(CLOCK_MONOTONIC); /* a first reading takes longer */
  const double cpu_start = read_cpu_nanoseconds();
  double wall;
  double cpu;
  FILE* times;
  begin_meters();
  wall_start = read_nanoseconds(CLOCK_MONOTONIC);
  hanoi_call(n);
  end_meters();
  fflush(stdout);
  do { /* a call that is shorter than the clock's tick counts as one tick */
    wall = read_nanoseconds(CLOCK_MONOTONIC) - wall_start;
  } while (wall == 0);
  cpu = read_cpu_nanoseconds() - cpu_start;
  times = fopen(getenv("HANOI_TIMES"), "w");
  return !times || fprintf(times, "%.0f %.0f\n", wall, cpu) < 0 || fclose(times) != 0;
}
#endif
