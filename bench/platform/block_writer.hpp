// Writes text that consists of a few fixed blocks, without copying them.
#pragma once

#include <sys/uio.h>

#include <string_view>
#include <vector>

#include "bench/platform/file.hpp"
#include "bench/platform/memory.hpp"

namespace hanoi {

// On Linux, vmsplice maps the blocks' pages into a pipe. The reader may reference them
// indefinitely, so they are dedicated pages that are written only once.
class BlockWriter {
 public:
  // `file` must outlive the writer. `capacity` is the total size of the blocks, in bytes.
  BlockWriter(const File& file, std::size_t capacity);

  // Returns a copy of `text` that is valid as long as the writer.
  std::string_view store_block(std::string_view text);

  // `text` must be all or part of what store_block() has returned.
  void write(std::string_view text);
  void flush();

 private:
  const File& file_;
  Pages pages_;
  std::size_t stored_bytes_ = 0;
  std::vector<iovec> queue_;
  bool can_splice_;
};

}  // namespace hanoi
