// From a stream of bytes to lines of text, in constant memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace hanoi {

// Converts a stream that begins with UTF-16's byte-order mark, as PowerShell writes it, into UTF-8.
// Any other stream is passed on as it is.
class Utf8Stream {
 public:
  // The result stays valid until the next call, or for as long as `bytes` does.
  std::string_view convert_bytes(std::string_view bytes);

 private:
  std::optional<bool> is_utf16_;
  std::string partial_unit_;  // half of a character
  std::string text_;
};

// Splits at LF, CRLF or CR. It keeps only the last max_length bytes of an unfinished line.
class LineSplitter {
 public:
  // Calls on_line(std::string_view) for each line that `text` completes.
  template <class OnLine>
  void add_text(std::string_view text, OnLine on_line) {
    if (text.empty()) return;
    std::size_t begin = is_after_return_ && text.front() == '\n' ? 1 : 0;
    is_after_return_ = text.back() == '\r';
    // Each search repeats only once `begin` has passed its result, so the time stays linear.
    std::size_t next_lf = text.find('\n', begin);
    std::size_t next_cr = text.find('\r', begin);
    while (std::min(next_lf, next_cr) != std::string_view::npos) {
      const std::size_t end = std::min(next_lf, next_cr);
      const std::string_view line = text.substr(begin, end - begin);
      on_line(partial_line_.empty() ? line : std::string_view(partial_line_.append(line)));
      partial_line_.clear();
      begin = end + (next_lf == end + 1 ? 2 : 1);
      if (next_lf < begin) next_lf = text.find('\n', begin);
      if (next_cr < begin) next_cr = text.find('\r', begin);
    }
    partial_line_.append(text.substr(begin));
    if (partial_line_.size() > max_length)
      partial_line_.erase(0, partial_line_.size() - max_length);
  }

  // Passes on a last line that has no newline.
  template <class OnLine>
  void finish(OnLine on_line) {
    if (!partial_line_.empty()) add_text("\n", on_line);
  }

 private:
  static constexpr std::size_t max_length = 4096;
  std::string partial_line_;
  bool is_after_return_ = false;
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }

// Returns the last `max_length` bytes of `line`, as valid UTF-8 without control characters.
std::string sanitize_line(std::string_view line, std::size_t max_length = 80);

}  // namespace hanoi
