#include "bench/worker/sink.hpp"

#include <algorithm>
#include <format>

#include "bench/platform/failure.hpp"
#include "bench/platform/file.hpp"
#include "bench/platform/memory.hpp"
#include "bench/verification/move_text.hpp"
#include "bench/verification/solver_verifier.hpp"
#include "solvers/core/nth_move.hpp"

namespace hanoi {
namespace {

class MemorySink final : public VerifyingSink {
 public:
  explicit MemorySink(int max_size) : solution_(get_solution_bytes(std::max(max_size, 1))) {}

  void prepare(int disk_count) override {
    VerifyingSink::prepare(disk_count);
    const std::size_t needed =
        std::min<std::size_t>(get_solution_bytes(disk_count), solution_.get_bytes().size());
    if (needed <= touched_bytes_) return;
    std::ranges::fill(solution_.get_bytes().subspan(touched_bytes_, needed - touched_bytes_),
                      std::byte{1});
    touched_bytes_ = needed;
  }

  void consume(std::span<const Move> moves) override {
    std::byte* const end = solution_.get_bytes().data() + get_move_count() * sizeof(Move);
    VerifyingSink::consume(moves);
    copy_non_temporal(std::as_bytes(moves), end);
  }

  [[nodiscard]] std::span<std::byte> get_solution() const override { return solution_.get_bytes(); }

 private:
  Pages solution_;
  std::size_t touched_bytes_ = 0;
};

class TextSink final : public VerifyingSink {
 public:
  void consume(std::span<const Move> moves) override {
    VerifyingSink::consume(moves);
    null_.write(formatter_.format(moves));
  }

 private:
  File null_ = File::open_null_device();
  MoveFormatter formatter_{TextFormat::rods};
};

}  // namespace

void VerifyingSink::prepare(int disk_count) {
  disk_count_ = disk_count;
  expected_count_ = move_count(disk_count);
  for (int disk = 1; disk <= disk_count; ++disk) {
    for (unsigned remainder = 0; remainder < 3; ++remainder) {
      expected_moves_.at(static_cast<std::size_t>(disk - 1))[remainder] =
          move_of_disk({disk_count}, disk, remainder);
    }
  }
}

void VerifyingSink::throw_wrong_move(std::uint64_t number, Move move) const {
  const auto describe_move = [](Move one) {
    return std::format("disk {} from {} to {}", one.disk(), letter(one.from()), letter(one.to()));
  };
  throw_failure(FailureKind::incorrect,
                "move {} is wrong: it takes {}, where the solution takes {}", number,
                describe_move(move), describe_move(nth_move({disk_count_}, number)));
}

void VerifyingSink::throw_wrong_count() const {
  throw_failure(FailureKind::incorrect, "{}", format_wrong_count(move_count_, disk_count_));
}

std::unique_ptr<VerifyingSink> create_sink(SinkKind kind, int max_size) {
  if (kind == SinkKind::memory) return std::make_unique<MemorySink>(max_size);
  if (kind == SinkKind::text) return std::make_unique<TextSink>();
  return std::make_unique<VerifyingSink>();
}

}  // namespace hanoi
