#pragma once

#include <filesystem>
#include <string_view>

namespace bochner {

/// The file is replaced whole or not at all; a pipe or a device is written to. Throws Error, naming
/// the file and the cause.
void saveAtomically(const std::filesystem::path& path, std::string_view bytes);

/// Throws that Error now if it can be foreseen, so that no long work is done in vain.
void requireWritable(const std::filesystem::path& path);

}  // namespace bochner
