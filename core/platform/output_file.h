#pragma once

#include <filesystem>
#include <string_view>

namespace bochner::platform {

/// Both functions here throw std::system_error, with the system's reason for the failure.

/// Makes `bytes` the contents of the file at `path`. An ordinary file is replaced whole or not at
/// all, through any symbolic link, and keeps its permissions. A pipe or a device is simply written
/// to.
void writeWhole(const std::filesystem::path& path, std::string_view bytes);

/// Throws if it can already be known that writeWhole would fail.
void checkWritable(const std::filesystem::path& path);

}  // namespace bochner::platform
