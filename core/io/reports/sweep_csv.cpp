#include "core/io/reports/sweep_csv.h"

#include <QJsonArray>

#include "core/base/text.h"
#include "core/io/files/csv_text.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"

namespace bochner {
namespace {

constexpr std::array kResults{"method",
                              "columns",
                              "train_rows",
                              "test_error",
                              "relative_error",
                              "validation_error",
                              "training_error",
                              "exact_agreement",
                              "exact_rms_difference",
                              "kernel_rmse",
                              "kernel_rmse_expected"};

/// The method has a column of its own.
std::vector<SweepAxis> settingColumns(const SweepRequest& request) {
  std::vector<SweepAxis> axes = request.axes;
  std::erase_if(axes, [](const SweepAxis& axis) { return axis.varies(fields::kMethods); });
  return axes;
}

/// These columns come last.
QStringList metricColumns() {
  QStringList keys;
  for (const char* prefix : {"", "validation_"}) {
    for (const Metric metric : std::span(kMetrics).subspan(1)) keys << prefix + jsonKeyOf(metric);
  }
  return keys << "log_evidence";
}

std::string fieldOf(const QJsonValue& value) {
  return value.isDouble() ? formatExact(value.toDouble())
                          : csvField(value.toString().toStdString());
}

}  // namespace

std::string sweepCsvHeader(const SweepRequest& request) {
  std::vector<std::string> names;
  for (const SweepAxis& axis : settingColumns(request)) names.emplace_back(axis.field().key);
  names.insert(names.end(), kResults.begin(), kResults.end());
  return join(names, ",") + ",train_seconds,predict_seconds,failure," +
         metricColumns().join(',').toStdString() + '\n';
}

std::string sweepCsvRows(const SweepRequest& request, const SweepRun& run) {
  const QJsonValue json = toJson(run);
  std::string rows;
  for (const QJsonValue result : json["results"].toArray()) {
    std::vector<std::string> row;
    for (const SweepAxis& axis : settingColumns(request)) {
      row.push_back(fieldOf(fields::isKernelParameter(axis.field())
                                ? orNull(axis.numberField()->get(run.fits.settings))
                                : json["settings"][toQt(axis.field().key)]));
    }
    for (const char* key : kResults) row.push_back(fieldOf(result[key]));
    for (const QJsonValue& value :
         {result["seconds"]["train"], result["seconds"]["predict"], result["failure"]})
      row.push_back(fieldOf(value));
    for (const QString& key : metricColumns()) row.push_back(fieldOf(result[key]));
    rows += join(row, ",") + '\n';
  }
  return rows;
}

}  // namespace bochner
