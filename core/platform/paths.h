#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace bochner::platform {

/// Convert between the program's text, which is always UTF-8, and paths in the system's encoding.
std::filesystem::path pathOf(std::string_view text);
std::string textOf(const std::filesystem::path& path);

/// The path that stands for the program's standard input.
std::filesystem::path standardInput();

/// Whether the file can be read only once, as a pipe can.
bool isStream(const std::filesystem::path& path);

/// Whether both paths lead to one ordinary file, through whatever links. Standard input counts as
/// the file that it is redirected from.
bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// A file that is open for reading. It gives the C libraries a file descriptor, because their own
/// ways of opening a path are not portable.
class InputFile {
 public:
  /// Throws std::system_error if the file cannot be opened.
  explicit InputFile(const std::filesystem::path& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  int descriptor() const { return descriptor_; }

  /// Waits a moment for a pipe to have bytes, or to end. Returns whether read() can go ahead.
  bool waitUntilReady() const;

  /// Returns how many bytes it read, which is 0 at the end. Throws std::system_error.
  std::size_t read(std::span<char> buffer) const;

 private:
  int descriptor_;
};

}  // namespace bochner::platform
