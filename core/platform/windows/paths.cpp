#include "core/platform/paths.h"

#include <algorithm>
#include <cerrno>
#include <climits>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace bochner::platform {

std::filesystem::path pathOf(std::string_view text) {
  const int bytes = static_cast<int>(text.size());
  std::wstring wide(text.size(), 0);
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), bytes, wide.data(), bytes));
  return wide;
}

// With forward slashes, as Qt has them, and as a workspace needs them on any other system.
std::string textOf(const std::filesystem::path& path) {
  const int units = static_cast<int>(path.native().size());
  std::string text(3 * path.native().size(), 0);
  text.resize(WideCharToMultiByte(CP_UTF8, 0, path.c_str(), units, text.data(), 3 * units, nullptr,
                                  nullptr));
  std::replace(text.begin(), text.end(), '\\', '/');
  return text;
}

std::filesystem::path standardInput() {
  return "/dev/stdin";
}

bool isStream(const std::filesystem::path& path) {
  return path == standardInput() || textOf(path).starts_with("//./pipe/");
}

InputFile::InputFile(const std::filesystem::path& path)
    : descriptor_(path == standardInput()
                      ? _dup(0)
                      : _wopen(path.c_str(), _O_RDONLY | _O_BINARY | _O_NOINHERIT)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
}

InputFile::~InputFile() {
  _close(descriptor_);
}

// Peeking fails for a file, and for a pipe that has ended.
bool InputFile::waitUntilReady() const {
  auto* handle =
      reinterpret_cast<HANDLE>(_get_osfhandle(descriptor_));  // NOLINT(performance-no-int-to-ptr)
  DWORD waiting = 0;
  if (PeekNamedPipe(handle, nullptr, 0, nullptr, &waiting, nullptr) == 0 || waiting > 0)
    return true;
  Sleep(1);
  return false;
}

std::size_t InputFile::read(std::span<char> buffer) const {
  const int size = _read(descriptor_, buffer.data(),
                         static_cast<unsigned>(std::min<std::size_t>(buffer.size(), INT_MAX)));
  if (size < 0) throw std::system_error(errno, std::generic_category());
  return size;
}

}  // namespace bochner::platform
