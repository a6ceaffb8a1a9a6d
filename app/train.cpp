#include <QJsonArray>
#include <QJsonDocument>
#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/run_summary.h"
#include "app/terminal.h"
#include "core/analyses/coverage.h"
#include "core/analyses/new_places.h"
#include "core/analyses/semi_supervised.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/io/tables/data_file.h"
#include "core/settings/validation.h"
#include "core/validation/probabilities.h"

namespace bochner {
namespace {

void estimate(const Document& document, bool semiSupervised, bool json,
              const Execution& execution) {
  const Setup setup = Stages().prepare(document, execution,
                                       semiSupervised ? RowUse::PartlyLabelled : RowUse::Labelled);
  if (!semiSupervised) requireMemory(setup);
  std::vector<std::vector<std::string>> rows{{"predicted for", "train", "predict", "memory"}};
  QJsonArray estimates;
  for (const Method* method : setup.settings.methods) {
    Cost cost = semiSupervised ? predictSemiSupervisedCost(setup, *method)
                               : predictCost(setup.keyOf(*method), execution);
    if (setup.calibrates()) cost.trainSeconds *= 1 + fitsToCalibrate(setup.keyOf(*method));
    rows.push_back({std::string(method->id), formatSeconds(cost.trainSeconds, 2),
                    formatSeconds(cost.predictSeconds, 2), formatBytes(cost.bytes)});
    estimates.append(QJsonObject{{"method", toQt(method->id)}, {"cost", toJson(cost)}});
  }
  if (!json) return printTable(rows);
  std::cout << QJsonDocument({{"data", toJson(*setup.data)},
                              {"settings", toJson(setup.settings)},
                              {"estimates", estimates}})
                   .toJson()
                   .toStdString();
}

}  // namespace

void runTrain(const QStringList& arguments) {
  CommandLine commandLine("train",
                          "Trains each method and prints its errors and times. With binning, the "
                          "default kernel is the Laplacian.");
  commandLine.addSettings();
  commandLine.addSaveModel();
  commandLine.add({"estimate", "Print each method's predicted time and memory, and do not train."});
  commandLine.add({"semi-supervised",
                   "Also learn from training rows with no label. The next two flags imply it."});
  commandLine.addOption(fields::kLabelledFraction);
  commandLine.addOption(fields::kSmoothness);
  commandLine.addJson();
  commandLine.parse(arguments);

  const Settings settings = commandLine.settings();
  throwIfAny(validate(settings));
  const Execution execution = terminalExecution().withThreads(settings.threadCount());
  Document document{commandLine.readData(execution), settings};
  const bool semiSupervised = commandLine.has("semi-supervised") ||
                              commandLine.value(fields::kLabelledFraction.key) ||
                              commandLine.value(fields::kSmoothness.key);
  if (semiSupervised && (settings.judging.calibrates() || commandLine.has("uncertainty")))
    throw SettingsError("A semi-supervised fit has no probabilities, threshold or uncertainty.");
  if (semiSupervised) addUnlabelledRows(document.source, execution);
  if (commandLine.has("estimate"))
    return estimate(document, semiSupervised, commandLine.json(), execution);

  Stages stages;
  Fits fits = semiSupervised ? trainSemiSupervised(document, stages, execution)
                             : train(document, stages, execution);
  measureCoverage(fits, {}, stages, execution);
  measureAtNewPlaces(fits, {}, stages, execution);
  printWarnings(fits);
  if (commandLine.json()) {
    std::cout << QJsonDocument(toJson(fits)).toJson().toStdString();
  } else {
    printSummary(fits);
  }
  commandLine.saveFirstModel(fits, execution);
}

}  // namespace bochner
