#pragma once

#include <filesystem>
#include <memory>

namespace bochner {

/// Marks a file as an input, which saveAtomically and requireWritable refuse to replace for as long
/// as a copy of the claim lives. The DataOrigin of every file holds a claim.
class InputClaim {
 public:
  InputClaim() = default;

  /// Throws SettingsError if the running command is going to write the file.
  explicit InputClaim(const std::filesystem::path& file);

 private:
  std::shared_ptr<const std::filesystem::path> file_;
};

/// Lives for the whole of a subcommand. Every claim then lasts to the end of the subcommand, and a
/// file that has been checked as an output cannot be claimed. A clash is therefore found before any
/// work, whether the input or the output is named first.
class CommandFiles {
 public:
  CommandFiles();
  ~CommandFiles();
  CommandFiles(const CommandFiles&) = delete;
  CommandFiles& operator=(const CommandFiles&) = delete;
};

/// Throws SettingsError if `output` is a claimed file, under any name or link.
void requireNotAnInput(const std::filesystem::path& output);

}  // namespace bochner
