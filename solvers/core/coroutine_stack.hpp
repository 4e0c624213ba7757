// A memory resource in the form of a Boost.Context stack allocator.
#pragma once

#include <boost/context/stack_context.hpp>
#include <cstddef>
#include <memory_resource>

namespace hanoi {

struct CoroutineStack {
  static constexpr std::size_t default_bytes = std::size_t{128} * 1024;  // as Boost's own

  std::pmr::memory_resource* resource;
  std::size_t bytes = default_bytes;

  [[nodiscard]] boost::context::stack_context allocate() const {
    boost::context::stack_context stack;
    stack.size = bytes;
    stack.sp = static_cast<std::byte*>(resource->allocate(bytes)) + bytes;
    return stack;
  }

  void deallocate(boost::context::stack_context& stack) const noexcept {
    resource->deallocate(static_cast<std::byte*>(stack.sp) - bytes, bytes);
  }
};

}  // namespace hanoi
