#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "core/base/execution.h"
#include "core/io/files/input_claim.h"
#include "core/platform/paths.h"

namespace bochner {

/// What a file held when it was read, for a workspace to embed it or to know it again.
struct Fingerprint {
  static constexpr Index kMostContentBytes = 2'000'000;

  std::string sha256;
  std::shared_ptr<const std::string> content{};  ///< Null for a larger file.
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

/// Gives a file its fingerprint. One that cannot be read is left for its reader to refuse.
void takeFingerprint(DataOrigin& origin, const Execution& execution,
                     Index mostContentBytes = Fingerprint::kMostContentBytes);

/// Opens an origin that is a file. Throws DataError, with the system's reason.
std::unique_ptr<platform::InputFile> openFile(const DataOrigin& origin);

/// Throws the DataError "Cannot read PATH: REASON."
[[noreturn]] void refuseUnreadable(const DataOrigin& origin, const std::string& reason);

}  // namespace bochner
