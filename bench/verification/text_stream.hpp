// An ostream for a printing solver, whose text goes to a function.
#pragma once

#include <array>
#include <ostream>
#include <streambuf>
#include <string_view>
#include <utility>

namespace hanoi {

template <class OnText>
class TextStream final : private std::streambuf {
 public:
  // `on_text` gets a std::string_view at each flush, and may stop the solve by throwing.
  explicit TextStream(OnText on_text) : on_text_(std::move(on_text)) {
    setp(text_.data(), text_.data() + text_.size());
    stream_.exceptions(std::ios::badbit);  // or the stream swallows what `on_text` throws
  }

  [[nodiscard]] std::ostream& get_stream() { return stream_; }

 private:
  int sync() override {
    const std::string_view text(pbase(), pptr());
    setp(pbase(), epptr());
    if (!text.empty()) on_text_(text);
    return 0;
  }

  int_type overflow(int_type next) override {
    sync();
    return sputc(traits_type::to_char_type(next));
  }

  OnText on_text_;
  std::array<char, 256> text_{};
  std::ostream stream_{this};
};

}  // namespace hanoi
