#pragma once

#include "core/io/models/model_file.h"

namespace bochner {

enum class OnnxInput { Float32, Float64 };

/// The model as an ONNX file, and as a Python module. Both include the encoding and scaling, so
/// they take a data file's own columns.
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

/// The format that the file's ending names, or Bochner's own for any other ending.
inline const ModelFormat& modelFormatOf(const std::filesystem::path& file) {
  for (const ModelFormat& format : kModelFormats) {
    if (file.extension() == format.ending) return format;
  }
  return kModelFormats[0];
}

/// A warning, if `file` is an ONNX file and rounding some input to float32 would change the model's
/// predictions.
std::optional<std::string> float32Shortfall(const SavedModel& saved,
                                            const std::filesystem::path& file);

/// Saves the model in the format that the file's ending names. `input` matters only to ONNX.
void saveModel(const SavedModel& saved, const std::filesystem::path& file, OnnxInput input);

}  // namespace bochner
