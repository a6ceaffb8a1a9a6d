#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include "core/io/files/json_field.h"
#include "core/training/result.h"

namespace bochner {

QJsonValue orNull(std::optional<double> value);
QJsonObject toJson(const PreparedData& data);
QJsonObject toJson(const Cost& cost);
QJsonArray toArray(const std::vector<std::string>& texts);

/// Keyed by flag name; null where a setting is left open.
QJsonObject toJson(const Settings& settings);

/// The reverse. A setting that is not there keeps its value in `settings`.
Settings settingsFromJson(const JsonField& object, Settings settings = {});

/// What `bochner train --json` prints. Scripts rely on every field, so only add to them.
QJsonObject toJson(const RunResult& run);

}  // namespace bochner
