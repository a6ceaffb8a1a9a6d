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

  SweepRequest request{.source = {},
                       .settings = commandLine.settings(),
                       .axes = commandLine.axes(),
                       .validates = commandLine.has("validate")};
  if (request.axes.empty()) throw SettingsError("A sweep needs --vary. See bochner sweep --help.");
  const Execution execution = terminalExecution().withThreads(request.settings.threadCount());
  request.source = commandLine.readData(execution);
  Engine engine;
  requireFeasible(request, engine, execution);

  std::map<Index, QJsonObject> runs;
  std::map<Index, std::string> rows;
  std::set<std::string> said;
  const auto sayOnce = [&](const std::string& warning) {
    if (said.insert(warning).second) printWarning(warning);
  };
  bool anyTrained = false;
  sweep(request, engine, execution, [&](const SweepRun& result) {
    if (!result.complete) return;
    runs[result.cell] = toJson(result.run);
    rows[result.cell] = sweepCsvRows(request, result);
    if (result.run.data)
      std::for_each(result.run.data->notes.begin(), result.run.data->notes.end(), sayOnce);
    for (const MethodResult& method : result.run.methods) {
      anyTrained |= method.fit != nullptr;
      for (const std::string& warning :
           method.fit ? method.fit->warnings : std::vector{method.refusal->message})
        sayOnce(std::string(method.method->id) + ": " + warning);
    }
  });
  if (!anyTrained)
    Engine().run({request.source, request.settingsOf(0)},
                 execution);  // Throws, with the status of `train`.

  QJsonArray array;
  for (const auto& [cell, run] : runs) array.append(run);
  std::cout << (commandLine.json()
                    ? QJsonDocument(QJsonObject{{"runs", array}}).toJson().toStdString()
                    : sweepCsvHeader(request));
  for (const auto& [cell, text] : rows) std::cout << (commandLine.json() ? "" : text);
}

}  // namespace bochner
