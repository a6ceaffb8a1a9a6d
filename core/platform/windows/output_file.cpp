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

/// Tries for a while, as a virus scanner may hold a file for a moment. Gives the last try's error.
template <class Step>
DWORD patiently(const Step& step) {
  for (int attempt = 1; !step(); ++attempt) {
    if (attempt == 10) return GetLastError();
    Sleep(30);
  }
  return ERROR_SUCCESS;
}

bool renameOver(const std::wstring& from, const std::wstring& to) {
  return MoveFileExW(from.c_str(), to.c_str(),
                     MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}

/// Whether ReplaceFileW found no file to replace, or a file system that it does not work on.
bool onlyRenamingServes(DWORD error) {
  return error == ERROR_FILE_NOT_FOUND || error == ERROR_INVALID_FUNCTION ||
         error == ERROR_INVALID_PARAMETER || error == ERROR_NOT_SUPPORTED;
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

  /// ReplaceFileW keeps the old file's permissions. It may fail after moving that file aside, and
  /// would by then have deleted it if it had been given no other name for it.
  void commit() const {
    const std::wstring old = path_ + L"-old";
    bool movedAside = false;
    const DWORD error = patiently([&] {
      if (movedAside) return renameOver(path_, target_);
      if (ReplaceFileW(target_.c_str(), path_.c_str(), old.c_str(), kIgnoreMergeErrors, nullptr,
                       nullptr) != 0)
        return true;
      movedAside = GetLastError() == ERROR_UNABLE_TO_MOVE_REPLACEMENT_2;
      return onlyRenamingServes(GetLastError()) && renameOver(path_, target_);
    });
    if (error == ERROR_SUCCESS) {
      patiently(
          [&] { return DeleteFileW(old.c_str()) != 0 || GetLastError() == ERROR_FILE_NOT_FOUND; });
      return;
    }
    // If even this fails, the old file stays under its other name.
    if (movedAside) patiently([&] { return renameOver(old, target_); });
    throw std::system_error(static_cast<int>(error), std::system_category());
  }

 private:
  // Someone who may write a file but not set its permissions can still save it.
  static constexpr DWORD kIgnoreMergeErrors =
      REPLACEFILE_IGNORE_MERGE_ERRORS | REPLACEFILE_IGNORE_ACL_ERRORS;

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
