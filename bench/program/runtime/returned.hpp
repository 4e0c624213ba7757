// Consumes the value of a C++ call. With $HANOI_RETURNS, it writes a range of moves to a file.
#pragma once
#include <cstdio>
#include <iterator>
#include <string_view>
#include <type_traits>
#include <utility>

extern "C" int hanoi_returns;

namespace hanoi_driver {

template <class Value, class = void>
constexpr bool is_range = false;
template <class Value>
constexpr bool is_range<Value, std::void_t<decltype(std::begin(std::declval<Value&>()))> > = true;

// Whether an aggregate has at least 2, 3 or 4 fields.
template <class Value, int count, class = void>
constexpr bool has_fields = false;
template <class Value>
constexpr bool has_fields<Value, 2, std::void_t<decltype(Value{{}, {}})> > = true;
template <class Value>
constexpr bool has_fields<Value, 3, std::void_t<decltype(Value{{}, {}, {}})> > = true;
template <class Value>
constexpr bool has_fields<Value, 4, std::void_t<decltype(Value{{}, {}, {}, {}})> > = true;

// Of a pair, a tuple or an aggregate. 0 for any other type.
template <class Value>
constexpr auto get_field_count(int) -> decltype(sizeof(std::tuple_size<Value>), 0) {
  return std::tuple_size_v<Value>;
}
template <class Value>
constexpr int get_field_count(long) {
  return std::is_aggregate_v<Value>
             ? 2 * has_fields<Value, 2> + has_fields<Value, 3> + has_fields<Value, 4>
             : 0;
}

inline std::FILE* returned_file;

inline std::size_t write_returned(std::string_view text) {
#pragma push_macro("fwrite")
#undef fwrite
  return std::fwrite(text.data(), 1, text.size(), returned_file);
#pragma pop_macro("fwrite")
}

template <class Value>
void write_value(const Value& value) {
  if constexpr (std::is_same_v<Value, char>) {
    write_returned({&value, 1});
  } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
    write_returned(value);
  } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    char digits[24];
    write_returned({digits, static_cast<std::size_t>(std::snprintf(
                                digits, sizeof digits, "%lld", static_cast<long long>(value)))});
  } else if constexpr (is_range<Value>) {
    for (const auto& field : value) write_value(field);
  } else if constexpr (get_field_count<Value>(0) == 2) {
    const auto& [first, second] = value;
    write_value(first), write_value(second);
  } else if constexpr (get_field_count<Value>(0) == 3) {
    const auto& [first, second, third] = value;
    write_value(first), write_value(second), write_value(third);
  }
  write_returned(" ");
}

template <class Value>
void consume_value(Value&& value) {
  __asm__ __volatile__("" : : "r"(&value) : "memory");
  if constexpr (is_range<Value>) {
    using Element = std::decay_t<decltype(*std::begin(value))>;
    constexpr bool is_text =
        std::is_same_v<Element, char> || std::is_convertible_v<Element, std::string_view>;
    // A lazy range does its work as it is iterated. A container has done it already.
    if (!hanoi_returns && std::is_copy_constructible_v<std::decay_t<Value> >) return;
    if (hanoi_returns)
      returned_file = std::fopen(is_text ? "hanoi-returned-text" : "hanoi-returned", "w");
    for (const auto& element : value) {
      __asm__ __volatile__("" : : "r"(&element) : "memory");
      if (!hanoi_returns) continue;
      if constexpr (std::is_same_v<Element, char>) {
        write_returned({&element, 1});
      } else {
        write_value(element);
        write_returned("\n");
      }
    }
  }
}

}  // namespace hanoi_driver
