#include <QJsonArray>
#include <QJsonObject>

#include "core/base/parse_number.h"
#include "core/io/migration/earlier_files.h"
#include "core/io/migration/first_edition.h"
#include "core/model/model.h"
#include "core/model/pairwise.h"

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

// A support vector's class is the one that is in all the pairs where it has a weight. If it has
// only one weight, either class of that pair will do.
void takeWeightsByPair(const Matrix& byPair, Model& model) {
  const Index classes = model.schema->outcome.classCount();
  model.weights.resize(byPair.rows(), classes);
  for (Index s = 0; s < byPair.rows(); ++s) {
    const auto weightsIfOf = [&](Index own) -> RowVector {
      return RowVector::NullaryExpr(classes, [&](Index other) {
        return other == own ? 0 : byPair(s, pairwise::columnBetween(own, other, classes));
      });
    };
    Index own = 0;
    const Index weights = (byPair.row(s).array() != 0).count();
    while (own + 1 < classes && (weightsIfOf(own).array() != 0).count() < weights) ++own;
    model.weights.row(s) = weightsIfOf(own);
    model.supportClasses.push_back(own);
  }
}

}  // namespace bochner
