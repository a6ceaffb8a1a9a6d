#pragma once

#include <filesystem>

#include "app/flags.h"
#include "core/io/models/model_file.h"

namespace bochner {

void addDoubleFlag(Flags& flags);

/// Saves in the format of the file's ending, and warns if that is ONNX and float32 will not do.
void saveModel(const SavedModel& saved, const std::filesystem::path& file, const Flags& flags);

}  // namespace bochner
