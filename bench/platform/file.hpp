// Unbuffered file I/O. A failure throws std::system_error, with the file's name.
#pragma once

#include <cstdio>
#include <filesystem>
#include <format>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace hanoi {

class File {
 public:
  static File open(const std::filesystem::path& path);
  // Fails if the file exists.
  static File create(const std::filesystem::path& path);

  static File open_null_device();
  static File get_standard_input();
  static File get_standard_output();

  // Takes ownership of `descriptor`, unless it is a standard one. `name` is for error messages.
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File() { close(); }

  void close() noexcept;

  // Waits for at least one byte. Returns 0 at the end of the file.
  [[nodiscard]] std::size_t read(std::span<char> buffer) const;
  // Throws FailureKind::output_closed if this is standard output and its reader has exited.
  void write(std::string_view bytes) const;

  // Transfers the bytes of `value` between two processes of one build. False at the end of file.
  template <class Value>
  bool read_value(Value& value) const {
    static_assert(std::is_trivially_copyable_v<Value>);
    std::span<char> remaining(reinterpret_cast<char*>(&value), sizeof value);
    for (std::size_t count = 1; count > 0 && !remaining.empty();) {
      remaining = remaining.subspan(count = read(remaining));
    }
    return remaining.empty();
  }
  void write_value(const auto& value) const {
    write({reinterpret_cast<const char*>(&value), sizeof value});
  }

  // After a write that returned -1: returns if it should be retried, and throws otherwise.
  void handle_write_error() const;

  [[nodiscard]] int get_descriptor() const { return descriptor_; }
  [[nodiscard]] bool is_terminal() const;

 private:
  int descriptor_;
  std::string name_;
};

// Replaces the file at `path` atomically.
void replace_file(const std::filesystem::path& path, std::string_view text);

// Writes to standard output, and ignores a closed pipe, so that the exit status still stands.
void print_result(std::string_view text);

// Writes to standard error. Unlike std::print, it ignores a write error.
template <class... Values>
void print_error(std::format_string<Values...> format, Values&&... values) {
  std::fputs(std::format(format, std::forward<Values>(values)...).c_str(), stderr);
}

// Returns the column count of standard error, or 0 if it is not a terminal that can redraw a line.
int get_terminal_width();

// A new, empty directory that is removed with its contents on destruction.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Throws std::system_error for the current errno.
[[noreturn]] void throw_system_error(const std::string& operation);

}  // namespace hanoi
