#include "bench/platform/block_writer.hpp"

#include <fcntl.h>

#include <cerrno>
#include <format>
#include <span>
#include <stdexcept>

namespace hanoi {
namespace {

constexpr std::size_t max_queue_length = 16;  // the least IOV_MAX that POSIX allows

// Like writev, but uses vmsplice until that fails, which clears `can_splice`.
ssize_t write_vectors(int descriptor, std::span<iovec> pieces, [[maybe_unused]] bool& can_splice) {
#if defined(__linux__) && !defined(HANOI_PLAIN_POSIX)
  if (can_splice) {
    const ssize_t count = vmsplice(descriptor, pieces.data(), pieces.size(), 0);
    if (count >= 0) return count;
    // After any other error, writev works or reports the failure.
    can_splice = errno == EINTR || errno == EAGAIN;
  }
#endif
  return writev(descriptor, pieces.data(), static_cast<int>(pieces.size()));
}

}  // namespace

BlockWriter::BlockWriter(const File& file, std::size_t capacity)
    : file_(file),
      pages_(capacity),
      // On a pipe's reading end, vmsplice would copy the other way.
      can_splice_((fcntl(file.get_descriptor(), F_GETFL) & O_ACCMODE) != O_RDONLY) {
#if defined(__linux__) && !defined(HANOI_PLAIN_POSIX)
  constexpr int pipe_bytes = 1 << 20;  // fewer switches to the reader; refused harmlessly
  fcntl(file.get_descriptor(), F_SETPIPE_SZ, pipe_bytes);
#endif
}

std::string_view BlockWriter::store_block(std::string_view text) {
  if (const std::size_t remaining = pages_.get_bytes().size() - stored_bytes_;
      text.size() > remaining) {
    throw std::length_error(std::format(
        "block of {} bytes exceeds the remaining capacity of {} bytes", text.size(), remaining));
  }
  char* const copy = reinterpret_cast<char*>(pages_.get_bytes().data()) + stored_bytes_;
  stored_bytes_ += text.copy(copy, text.size());
  return {copy, text.size()};
}

void BlockWriter::write(std::string_view text) {
  queue_.push_back({const_cast<char*>(text.data()), text.size()});
  if (queue_.size() == max_queue_length) flush();
}

void BlockWriter::flush() {
  std::span<iovec> remaining = queue_;
  while (!remaining.empty()) {
    const ssize_t count = write_vectors(file_.get_descriptor(), remaining, can_splice_);
    if (count < 0) {
      file_.handle_write_error();
      continue;
    }
    auto sent = static_cast<std::size_t>(count);
    for (; !remaining.empty() && sent >= remaining.front().iov_len;
         remaining = remaining.subspan(1)) {
      sent -= remaining.front().iov_len;
    }
    if (sent > 0) {
      remaining.front() = {static_cast<char*>(remaining.front().iov_base) + sent,
                           remaining.front().iov_len - sent};
    }
  }
  queue_.clear();
}

}  // namespace hanoi
