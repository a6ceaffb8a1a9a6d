#pragma once

#include "core/io/models/model_file.h"

namespace bochner {

enum class OnnxInput { Float32, Float64 };

/// Both hold the encoding and scaling, so they take a file's own columns.
std::string exportOnnx(const SavedModel& saved, OnnxInput input);
std::string exportPython(const SavedModel& saved);

struct ModelFormat {
  std::string_view name;
  std::string_view ending;
  std::string (*bytes)(const SavedModel& saved);
};

inline constexpr std::array kModelFormats{
    ModelFormat{"Bochner model", kModelBundle.ending, packModel},
    ModelFormat{"ONNX", ".onnx",
                [](const SavedModel& saved) { return exportOnnx(saved, OnnxInput::Float32); }},
    ModelFormat{"Python with NumPy", ".py", exportPython}};

/// By the file's ending; Bochner's own, unless it is one of the others.
inline const ModelFormat& modelFormatOf(const std::filesystem::path& file) {
  for (const ModelFormat& format : kModelFormats) {
    if (file.extension() == format.ending) return format;
  }
  return kModelFormats[0];
}

/// If `file` is for ONNX, and rounding an input to float32 would change the predictions: a sentence
/// that says so.
std::optional<std::string> float32Shortfall(const SavedModel& saved,
                                            const std::filesystem::path& file);

/// In the format of the file's ending. `input` matters only to ONNX.
void saveModel(const SavedModel& saved, const std::filesystem::path& file, OnnxInput input);

}  // namespace bochner
