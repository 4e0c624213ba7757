// Instrumentation that counts stack frames.
//
// Every solver file is compiled twice. In the build that is timed the PROBE_ macros are nothing at
// all, even at -O0. In the build with HANOI_PROBED they update a Probe.
#pragma once

#include <algorithm>
#include <cstdint>

namespace hanoi {

// A frame is a call, or an entry of a stack that the solver keeps itself.
struct Probe {
  std::uint64_t open_call_count = 0;
  std::uint64_t open_entry_count = 0;
  std::uint64_t frame_count = 0;      // in total; 0 for a solver without PROBE_ macros
  std::uint64_t recursion_depth = 0;  // the peak of open_call_count
  std::uint64_t stack_entries = 0;    // the peak of open_entry_count
  std::uint64_t max_depth = 0;        // the peak of their sum

  // `open_count` is one of the first two members.
  void open_frame(std::uint64_t& open_count) {
    ++open_count;
    ++frame_count;
    recursion_depth = std::max(recursion_depth, open_call_count);
    stack_entries = std::max(stack_entries, open_entry_count);
    max_depth = std::max(max_depth, open_call_count + open_entry_count);
  }
};

// A call that is open for as long as this object lives.
class ProbedCall {
 public:
  explicit ProbedCall(Probe& probe) : probe_(probe) { probe_.open_frame(probe_.open_call_count); }
  ProbedCall(const ProbedCall&) = delete;
  ProbedCall& operator=(const ProbedCall&) = delete;
  ~ProbedCall() { --probe_.open_call_count; }

 private:
  Probe& probe_;
};

}  // namespace hanoi

// PROBE_CALL(out) counts the enclosing function's frame. PROBE_PUSH(out) and PROBE_POP(out) count
// the entries of a stack that the solver keeps itself.
#ifdef HANOI_PROBED
#define PROBE_CALL(out) const ::hanoi::ProbedCall probed_call((out).probe())
#define PROBE_PUSH(out) (out).probe().open_frame((out).probe().open_entry_count)
#define PROBE_POP(out) --(out).probe().open_entry_count
#else
#define PROBE_CALL(out) static_cast<void>(0)
#define PROBE_PUSH(out) static_cast<void>(0)
#define PROBE_POP(out) static_cast<void>(0)
#endif
