#include "solvers/core/output.hpp"

#include <algorithm>

namespace hanoi {

Move* MoveBuffer::flush_buffer(Move* end) {
  MoveBuffer& buffer = find_owner(end - 1);
  buffer.context.sink->consume({buffer.get_start(), end});
  return buffer.get_start();
}

Move* MoveBuffer::append(Move* next, std::span<const Move> block) {
  const Move* const end = find_owner(next).moves.data() + buffer_capacity;
  while (!block.empty()) {
    const std::size_t count = std::min(block.size(), static_cast<std::size_t>(end - next));
    next = std::copy_n(block.data(), count, next);
    block = block.subspan(count);
    if (next == end) next = flush_buffer(next);
  }
  return next;
}

}  // namespace hanoi
