/* Included first in each file of a silent variant. It redirects the library's output functions and
   streams to a sink, which evaluates every operand and neither formats nor writes it. */
#pragma once
#include <stdio.h>
#define HANOI_INLINE __attribute__((always_inline, no_instrument_function)) inline

#ifdef __cplusplus
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <string>
#include <type_traits>
#ifdef __cpp_lib_print
#include <print>
#endif

extern "C" int hanoi_audits;

template <class Value>
HANOI_INLINE void hanoi_consume(const Value& value) {
  if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
    __asm__ __volatile__("" : : "g"(value));
  } else {
    __asm__ __volatile__("" : : "r"(&value) : "memory");
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
      if (__builtin_expect(hanoi_audits, 0)) std::cout << std::string_view(value) << '\n';
    }
  }
}

template <class... Values>
HANOI_INLINE int hanoi_printf(const Values&... values) {
  (hanoi_consume(values), ...);
  return 0;
}

HANOI_INLINE size_t hanoi_fwrite(const void* bytes, size_t size, size_t count, FILE*) {
  hanoi_consume(std::string_view(static_cast<const char*>(bytes), size * count));
  return count;
}

/* It replaces std::ostream too: a call into the library costs more than a move, even with no
 * buffer. */
struct HanoiStream : std::ostream {
  template <class... Values>
  explicit HanoiStream(const Values&...) : std::ostream(nullptr) {}

  template <class Value>
  HANOI_INLINE HanoiStream& operator<<(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) { /* at -O0, even an inlined call has a cost */
      __asm__ __volatile__("" : : "g"(value));
    } else {
      hanoi_consume(value);
    }
    return *this;
  }
  template <size_t size> /* a string literal */
  HANOI_INLINE HanoiStream& operator<<(const char (&)[size]) {
    return *this;
  }
  template <size_t size>
  HANOI_INLINE HanoiStream& operator<<(char (&text)[size]) {
    return *this << +text;
  }
  HANOI_INLINE HanoiStream& operator<<(std::ostream& (*)(std::ostream&)) { return *this; }

  HANOI_INLINE HanoiStream& put(char character) { return *this << character; }
  HANOI_INLINE HanoiStream& write(const char* text, std::streamsize size) {
    return *this << std::string_view(text, static_cast<size_t>(size));
  }
  HANOI_INLINE HanoiStream& flush() { return *this; }

  template <class... Values>
  void open(const Values&...) {}
  void close() {}
  static bool is_open() { return true; }
  bool operator!() const { return false; }
  explicit operator bool() const { return true; }
};

namespace std {
inline HanoiStream hanoi_cout;
using ::hanoi_fwrite;
using ::hanoi_printf;
using ::HanoiStream;
#ifdef __cpp_lib_print
template <class... Values>
HANOI_INLINE void hanoi_print(format_string<Values...>, Values&&... values) {
  hanoi_printf(values...);
}
template <class Stream, class... Values>
HANOI_INLINE void hanoi_print(Stream&&, format_string<Values...>, Values&&... values) {
  hanoi_printf(values...);
}
template <class... Values>
HANOI_INLINE void hanoi_println(format_string<Values...> = "", Values&&... values) {
  hanoi_printf(values...);
}
template <class Stream, class... Values>
HANOI_INLINE void hanoi_println(Stream&&, format_string<Values...>, Values&&... values) {
  hanoi_printf(values...);
}
#define print hanoi_print
#define println hanoi_println
#endif
}  // namespace std

#define cout hanoi_cout
#define cerr hanoi_cout
#define clog hanoi_cout
#define ofstream HanoiStream
#define ostream HanoiStream
#else

extern int hanoi_audits;

static HANOI_INLINE void hanoi_audit(const char* text) {
  if (__builtin_expect(hanoi_audits, 0)) puts(text);
}

static HANOI_INLINE size_t hanoi_fwrite(const void* bytes, size_t size, size_t count, FILE* file) {
  __asm__ __volatile__("" : : "r"(bytes), "r"(file) : "memory");
  return hanoi_audits ? fwrite(bytes, size, count, stdout) : count;
}

#define HANOI_CONSUME(value)                                                                 \
  if (!__builtin_constant_p(value)) {                                                        \
    __auto_type hanoi_value = (value);                                                       \
    __asm__ __volatile__("" : : "g"(hanoi_value));                                           \
    if (_Generic(hanoi_value, char*: 1, const char*: 1, default: 0))                         \
      hanoi_audit(                                                                           \
          _Generic(hanoi_value, char*: hanoi_value, const char*: hanoi_value, default: "")); \
  }
#define HANOI_CONSUME_ALL(a, b, c, d, e, f, g, h, ...) \
  __extension__({                                      \
    HANOI_CONSUME(a);                                  \
    HANOI_CONSUME(b);                                  \
    HANOI_CONSUME(c);                                  \
    HANOI_CONSUME(d);                                  \
    HANOI_CONSUME(e);                                  \
    HANOI_CONSUME(f);                                  \
    HANOI_CONSUME(g);                                  \
    HANOI_CONSUME(h);                                  \
    (void)(__VA_ARGS__);                               \
    0;                                                 \
  })
#define hanoi_printf(...) HANOI_CONSUME_ALL(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0)
#endif

#undef putc
#undef putchar
#undef printf
#undef fprintf
#undef fwrite
#define printf hanoi_printf
#define fprintf hanoi_printf
#define puts hanoi_printf
#define fputs hanoi_printf
#define putc hanoi_printf
#define fputc hanoi_printf
#define putchar hanoi_printf
#define fflush hanoi_printf
#define fwrite hanoi_fwrite
