#include <QJsonArray>
#include <QJsonDocument>
#include <iostream>
#include <map>
#include <set>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/errors.h"
#include "core/io/reports/run_json.h"
#include "core/io/reports/sweep_csv.h"

namespace bochner {

void runSweep(const QStringList& arguments) {
  CommandLine commandLine(
      "sweep", "Trains over a grid of settings, and prints CSV: a row per run and method.");
  commandLine.addSettings();
  commandLine.addVary();
  commandLine.add({"validate", "Also measure validation and training errors."});
  commandLine.addJson();
  commandLine.parse(arguments);

  SweepRequest request;
  request.settings = commandLine.settings();
  request.axes = commandLine.axes();
  request.validates = commandLine.has("validate");
  if (request.axes.empty()) throw SettingsError("A sweep needs --vary. See bochner sweep --help.");
  const Execution execution = terminalExecution().withThreads(request.settings.threadCount());
  request.source = commandLine.readData(execution);
  Stages stages;
  requireFeasible(request, stages, execution);

  std::map<Index, QJsonObject> runs;
  std::map<Index, std::string> rows;
  std::set<std::string> said;
  const auto sayOnce = [&](const Message& warning) {
    if (said.insert(warning.text()).second) printWarning(warning);
  };
  bool anyTrained = false;
  sweep(request, stages, execution, [&](const SweepRun& result) {
    if (!result.complete) return;
    if (commandLine.json()) {
      runs[result.cell] = toJson(result);
    } else {
      rows[result.cell] = sweepCsvRows(request, result);
    }
    const Fits& fits = result.fits;
    if (fits.data) std::for_each(fits.data->notes.begin(), fits.data->notes.end(), sayOnce);
    anyTrained |= !fits.trained.empty();
    for (const Method* method : fits.settings.methods) {
      const Refusal* refusal = fits.refusalOf(*method);
      for (const std::string& warning :
           refusal != nullptr ? std::vector{refusal->message} : fits.find(*method)->fit->warnings)
        sayOnce(std::string(method->id) + ": " + warning);
    }
  });
  // This throws, so that the exit status is that of `train`.
  if (!anyTrained) train({request.source, request.settingsOf(0)}, execution);

  QJsonArray array;
  for (const auto& [cell, run] : runs) array.append(run);
  std::cout << (commandLine.json()
                    ? QJsonDocument(QJsonObject{{"runs", array}}).toJson().toStdString()
                    : sweepCsvHeader(request));
  for (const auto& [cell, text] : rows) std::cout << text;
}

}  // namespace bochner
