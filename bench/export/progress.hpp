// Progress on standard error: a bar for a terminal, and a few plain lines for a log.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bench/platform/clock.hpp"
#include "bench/platform/file.hpp"

namespace hanoi {

class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear_bar(); }

  // Prints `text` above the bar.
  void print_line(std::string_view text);
  // The bar covers the time since the first call.
  void update_bar(Seconds remaining);
  void clear_bar();

 private:
  int width_ = get_terminal_width();
  std::optional<Seconds> start_time_;
  std::string bar_;  // as last drawn
  int quarters_logged_ = 0;
};

}  // namespace hanoi
