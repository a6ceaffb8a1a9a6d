#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <optional>
#include <vector>

#include "core/io/files/json_field.h"
#include "core/io/migration/earlier_view.h"
#include "core/views/view.h"

namespace bochner {

/// The small parts of a workspace, to JSON and back. Readers throw DataError with the place of a
/// fault.

QJsonArray toJson(Interval interval);
QJsonObject toJson(const Box& box);
Box boxFromJson(const JsonField& json);

QJsonValue toJson(const Slice& slice);
Slice sliceFromJson(const JsonField& json);

QJsonArray toJson(const std::vector<AxisChoice>& plan);
std::vector<AxisChoice> planFromJson(const JsonField& json);

/// A list of the names of plots or pages.
PlotList plotsFromJson(const JsonField& json);

/// The view, to JSON and back. In reading, whatever the JSON leaves out keeps its value in `view`,
/// or in `place`.
QJsonObject toJson(const View& view);
View viewFromJson(const JsonField& json, View view, EarlierPlace& place);

}  // namespace bochner
