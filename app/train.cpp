#include <QJsonArray>
#include <QJsonDocument>
#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/run_summary.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/io/tables/data_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/training/engine.h"

namespace bochner {
namespace {

void estimate(const Request& request, bool json, const Execution& execution) {
  const RunResult run = Engine().prepare(request, execution);
  throwIfAny(validate(run.settings, run.data, request.aim));
  std::vector<std::vector<std::string>> rows{{"predicted for", "train", "predict", "memory"}};
  QJsonArray estimates;
  for (const Method* method : run.settings.methods) {
    const Cost cost = predictCost(fitKey(run.data, *method, run.settings, request.aim), execution);
    rows.push_back({std::string(method->id), formatSeconds(cost.trainSeconds, 2),
                    formatSeconds(cost.predictSeconds, 2), formatBytes(cost.bytes)});
    estimates.append(QJsonObject{{"method", toQt(method->id)}, {"cost", toJson(cost)}});
  }
  if (!json) return printTable(rows);
  std::cout << QJsonDocument({{"data", toJson(*run.data)},
                              {"settings", toJson(run.settings)},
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
  Request request{commandLine.readData(execution), settings};
  if (commandLine.has("semi-supervised") || commandLine.value(fields::kLabelledFraction.key) ||
      commandLine.value(fields::kSmoothness.key)) {
    request.aim = Aim::Kind::SemiSupervised;
    addUnlabelledRows(request.source, execution);
  }
  if (commandLine.has("estimate")) return estimate(request, commandLine.json(), execution);
  const RunResult run = Engine().run(request, execution);
  printWarnings(run);
  if (commandLine.json()) {
    std::cout << QJsonDocument(toJson(run)).toJson().toStdString();
  } else {
    printSummary(run);
  }
  commandLine.saveModel(run);
}

}  // namespace bochner
