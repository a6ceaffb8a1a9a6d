#pragma once

#include <QJsonObject>

#include "core/io/cells/import_report.h"
#include "core/io/files/json_field.h"

/// The outcome of reading a file, as saved files hold it. docs/formats.md describes the keys.
namespace bochner {

/// A column's role and meaning as JSON. Keys are left out where they have the value that a plain
/// input of numbers has.
QJsonObject toJson(ColumnRole role, const ColumnMeaning& meaning);
ColumnMeaning meaningFromJson(const JsonField& json);

QJsonObject toJson(const ImportReport& report);
ImportReport reportFromJson(const JsonField& json);

/// Reads only the format, the separator, the header and the decimal marks, which a model holds too.
ImportReport dialectFromJson(const JsonField& json);

}  // namespace bochner
