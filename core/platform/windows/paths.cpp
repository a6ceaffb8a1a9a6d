#include "core/platform/paths.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <optional>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace bochner::platform {
namespace {

/// The volume's serial number, and the two halves of the file's index on that volume.
using FileIdentity = std::array<DWORD, 3>;

std::optional<FileIdentity> identityOf(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION found{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &found) == 0)
    return std::nullopt;
  return FileIdentity{found.dwVolumeSerialNumber, found.nFileIndexHigh, found.nFileIndexLow};
}

std::optional<FileIdentity> identityOf(const std::filesystem::path& path) {
  if (path == standardInput()) return identityOf(GetStdHandle(STD_INPUT_HANDLE));
  if (isStream(path)) return std::nullopt;  // Opening a named pipe would use up its connection.
  HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;  // NOLINT(performance-no-int-to-ptr)
  const std::optional<FileIdentity> identity = identityOf(file);
  CloseHandle(file);
  return identity;
}

}  // namespace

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

bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
  const std::optional<FileIdentity> first = identityOf(a);
  if (!first || first != identityOf(b)) return false;
  // Some network drives give every file the index 0, so only the paths can be compared.
  const bool indexed = (*first)[1] != 0 || (*first)[2] != 0;
  std::error_code unknown;
  return indexed || lstrcmpiW(absolute(a, unknown).c_str(), absolute(b, unknown).c_str()) == 0;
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
