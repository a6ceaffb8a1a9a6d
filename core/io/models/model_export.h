#pragma once

#include "core/io/models/model_file.h"

namespace bochner {

/// Both hold the encoding and scaling, so they take a file's own columns.
std::string exportOnnx(const SavedModel& saved);
std::string exportPython(const SavedModel& saved);

struct ModelFormat {
  std::string_view name;
  std::string_view ending;
  std::string (*bytes)(const SavedModel& saved);
};

inline constexpr std::array kModelFormats{
    ModelFormat{"Bochner model", kModelBundle.ending, packModel},
    ModelFormat{"ONNX", ".onnx", exportOnnx},
    ModelFormat{"Python with NumPy", ".py", exportPython}};

/// By the file's ending; Bochner's own, unless it is one of the others.
inline const ModelFormat& modelFormatOf(const std::filesystem::path& file) {
  for (const ModelFormat& format : kModelFormats) {
    if (file.extension() == format.ending) return format;
  }
  return kModelFormats[0];
}

}  // namespace bochner
