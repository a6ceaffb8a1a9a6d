#include <QJsonArray>
#include <QJsonDocument>
#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/run_summary.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/explain/input_explanation.h"
#include "core/figures/captions.h"
#include "core/io/reports/run_json.h"
#include "core/settings/validation.h"

namespace bochner {
namespace {

void printImportances(const InputExplanation& found, const Importances& importances) {
  const Task task = found.data->outcome().task;
  const double factor = isShare(found.metric, task) ? 100 : 1;
  std::cout << titleOf(*found.inspected().method, found.settings) << " on " << found.data->name
            << ": " << describeAccuracy(found.inspected(), found) << "; "
            << describeBaselines(found.baselines, found) << ".\nImportance is the "
            << (higherIsBetter(found.metric) ? "fall" : "rise") << " in "
            << nameOf(found.metric, task) << (factor > 1 ? ", in points," : "")
            << " when a column is shuffled among " << counted(importances.rows, "test row")
            << ".\nIts spread is the standard deviation over " << counted(kShuffles, "shuffle")
            << ". Columns that go closely together are shuffled together.\n\n";
  std::vector<std::vector<std::string>> rows{{"column", "importance", "spread"}};
  for (const Index column : importances.ranking())
    rows.push_back({nameOfGroup(importances.groupOf(column), found.data->schema->encoder),
                    formatNumber(factor * importances.mean(column)),
                    formatNumber(factor * importances.spread(column), 2)});
  printTable(rows);
}

}  // namespace

void runExplain(const QStringList& arguments) {
  CommandLine commandLine("explain",
                          "Trains as train does, and prints how much worse the first method does "
                          "when each column is shuffled among the test rows.");
  commandLine.addSettings();
  commandLine.addJson();
  commandLine.parse(arguments);
  Settings settings = commandLine.settings();
  throwIfAny(validate(settings));
  settings.methods.resize(1);

  const Execution execution = terminalExecution().withThreads(settings.threadCount());
  const Document document{commandLine.readData(execution), settings};
  Stages stages;
  if (stages.prepare(document, execution).data->test.rows() == 0)
    throw SettingsError(
        "Importance is measured on held-out rows, but there are none. Hold some out" +
        pointingAt(fields::kTestFraction.key) + ".");
  InputExplanation found = rankInputs({{document}}, stages, execution);
  found.throwIfRefused();
  printWarnings(found);
  if (found.metric != settings.judging.metric)
    printWarning(std::string(idOf(settings.judging.metric)) +
                 " is undefined on the test rows, so importance goes by the error.");
  if (found.leadingImportances() == nullptr)
    throw DataError("Importance is undefined, as one test row cannot be shuffled.");
  const Importances& importances = *found.leadingImportances();
  if (!commandLine.json()) return printImportances(found, importances);

  measureKernelErrors(found, stages, execution);
  QJsonArray columns;
  const std::vector<Encoder::Source>& sources = found.data->schema->encoder.sources();
  for (const Index first : importances.ranking()) {
    const std::vector<Index> group = importances.groupOf(first);
    for (const Index column : group) {
      QJsonArray others;
      for (const Index other : group) {
        if (other != column) others.append(toQt(sources[other].name));
      }
      columns.append(QJsonObject{{"column", toQt(sources[column].name)},
                                 {"importance", importances.mean(column)},
                                 {"spread", importances.spread(column)},
                                 {"shuffled_with", others}});
    }
  }
  QJsonObject json = toJson(found);
  json["importances"] = columns;
  json["shuffling"] = QJsonObject{
      {"by", toQt(idOf(found.metric))}, {"rows", qint64{importances.rows}}, {"repeats", kShuffles}};
  std::cout << QJsonDocument(json).toJson().toStdString();
}

}  // namespace bochner
