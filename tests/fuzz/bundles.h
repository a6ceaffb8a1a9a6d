#pragma once

#include <string_view>

#include "core/io/models/model_file.h"
#include "core/views/workspace_contents.h"

namespace bochner::test {

/// Reads `bytes` as a `zip`, `model` or `workspace`, and uses what was read. False for any other
/// format. A zip's checksums would stop nearly every mutation, so the last two are given unpacked:
/// each file is its name, a newline, its content and "\n--\n".
bool fuzzBundle(std::string_view format, std::string_view bytes);

/// Each does with what was read whatever the program might.
void use(const SavedModel& saved);
void use(const WorkspaceContents& contents);

}  // namespace bochner::test
