#include "bench/platform/process.hpp"

#include <poll.h>

#include <algorithm>
#include <atomic>
#include <boost/algorithm/string/trim.hpp>
#include <csignal>
#include <cstring>
#include <future>
#include <thread>
#include <tuple>

namespace hanoi {
namespace {

constexpr std::size_t max_error_bytes = 1 << 18;  // a Java stack trace has a thousand lines
constexpr std::uint64_t bytes_per_megabyte = 1'000'000;

// Counts a block for each entry, so that empty files reach the limit too.
std::uint64_t get_directory_bytes(const std::filesystem::path& directory) {
  constexpr std::uint64_t block_bytes = 4096;
  std::uint64_t bytes = 0;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(directory, error), end;
       !error && entry != end; entry.increment(error)) {
    std::error_code size_error;
    const std::uint64_t size = entry->file_size(size_error);
    bytes += block_bytes + (size_error ? 0 : size);
  }
  return bytes;
}

Failure create_limit_failure(FailureKind kind, std::string_view resource, std::uint64_t limit) {
  return {kind,
          std::format("it exceeded the {} limit of {} MB", resource, limit / bytes_per_megabyte)};
}

std::optional<Failure> get_exit_failure(const ProcessExit& exit) {
  if (exit.signal == SIGKILL) {
    return Failure{FailureKind::killed, "it was killed by SIGKILL, as when memory runs out"};
  }
  if (exit.signal != 0) {
    return Failure{
        FailureKind::crashed,
        std::format("it crashes: {}{}", strsignal(exit.signal),
                    exit.signal == SIGSEGV ? ", as a recursion with no base case does" : "")};
  }
  if (exit.status == 0) return std::nullopt;
  return Failure{FailureKind::exit_status,
                 std::format("it fails, with exit status {}", exit.status)};
}

}  // namespace

Process::Process(const Command& command, ProcessOptions options)
    : directory_(command.directory), options_(std::move(options)) {
  ChildDescriptors descriptors;
  auto& [child_input, child_output, child_error, child_channel] = descriptors;
  if (!options_.input.empty()) {
    std::tie(child_input, input_) = create_pipe();
    input_->write(options_.input);
    if (!options_.keeps_input_open) input_.reset();
  }
  if (options_.on_output) std::tie(output_, child_output) = create_pipe();
  std::tie(error_, child_error) = create_pipe();
  if (options_.has_channel) std::tie(channel_, child_channel) = create_socket_pair();
  child_.emplace(command, descriptors);
}

ProcessResult Process::wait_for_exit(const ResourceLimits& limits, const std::stop_token& stop) {
  channel_.reset();
  wait_for_event(limits, stop);
  result_.wall_time = get_active_time() - start_time_;
  result_.exit = child_->terminate();
  while (!result_.failure && poll_streams({}, limits)) {
  }
  if (!result_.failure) result_.failure = get_exit_failure(result_.exit);
  return result_;
}

// Returns true when the channel is readable, and false at the exit or at a limit.
bool Process::wait_for_event(const ResourceLimits& limits, const std::stop_token& stop) {
  const Seconds start_time = get_active_time();
  Seconds next_check_time = start_time + poll_interval;
  Seconds sleep_time = std::chrono::microseconds(20);
  for (has_reply_ = false; !result_.failure && !has_reply_;) {
    if (!channel_ && child_->has_exited()) break;
    if (output_ || error_ || channel_) {
      if (!poll_streams(poll_interval, limits) && child_->has_exited()) break;
    } else {  // the streams close just before the exit
      std::this_thread::sleep_for(sleep_time);
      sleep_time = std::min<Seconds>(1.5 * sleep_time, std::chrono::milliseconds(1));
    }
    if (const Seconds now = get_active_time(); now >= next_check_time && !has_reply_) {
      if (stop.stop_requested()) throw FailureException({FailureKind::cancelled});
      check_limits(now - start_time, limits);
      next_check_time = now + poll_interval;
    }
  }
  return has_reply_;
}

// Returns whether any stream was readable.
bool Process::poll_streams(std::chrono::milliseconds timeout, const ResourceLimits& limits) {
  const auto create_request = [](const std::optional<File>& file) {
    return pollfd{file ? file->get_descriptor() : -1, POLLIN, 0};
  };
  std::array requests{create_request(output_), create_request(error_), create_request(channel_)};
  if (poll(requests.data(), requests.size(), static_cast<int>(timeout.count())) <= 0) return false;

  thread_local std::vector<char> buffer(std::size_t{1} << 16);
  const auto read_stream = [this](std::optional<File>& file, Stream stream) {
    const std::string_view text(buffer.data(), file->read(buffer));
    if (text.empty()) file.reset();
    if (options_.on_output) options_.on_output(stream, text);
    return text;
  };
  if (requests[0].revents != 0) result_.output_bytes += read_stream(output_, Stream::output).size();
  if (requests[1].revents != 0) {
    std::string& errors = result_.error_output.append(read_stream(error_, Stream::error));
    if (errors.size() > 2 * max_error_bytes) errors.erase(0, errors.size() - max_error_bytes);
  }
  if (limits.output_bytes && result_.output_bytes > *limits.output_bytes) {
    result_.failure =
        create_limit_failure(FailureKind::output_limit, "output", *limits.output_bytes);
  }
  has_reply_ = requests[2].revents != 0;
  return true;
}

void Process::check_limits(Seconds elapsed_time, const ResourceLimits& limits) {
  if (limits.memory_bytes && child_->get_resident_bytes() > *limits.memory_bytes) {
    result_.failure =
        create_limit_failure(FailureKind::memory_limit, "memory", *limits.memory_bytes);
  } else if (limits.file_bytes && get_directory_bytes(directory_) > *limits.file_bytes) {
    result_.failure = create_limit_failure(FailureKind::file_limit, "file", *limits.file_bytes);
  } else if (elapsed_time > limits.timeout) {
    result_.failure = {FailureKind::timeout,
                       std::format("it timed out after {:.0f} s", limits.timeout.count())};
  }
}

Result<ProcessResult> run_process(const Command& command, ProcessOptions options,
                                  const ResourceLimits& limits, const std::stop_token& stop) {
  if (stop.stop_requested()) return std::unexpected(Failure{FailureKind::cancelled});
  return capture_failure(
      [&] { return Process(command, std::move(options)).wait_for_exit(limits, stop); });
}

Failure get_failure_with_output(const ProcessResult& result) {
  Failure failure = result.failure.value_or(Failure{FailureKind::exit_status, "it exited early"});
  const std::string errors = boost::trim_copy(result.error_output);
  if (!errors.empty()) {
    failure.detail += std::format(" ({})", boost::trim_copy(errors.substr(errors.rfind('\n') + 1)));
  }
  return failure;
}

void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next_index = 0;
  const auto run_tasks = [&] {
    for (std::size_t index = next_index++; index < count; index = next_index++) task(index);
  };
  std::vector<std::future<void>> threads;
  while (threads.size() + 1 < std::min<std::size_t>(count, std::thread::hardware_concurrency())) {
    threads.push_back(std::async(std::launch::async, run_tasks));
  }
  run_tasks();
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace hanoi
