#include "bench/export/progress.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/report/format.hpp"

namespace hanoi {
namespace {

constexpr Seconds max_time_in_seconds{120};
constexpr Seconds min_logged_time{2};  // that remains
constexpr int text_width = 32;         // beside the bar
constexpr int max_bar_width = 40;

std::string format_remaining_time(Seconds remaining) {
  return remaining < max_time_in_seconds
             ? std::format("{:.0f} s left", std::ceil(remaining.count()))
             : format_duration(remaining.count()) + " left";
}

}  // namespace

void Progress::print_line(std::string_view text) {
  clear_bar();
  print_error("{}\n", text);
}

void Progress::update_bar(Seconds remaining) {
  if (!start_time_) start_time_ = get_active_time();
  const Seconds elapsed = get_active_time() - *start_time_;
  remaining = std::max(remaining, Seconds(0.001));
  const int percent = static_cast<int>(100 * elapsed / (elapsed + remaining));
  if (width_ == 0) {
    if (percent / 25 > quarters_logged_ && remaining > min_logged_time) {
      quarters_logged_ = percent / 25;
      print_line(std::format("Timing: {}% done, {}", percent, format_remaining_time(remaining)));
    }
    return;
  }
  const int length = std::clamp(width_ - text_width, 1, max_bar_width);
  const std::string done(static_cast<std::size_t>(length * percent / 100), '#');
  std::string bar = std::format("Timing [{:.<{}}] {:2}%  {}", done, length, percent,
                                format_remaining_time(remaining));
  if (bar == bar_) return;
  bar_ = std::move(bar);
  print_error("\r{}\033[K", bar_);
}

void Progress::clear_bar() {
  if (!bar_.empty()) print_error("\r\033[K");
  bar_.clear();
}

}  // namespace hanoi
