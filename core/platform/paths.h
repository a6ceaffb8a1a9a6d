#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace bochner::platform {

/// The program's text is UTF-8, whatever the system uses for paths.
std::filesystem::path pathOf(std::string_view text);
std::string textOf(const std::filesystem::path& path);

/// A file that is open for reading, for the C libraries, whose own paths are not portable.
class InputFile {
 public:
  /// Throws std::system_error if the file cannot be opened.
  explicit InputFile(const std::filesystem::path& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  int descriptor() const { return descriptor_; }

  /// A descriptor at the start of the same file, which the caller must close.
  int rewoundCopy() const;

 private:
  int descriptor_;
};

}  // namespace bochner::platform
