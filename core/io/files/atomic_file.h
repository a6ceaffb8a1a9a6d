#pragma once

#include <filesystem>
#include <string_view>

namespace bochner {

/// Saves `bytes` at `path`. A file is replaced whole or not at all; a pipe or a device is simply
/// written to. Throws Error, naming the file and the cause. A file that has an InputClaim is
/// refused, unless it is `earlierVersion`, the present file of the document that is being saved.
void saveAtomically(const std::filesystem::path& path, std::string_view bytes,
                    const std::filesystem::path& earlierVersion = {});

/// Throws Error now if it can be foreseen that saveAtomically() would fail, so that no long work is
/// done in vain.
void requireWritable(const std::filesystem::path& path);

}  // namespace bochner
