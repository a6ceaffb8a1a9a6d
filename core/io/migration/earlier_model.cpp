#include <QJsonArray>
#include <QJsonObject>

#include "core/base/parse_number.h"
#include "core/io/migration/earlier_files.h"
#include "core/io/migration/first_edition.h"

namespace bochner {

JsonField withColumnMeanings(const JsonField& manifest) {
  QJsonObject whole = manifest.value().toObject();
  const JsonField reading = manifest["reading"];
  const bool first = reading.absent() || reading["rules"].whole(1, 2) == 1;
  if (reading.absent())
    whole["reading"] = QJsonObject{{"marks", toArray(first_edition::missingMarks())}};

  const JsonField labels = manifest["target"]["labels"];
  const bool hasWordsForLabels = !std::ranges::all_of(
      labels.texts(), [](const std::string& label) { return parseNumber(label).has_value(); });
  QJsonArray columns;
  for (const JsonField& earlier : manifest["columns"].items()) {
    const std::string role = earlier["role"].text();
    QJsonObject column = earlier.value().toObject();
    if (column.take("dates").toBool()) column["type"] = "dates";
    if (role == "target" && hasWordsForLabels) column["categories"] = labels.value();
    if (column.contains("categories")) {
      column["type"] = "categories";
      column["any_case"] = !first;
      column["by_value"] = true;
    }
    columns.append(column);
  }
  whole["columns"] = columns;
  return manifest.withValue(whole);
}

}  // namespace bochner
