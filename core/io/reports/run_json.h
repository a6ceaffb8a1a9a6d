#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <optional>
#include <string>
#include <vector>

#include "core/analyses/fits.h"
#include "core/experiments/sweep.h"
#include "core/io/files/json_field.h"
#include "core/search/candidate.h"
#include "core/training/cost.h"

namespace bochner {

QJsonValue orNull(std::optional<double> value);
/// The metric's key in JSON, such as "log_loss".
QString jsonKeyOf(Metric metric);
QJsonObject toJson(const PreparedData& data);
QJsonObject toJson(const Cost& cost);
QJsonArray toJson(const std::vector<Candidate>& candidates);
QJsonArray toArray(const std::vector<Message>& messages);

/// The settings, keyed by the names of their flags. A setting that is left automatic is null.
QJsonObject toJson(const Settings& settings);

/// Reads settings that toJson() wrote. A setting that is not there keeps its value in `settings`.
Settings settingsFromJson(const JsonField& object, Settings settings = {});

/// What `bochner train --json` prints. Scripts rely on every field, so only add to them.
QJsonObject toJson(const Fits& fits);
/// One run of a sweep, as toJson(Fits) gives it, with validation errors added.
QJsonObject toJson(const SweepRun& run);

}  // namespace bochner
