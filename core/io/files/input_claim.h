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

/// Guards the files of one subcommand, and lives for as long as that runs. Meanwhile every
/// InputClaim lasts to the end of the subcommand, and a file that has been checked as an output
/// cannot be claimed as an input. A clash is therefore found before any work, whichever of the two
/// is named first.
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
