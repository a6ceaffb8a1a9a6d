#include "core/platform/output_file.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <string>
#include <system_error>

#include <windows.h>

namespace bochner::platform {
namespace {

using Handle = std::unique_ptr<void, BOOL (*)(HANDLE)>;

void throwUnless(bool done) {
  if (!done) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

/// Null if the file is to exist and does not.
Handle openToWrite(const std::filesystem::path& path, DWORD creation) {
  HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            creation, FILE_ATTRIBUTE_NORMAL, nullptr);
  const bool opened = file != INVALID_HANDLE_VALUE;
  throwUnless(opened || GetLastError() == ERROR_FILE_NOT_FOUND);
  return {opened ? file : nullptr, CloseHandle};
}

Handle openExisting(const std::filesystem::path& path) {
  if (std::error_code unknown; is_directory(path, unknown))
    throw std::system_error(std::make_error_code(std::errc::is_a_directory));
  return openToWrite(path, OPEN_EXISTING);
}

bool isPipeOrDevice(const Handle& file) {
  return file && GetFileType(file.get()) != FILE_TYPE_DISK;
}

void append(const Handle& file, std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 24));
    throwUnless(WriteFile(file.get(), bytes.data(), size, &count, nullptr) != 0);
  }
}

/// Past any symbolic link, if the file exists.
std::filesystem::path finalPath(const Handle& file, const std::filesystem::path& path) {
  std::wstring name(32'768, 0);
  name.resize(file ? GetFinalPathNameByHandleW(file.get(), name.data(), name.size(), 0) : 0);
  return name.empty() ? path : std::filesystem::path(name);
}

/// A new file beside the one that it may replace. It is removed unless it does.
class Draft {
 public:
  Draft(const std::filesystem::path& target, std::string_view bytes) : target_(target.native()) {
    static std::atomic<int> drafts = 0;
    // std::filesystem would lose the server of a network path.
    path_ = target_.substr(0, target_.find_last_of(L"\\/:") + 1) + L".bochner-" +
            std::to_wstring(GetCurrentProcessId()) + L"-" + std::to_wstring(drafts++);
    remover_.reset(path_.c_str());
    const Handle file = openToWrite(path_, CREATE_ALWAYS);
    append(file, bytes);
    throwUnless(FlushFileBuffers(file.get()) != 0);
  }

  // A virus scanner may hold either file for a moment.
  void commit() const {
    for (int attempt = 1; MoveFileExW(path_.c_str(), target_.c_str(),
                                      MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0;
         ++attempt) {
      throwUnless(attempt < 10);
      Sleep(30);
    }
  }

 private:
  std::wstring target_;
  std::wstring path_;
  std::unique_ptr<const wchar_t, BOOL (*)(LPCWSTR)> remover_{nullptr, DeleteFileW};
};

}  // namespace

void writeWhole(const std::filesystem::path& path, std::string_view bytes) {
  Handle existing = openExisting(path);
  if (isPipeOrDevice(existing)) return append(existing, bytes);
  const Draft draft(finalPath(existing, path), bytes);
  existing.reset();
  draft.commit();
}

void checkWritable(const std::filesystem::path& path) {
  const Handle existing = openExisting(path);
  if (!isPipeOrDevice(existing))
    Draft(finalPath(existing, path), "?");  // A full disk refuses even one byte.
}

}  // namespace bochner::platform
