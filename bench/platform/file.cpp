#include "bench/platform/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <format>
#include <system_error>
#include <utility>

#include "bench/platform/failure.hpp"

namespace hanoi {
namespace {

namespace fs = std::filesystem;

File open_file(const fs::path& path, int flags, std::string_view verb) {
  std::string name = std::format("'{}'", path.string());
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (descriptor < 0) throw_system_error(std::format("cannot {} {}", verb, name));
  return {descriptor, std::move(name)};
}

// Returns whether the call that has just failed can be retried, after waiting for `event`.
bool wait_for_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd request{descriptor, event, 0};
  poll(&request, 1, -1);
  return true;
}

}  // namespace

void throw_system_error(const std::string& operation) {
  throw std::system_error(errno, std::generic_category(), operation);
}

File File::open(const fs::path& path) { return open_file(path, O_RDONLY, "read"); }
File File::create(const fs::path& path) {
  return open_file(path, O_WRONLY | O_CREAT | O_EXCL, "create");
}
File File::open_null_device() { return open_file("/dev/null", O_RDWR, "open"); }
File File::get_standard_input() { return {STDIN_FILENO, "standard input"}; }
File File::get_standard_output() { return {STDOUT_FILENO, "standard output"}; }

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

void File::close() noexcept {
  if (descriptor_ > STDERR_FILENO) ::close(std::exchange(descriptor_, -1));
}

std::size_t File::read(std::span<char> buffer) const {
  while (true) {
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (!wait_for_retry(descriptor_, POLLIN)) throw_system_error("cannot read " + name_);
  }
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) {
      handle_write_error();
    } else {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    }
  }
}

void File::handle_write_error() const {
  if (errno == EPIPE && descriptor_ == STDOUT_FILENO) {
    throw FailureException({FailureKind::output_closed});
  }
  if (!wait_for_retry(descriptor_, POLLOUT)) throw_system_error("cannot write " + name_);
}

bool File::is_terminal() const { return isatty(descriptor_) == 1; }

void replace_file(const fs::path& path, std::string_view text) {
  const fs::path partial_path = fs::path(path) += ".partial";
  std::error_code ignored;
  fs::remove(partial_path, ignored);
  try {
    File::create(partial_path).write(text);
    fs::rename(partial_path, path);
  } catch (const std::system_error& error) {
    fs::remove(partial_path, ignored);
    throw std::system_error(error.code(), std::format("cannot write '{}'", path.string()));
  }
}

void print_result(std::string_view text) {
  rethrow_external_failure(capture_failure([text] { File::get_standard_output().write(text); }));
}

int get_terminal_width() {
  const char* const kind = std::getenv("TERM");
  winsize size{};
  if ((kind != nullptr && std::string_view(kind) == "dumb") ||
      ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) {
    return 0;
  }
  constexpr int default_width = 80;
  return size.ws_col > 0 ? size.ws_col : default_width;
}

TemporaryDirectory::TemporaryDirectory() {
  const char* const variable = std::getenv("TMPDIR");
  const fs::path parent =
      fs::absolute(variable != nullptr && *variable != '\0' ? variable : "/tmp");
  std::string name = (parent / "hanoi-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw_system_error(std::format("cannot create a directory in TMPDIR '{}'", parent.string()));
  }
  path_ = fs::canonical(name);  // an ES module compares its own path with its resolved one
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace hanoi
