#include "core/io/models/model_export.h"

#include <cmath>

#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/settings/kernel_text.h"

namespace bochner {

namespace {

bool isOnnx(const std::filesystem::path& file) {
  return file.extension() == ".onnx";
}

}  // namespace

std::optional<std::string> float32Shortfall(const SavedModel& saved,
                                            const std::filesystem::path& file) {
  // A prediction moves by about its range over one length scale.
  constexpr double kMostShareOfLengthScale = 1e-4;
  constexpr double kRounding = 0x1p-24;
  if (!isOnnx(file)) return std::nullopt;
  const double length =
      parseKernel(saved.record.kernel).stretched(saved.record.lengthScale).finestLength();
  const Encoder& encoder = saved.model.schema->encoder;
  std::vector<std::string> names;
  for (const Encoder::Source& source : encoder.sources()) {
    const Transform& transform = encoder.inputs()[source.inputs.begin].transform;
    const bool flags = source.categorical || (transform.shift == 0 && transform.scale == 1);
    const double typical = transform.median;
    const auto movementOf = [&](double value) {
      return std::abs(transform.scaled(value * (1 + kRounding)) - transform.scaled(value));
    };
    double moved = movementOf(typical);
    for (const Point knot : transform.knots) moved = std::max(moved, movementOf(knot.x));
    const bool inRange =
        transform.scale > 1e-33 && std::max(transform.scale, std::abs(typical)) < 1e37;
    if (!source.calendar.empty() ||
        (!flags && (moved > kMostShareOfLengthScale * length || !inRange)))
      names.push_back(source.name);
  }
  if (names.empty()) return std::nullopt;
  return "ONNX's usual float32 input cannot carry " + quotedList(names) +
         " closely enough to give this model's predictions.";
}

void saveModel(const SavedModel& saved, const std::filesystem::path& file, OnnxInput input) {
  saveAtomically(file, isOnnx(file) ? exportOnnx(saved, input) : modelFormatOf(file).bytes(saved));
}

}  // namespace bochner
