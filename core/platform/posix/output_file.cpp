#include "core/platform/output_file.h"

#include <atomic>
#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace bochner::platform {

namespace {

void throwUnless(bool done) {
  if (!done) throw std::system_error(errno, std::generic_category());
}

class OutputFile {
 public:
  OutputFile(const std::filesystem::path& path, int flags)
      : descriptor_(open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666)) {
    throwUnless(descriptor_ >= 0);
  }
  ~OutputFile() { close(descriptor_); }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void append(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
      throwUnless(count >= 0 || errno == EINTR);
      if (count > 0) bytes.remove_prefix(count);
    }
  }
  void flush() const { throwUnless(fsync(descriptor_) == 0 || errno == EINVAL); }

 private:
  int descriptor_;
};

/// A new file beside the one that it may replace. It is removed unless it does.
class Draft {
 public:
  explicit Draft(std::filesystem::path target) : target_(std::move(target)) {
    while (is_symlink(target_)) target_ = target_.parent_path() / read_symlink(target_);
    static std::atomic<int> drafts = 0;
    path_ = target_.parent_path() /
            (".bochner-" + std::to_string(getpid()) + "-" + std::to_string(drafts++));
  }
  ~Draft() { unlink(path_.c_str()); }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  OutputFile create() const {
    throwUnless(access(target_.c_str(), W_OK) == 0 || errno == ENOENT);
    unlink(path_.c_str());  // A process that was killed may have left it.
    return {path_, O_CREAT | O_EXCL};
  }
  void keepPermissions() const {
    std::error_code unsupported;
    if (exists(target_)) permissions(path_, status(target_).permissions(), unsupported);
  }
  void commit() const { std::filesystem::rename(path_, target_); }

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
};

/// A pipe, a device, or a name for one of this process's streams such as /dev/stdout. A folder is
/// an error.
bool isStream(const std::filesystem::path& path) {
  if (is_directory(path)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
  return is_other(path) || (path.native().starts_with("/dev/") && is_symlink(path));
}

}  // namespace

void writeWhole(const std::filesystem::path& path, std::string_view bytes) {
  if (isStream(path)) return OutputFile(path, O_APPEND).append(bytes);
  const Draft draft(path);
  const OutputFile file = draft.create();
  draft.keepPermissions();
  file.append(bytes);
  file.flush();
  draft.commit();
}

void checkWritable(const std::filesystem::path& path) {
  if (isStream(path)) return throwUnless(access(path.c_str(), W_OK) == 0);
  Draft(path).create().append("?");  // A full disk refuses even one byte.
}

}  // namespace bochner::platform
