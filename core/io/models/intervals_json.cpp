#include "core/io/models/intervals_json.h"

#include <QJsonObject>

namespace bochner {
namespace {

/// An array that has some rows, and whose first column rises.
Matrix risingTable(const Bundle& bundle, const std::string& array, Index columns) {
  Matrix table = bundle.matrix(array, {std::nullopt, columns});
  const Index steps = table.rows() - 1;
  if (steps < 0 || !(table.col(0).tail(steps).array() > table.col(0).head(steps).array()).all())
    bundle.refuse("the first column of " + array + " should rise");
  return table;
}

}  // namespace

QJsonValue writeIntervals(const std::optional<PredictionIntervals>& intervals,
                          BundleWriter& writer) {
  if (!intervals) return {};
  writer.add("interval_spread", intervals->spread.knots);
  writer.add("interval_quantiles", intervals->quantiles);
  return QJsonObject{{"growth", intervals->growth}, {"never_negative", intervals->neverNegative}};
}

std::optional<PredictionIntervals> readIntervals(const Bundle& bundle) {
  const JsonField json = bundle.manifest()["intervals"];
  if (json.absent()) return std::nullopt;
  PredictionIntervals intervals;
  intervals.spread = readSpreadCurve(bundle, "interval_spread");
  intervals.quantiles = risingTable(bundle, "interval_quantiles", 3);
  intervals.growth = json["growth"].number();
  intervals.neverNegative = json["never_negative"].flag();
  return intervals;
}

SpreadCurve readSpreadCurve(const Bundle& bundle, const std::string& array) {
  return {risingTable(bundle, array, 2)};
}

}  // namespace bochner
