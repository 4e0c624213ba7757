#include "bench/platform/process.hpp"

#include <csignal>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace hanoi {
namespace {

constexpr Seconds ample_timeout{120};

Failure run_to_failure(const std::string& script, const ResourceLimits& limits) {
  const TemporaryDirectory directory;
  const ProcessOptions options{.on_output = [](Stream, std::string_view) {}};
  return get_failure_with_output(
      run_process({{"sh", "-c", script}, directory.get_path()}, options, limits, {}).value());
}

}  // namespace

TEST_CASE("each way for a process to fail has its own kind") {
  CHECK(run_to_failure("exit 3", {ample_timeout}).kind == FailureKind::exit_status);
  CHECK(run_to_failure("kill -SEGV $$", {ample_timeout}).kind == FailureKind::crashed);
  CHECK(run_to_failure("kill -KILL $$", {ample_timeout}).kind == FailureKind::killed);
  CHECK(run_to_failure("sleep 600", {Seconds(0)}).kind == FailureKind::timeout);
  CHECK(run_to_failure("yes", {.timeout = ample_timeout, .output_bytes = 1000}).kind ==
        FailureKind::output_limit);
  CHECK(
      run_to_failure("touch a b; sleep 600", {.timeout = ample_timeout, .file_bytes = 5000}).kind ==
      FailureKind::file_limit);
  CHECK(run_to_failure("echo first >&2; echo last >&2; exit 3", {ample_timeout}).detail ==
        "it fails, with exit status 3 (last)");
  CHECK(run_process({{"no-such-program"}}, {}, {ample_timeout}, {}).error().kind ==
        FailureKind::not_runnable);
}

TEST_CASE("a stop request cancels a running process") {
  std::stop_source source;
  const ProcessOptions options{
      .on_output = [&source](Stream, std::string_view) { source.request_stop(); }};
  CHECK(run_process({{"sh", "-c", "echo; sleep 600"}}, options, {ample_timeout}, source.get_token())
            .error()
            .kind == FailureKind::cancelled);
}

TEST_CASE("the timeout grows with the expected duration") {
  CHECK(TimeoutRule{}.compute_timeout() == Seconds(3));
  CHECK(TimeoutRule{Seconds(1)}.compute_timeout(Seconds(2)) == Seconds(21));
}

#ifdef __linux__
TEST_CASE("the exit of one process spares the background children of another") {
  const test::Shell shell;
  const std::string script =
      "(setsid sleep 600 >/dev/null 2>&1 & echo $! > id); echo >&3; sleep 600";
  pid_t background = 0;
  {
    Process running({{"sh", "-c", script}, shell.get_path()}, {.has_channel = true});
    REQUIRE(running.receive_reply<char>({ample_timeout}, {}).has_value());
    background = std::stoi(shell.read_file("id"));
    REQUIRE(run_process({{"true"}}, {}, {ample_timeout}, {}).has_value());
    CHECK(kill(background, 0) == 0);
  }
  CHECK(kill(background, 0) == -1);
}

TEST_CASE("the memory limit covers a child that a second thread started") {
  if (test::Shell().skip_unless("python3 -V")) return;
  const std::string script = R"sh(python3 -c '
import subprocess, sys, threading
child = "import time; block = b\"x\" * 100_000_000; time.sleep(600)"
threading.Thread(target=subprocess.run, args=([sys.executable, "-c", child],)).start()')sh";
  CHECK(run_to_failure(script, {.timeout = ample_timeout, .memory_bytes = 80'000'000}).kind ==
        FailureKind::memory_limit);
}
#endif

}  // namespace hanoi
