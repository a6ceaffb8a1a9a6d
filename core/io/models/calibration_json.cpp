#include "core/io/models/calibration_json.h"

#include <QJsonArray>
#include <QJsonObject>

namespace bochner {

QJsonValue toJson(const std::optional<Calibration>& calibration) {
  if (!calibration) return {};
  QJsonArray biases;
  for (const double bias : calibration->biases) biases.append(bias);
  return QJsonObject{{"slope", calibration->slope},
                     {"biases", biases},
                     {"bend", calibration->bend},
                     {"knot", calibration->knot},
                     {"threshold", calibration->threshold}};
}

std::optional<Calibration> calibrationFromJson(const JsonField& json, const Outcome& outcome) {
  if (json.absent()) return std::nullopt;
  if (outcome.task != Task::Classification) json.refuse("needs classes");
  Calibration calibration{json["slope"].number(), RowVector(outcome.outputs())};
  calibration.bend = json["bend"].number();
  calibration.knot = json["knot"].number();
  calibration.threshold = json["threshold"].number();
  if (calibration.slope <= 0) json["slope"].refuse("should be positive");
  if (calibration.slope + calibration.bend <= 0)
    json["bend"].refuse("should leave the slope positive");
  if (!Interval{0, 1}.contains(calibration.threshold))
    json["threshold"].refuse("should be from 0 to 1");
  for (Index c = 0;
       const JsonField& bias : json["biases"].items(outcome.outputs(), outcome.outputs()))
    calibration.biases(c++) = bias.number();
  return calibration;
}

}  // namespace bochner
