// The one error type of the harness.
//
// A stage returns a Result. Inside a stage, Result::value() and throw_failure() propagate a Failure
// as an exception, and capture_failure() turns it into a Result again.
#pragma once

#include <expected>
#include <format>
#include <optional>
#include <string>
#include <system_error>
#include <type_traits>

namespace hanoi {

enum class FailureKind {
  usage,          // an invalid command line
  cancelled,      // by an interrupt or by the time budget
  output_closed,  // the reader of standard output has exited, as `head` does
  system_error,   // not caused by the code under test
  not_runnable,   // the executable is missing, or cannot be executed
  timeout,
  memory_limit,
  output_limit,
  file_limit,
  killed,  // by a SIGKILL that bench did not send
  crashed,
  exit_status,
  no_entry_point,
  invalid_program,
  incorrect,  // wrong moves
};

struct Failure {
  FailureKind kind = FailureKind::system_error;
  std::string detail{};  // the observed cause, in lower case and without a full stop
  std::optional<int> disk_count{};
};

template <class Value>
using Result = std::expected<Value, Failure>;
using FailureException = std::bad_expected_access<Failure>;

template <class... Arguments>
[[noreturn]] void throw_failure(FailureKind kind, std::format_string<Arguments...> format,
                                Arguments&&... arguments) {
  throw FailureException({kind, std::format(format, std::forward<Arguments>(arguments)...)});
}

// Calls `function`. A std::system_error becomes a FailureKind::system_error.
template <class Function>
Result<std::invoke_result_t<Function>> capture_failure(const Function& function) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Function>>) {
      function();
      return {};
    } else {
      return function();
    }
  } catch (const FailureException& exception) {
    return std::unexpected(exception.error());
  } catch (const std::system_error& error) {
    return std::unexpected(Failure{FailureKind::system_error, error.what()});
  }
}

// Throws unless `result` succeeded or failed through the code under test.
template <class Value>
void rethrow_external_failure(const Result<Value>& result) {
  if (result) return;
  const FailureKind kind = result.error().kind;
  if (kind == FailureKind::cancelled || kind == FailureKind::system_error) {
    throw FailureException(result.error());
  }
}

}  // namespace hanoi
