// The equivalent of std::cout, writing to the null device.
#pragma once

#include <cstdio>
#include <ostream>
#include <streambuf>

#include "bench/platform/file.hpp"

namespace hanoi {

// Like std::cout it has no buffer of its own, and passes each piece to a C stream.
class NullPrinter final : private std::streambuf {
 public:
  NullPrinter() {
    if (file_ == nullptr) throw_system_error("cannot open the null device");
    stream_.exceptions(std::ios::badbit);
  }
  NullPrinter(const NullPrinter&) = delete;
  NullPrinter& operator=(const NullPrinter&) = delete;
  ~NullPrinter() override { std::fclose(file_); }

  [[nodiscard]] std::ostream& get_stream() { return stream_; }

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    return static_cast<std::streamsize>(
        std::fwrite(text, 1, static_cast<std::size_t>(size), file_));
  }
  int_type overflow(int_type next) override { return std::putc(next, file_); }
  int sync() override { return std::fflush(file_); }

  std::FILE* file_ = std::fopen("/dev/null", "w");
  std::ostream stream_{this};
};

}  // namespace hanoi
