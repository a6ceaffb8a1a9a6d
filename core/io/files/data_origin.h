#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "core/base/execution.h"
#include "core/io/files/input_claim.h"
#include "core/platform/paths.h"

namespace bochner {

/// What a file held when it was read, so that a workspace can embed the file or recognise it later.
struct Fingerprint {
  static constexpr Index kMostContentBytes = 2'000'000;

  std::string sha256;
  /// The file's bytes, or null if there are over kMostContentBytes.
  std::shared_ptr<const std::string> content{};
};

/// A file, or bytes in memory such as a pasted table.
struct DataOrigin {
  std::string name;
  std::filesystem::path path{};
  std::shared_ptr<const std::string> bytes{};
  Fingerprint fingerprint{};
  InputClaim claim{};

  /// The whole content, if it is in memory or was small enough to keep with the fingerprint.
  const std::shared_ptr<const std::string>& content() const {
    return bytes ? bytes : fingerprint.content;
  }

  static DataOrigin file(const std::filesystem::path& path) {
    return {.name = platform::textOf(path.filename()), .path = path, .claim = InputClaim(path)};
  }

  static DataOrigin memory(std::string name, std::string content) {
    return {std::move(name), {}, std::make_shared<std::string>(std::move(content))};
  }
};

/// Reads the file to fill in `origin.fingerprint`. A file that cannot be read gets none, and the
/// error is left for its reader to report.
void takeFingerprint(DataOrigin& origin, const Execution& execution,
                     Index mostContentBytes = Fingerprint::kMostContentBytes);

/// Opens an origin that is a file. Throws DataError, with the system's reason.
std::unique_ptr<platform::InputFile> openFile(const DataOrigin& origin);

/// Throws the DataError "Cannot read PATH: REASON."
[[noreturn]] void refuseUnreadable(const DataOrigin& origin, const std::string& reason);

}  // namespace bochner
