#include "core/platform/paths.h"

#include <cerrno>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace bochner::platform {

std::filesystem::path pathOf(std::string_view text) {
  return text;
}

std::string textOf(const std::filesystem::path& path) {
  return path.native();
}

std::filesystem::path standardInput() {
  return "/dev/stdin";
}

bool isStream(const std::filesystem::path& path) {
  std::error_code unknown;
  return path == standardInput() || is_fifo(path, unknown);
}

bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
  using Status = struct stat;
  const auto isOrdinary = [](const std::filesystem::path& path, Status& status) {
    const int failure =
        path == standardInput() ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
    return failure == 0 && S_ISREG(status.st_mode);
  };
  Status first{};
  Status second{};
  return isOrdinary(a, first) && isOrdinary(b, second) && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

// Without O_NONBLOCK, opening a FIFO would wait for its writer, and could not be cancelled.
InputFile::InputFile(const std::filesystem::path& path)
    : descriptor_(path == standardInput() ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                          : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
}

InputFile::~InputFile() {
  close(descriptor_);
}

bool InputFile::waitUntilReady() const {
  constexpr int kMilliseconds = 40;
  pollfd wanted{descriptor_, POLLIN, 0};
  return poll(&wanted, 1, kMilliseconds) > 0;
}

std::size_t InputFile::read(std::span<char> buffer) const {
  const ssize_t size = ::read(descriptor_, buffer.data(), buffer.size());
  if (size < 0) throw std::system_error(errno, std::generic_category());
  return size;
}

}  // namespace bochner::platform
