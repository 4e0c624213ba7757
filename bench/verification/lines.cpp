#include "bench/verification/lines.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <boost/locale/encoding_utf.hpp>

namespace hanoi {

std::string_view Utf8Stream::convert_bytes(std::string_view bytes) {
  if (!is_utf16_ && !bytes.empty()) is_utf16_ = bytes.front() == '\xFF';  // never a byte of UTF-8
  if (is_utf16_ != true) return bytes;

  partial_unit_ += bytes;
  std::u16string units;
  for (std::size_t i = 0; i + 1 < partial_unit_.size(); i += 2) {
    units += static_cast<char16_t>((partial_unit_[i] & 0xFF) | (partial_unit_[i + 1] & 0xFF) << 8);
  }
  if (!units.empty() && (units.back() & 0xFC00) == 0xD800) units.pop_back();
  partial_unit_.erase(0, 2 * units.size());
  return text_ = boost::locale::conv::utf_to_utf<char>(units);
}

std::string sanitize_line(std::string_view line, std::size_t max_length) {
  std::string text = boost::locale::conv::utf_to_utf<char>(
      line.data() + line.size() - std::min(line.size(), max_length), line.data() + line.size());
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return boost::trim_copy(text);
}

}  // namespace hanoi
