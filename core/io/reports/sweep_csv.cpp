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

std::vector<std::string> settingKeys(const SweepRequest& request) {
  std::vector<std::string> keys;
  for (const SweepAxis& axis : request.axes) {
    if (axis.choiceField != &fields::kMethods) keys.emplace_back(axis.field().key);
  }
  return keys;
}

std::string fieldOf(const QJsonValue& value) {
  return value.isDouble() ? formatExact(value.toDouble())
                          : csvField(value.toString().toStdString());
}

}  // namespace

std::string sweepCsvHeader(const SweepRequest& request) {
  std::vector<std::string> names = settingKeys(request);
  names.insert(names.end(), kResults.begin(), kResults.end());
  return join(names, ",") + ",train_seconds,predict_seconds,failure\n";
}

std::string sweepCsvRows(const SweepRequest& request, const SweepRun& run) {
  const QJsonValue json = toJson(run.run);
  std::string rows;
  for (const QJsonValue result : json["results"].toArray()) {
    std::vector<std::string> row;
    for (const std::string& key : settingKeys(request))
      row.push_back(fieldOf(json["settings"][toQt(key)]));
    for (const char* key : kResults) row.push_back(fieldOf(result[key]));
    for (const QJsonValue& value :
         {result["seconds"]["train"], result["seconds"]["predict"], result["failure"]})
      row.push_back(fieldOf(value));
    rows += join(row, ",") + '\n';
  }
  return rows;
}

}  // namespace bochner
