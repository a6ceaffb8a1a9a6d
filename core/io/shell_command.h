#pragma once

#include <filesystem>
#include <optional>

#include "core/run/settings.h"

namespace bochner {

/// The `bochner train` command, for a POSIX shell, that repeats the document's run. Data that has
/// no file of its own is named by `workspace`; without that, there is no command.
std::optional<std::string> trainCommand(const Document& document,
                                        const std::filesystem::path& workspace = {});

}  // namespace bochner
