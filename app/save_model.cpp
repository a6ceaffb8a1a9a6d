#include "app/save_model.h"

#include "app/terminal.h"
#include "core/io/models/model_export.h"

namespace bochner {

void addDoubleFlag(Flags& flags) {
  flags.add({"double", "An ONNX model takes float64, in place of float32."});
}

void saveModel(const SavedModel& saved, const std::filesystem::path& file, const Flags& flags) {
  const bool wide = flags.has("double");
  saveModel(saved, file, wide ? OnnxInput::Float64 : OnnxInput::Float32);
  if (const auto shortfall = float32Shortfall(saved, file); shortfall && !wide)
    printWarning(*shortfall + " Give --double, for a float64 input.");
}

}  // namespace bochner
