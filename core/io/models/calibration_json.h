#pragma once

#include "core/data/outcome.h"
#include "core/io/files/json_field.h"
#include "core/model/calibration.h"

namespace bochner {

/// The calibration as JSON, or JSON's null if there is none.
QJsonValue toJson(const std::optional<Calibration>& calibration);
std::optional<Calibration> calibrationFromJson(const JsonField& json, const Outcome& outcome);

}  // namespace bochner
