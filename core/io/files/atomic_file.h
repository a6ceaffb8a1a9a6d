#pragma once

#include <filesystem>
#include <string_view>

namespace bochner {

/// The file is replaced whole or not at all. Throws Error, naming the file and the cause.
void saveAtomically(const std::filesystem::path& path, std::string_view bytes);

/// Throws that Error now if the file's folder is missing, so that no long work is done in vain.
void requireFolderOf(const std::filesystem::path& path);

}  // namespace bochner
