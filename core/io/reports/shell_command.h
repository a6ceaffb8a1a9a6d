#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/settings/learning_mode.h"
#include "core/settings/settings.h"

namespace bochner {

/// The words, not yet quoted, of the command that repeats the document's run. If the data has no
/// file of its own, the command reads `workspace`; if that is empty too, the result is absent.
std::optional<std::vector<std::string>> commandFor(const Document& document, LearningMode mode,
                                                   const std::filesystem::path& workspace = {});

}  // namespace bochner
