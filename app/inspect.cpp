#include <QJsonDocument>
#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/analyses/data_doubts.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/flag_wording.h"
#include "core/io/reports/run_json.h"
#include "core/io/tables/bundled_data.h"

namespace bochner {
namespace {

struct Inspection {
  DataSource source;
  ImportReport report{};
  std::shared_ptr<const Dataset> data{};
  std::optional<Outcome> outcome{};
  Index inputs = 0;  ///< After encoding all the rows.
  std::vector<Message> notes{};

  std::string format() const {
    return std::string(source.generator() != nullptr
                           ? "generated"
                           : kFormatIds.at(static_cast<int>(report.format)));
  }
};

std::string roleOf(const ColumnReport& column) {
  return std::string(kRoleIds.at(static_cast<int>(column.role)));
}

Inspection inspect(const CommandLine& commandLine) {
  const Settings settings = commandLine.settings();
  const Execution execution = terminalExecution();
  Inspection found;
  found.source = commandLine.readData(found.report, execution);
  found.data = datasetOf(found.source, settings.generated, execution);
  found.notes = found.data->notes;
  if (found.data->hasTarget()) found.outcome = findOutcome(*found.data, settings.data);
  found.inputs = encodedWidth(*found.data);
  if (found.source.dataset()) {
    for (const Doubt& doubt :
         doubtsAboutColumns(*found.data, found.outcome.value_or(Outcome()), execution))
      found.notes.emplace_back(withFlags(doubt));
  }
  if (const auto& test = found.source.testDataset) {
    found.notes.insert(found.notes.end(), test->notes.begin(), test->notes.end());
    if (found.outcome) targetValues(*test, *found.outcome, found.notes);
  }
  return found;
}

QJsonObject toJson(const Inspection& found) {
  const QJsonValue null;
  const std::optional<Outcome>& outcome = found.outcome;
  const std::optional<char> separator = found.report.separator;
  QJsonArray columns;
  for (const ColumnReport& column : found.report.columns) {
    columns.append(QJsonObject{{"name", toQt(column.name)},
                               {"role", toQt(roleOf(column))},
                               {"remark", column.remark.empty() ? null : toQt(column.remark)}});
  }
  return {{"rows", qint64{found.data->rows()}},
          {"test_rows", found.source.testDataset ? qint64{found.source.testDataset->rows()} : null},
          {"inputs", qint64{found.inputs}},
          {"task", outcome ? toQt(idOf(outcome->task)) : null},
          {"target", outcome ? toQt(outcome->name) : null},
          {"classes",
           outcome && outcome->task == Task::Classification ? toArray(outcome->classes) : null},
          {"format", toQt(found.format())},
          {"separator", separator ? QString(*separator) : null},
          {"header", separator || found.report.sheet ? found.report.namedColumns : null},
          {"sheet", found.report.sheet ? toQt(*found.report.sheet) : null},
          {"sheets", found.report.sheet ? toArray(found.report.sheets) : null},
          {"columns", columns},
          {"notes", toArray(found.notes)}};
}

void print(const Inspection& found) {
  constexpr std::size_t kMostColumnsListed = 200;
  std::cout << found.data->name << ": " << found.format();
  if (const auto separator = found.report.separator) {
    std::cout << " by " << nameOfSeparator(*separator)
              << (found.report.namedColumns ? ", with" : ", without") << " a header";
  }
  if (const auto& sheet = found.report.sheet) std::cout << ", sheet " << inQuotes(*sheet);
  if (const BundledData* bundled =
          found.source.import() ? findBundled(*found.source.import()) : nullptr) {
    std::cout << '\n' << bundled->about();
  }
  std::cout << '\n'
            << counted(found.data->rows(), "row") << ", " << counted(found.inputs, "input")
            << " after encoding\n";
  if (const auto& test = found.source.testDataset)
    std::cout << counted(test->rows(), "test row") << '\n';
  if (const auto& outcome = found.outcome) {
    std::cout << "Target: " << outcome->name << " (" << idOf(outcome->task) << ")\n";
    if (outcome->task == Task::Classification) {
      std::cout << counted(outcome->classCount(), "class", "classes") << ": "
                << quotedList(outcome->classes) << '\n';
    }
  }
  for (std::size_t j = 0; const ColumnReport& column : found.report.columns) {
    if (++j > kMostColumnsListed && column.role == ColumnRole::Number) continue;
    std::cout << (j == 1 ? "\n  " : "  ") << column.name << ": " << roleOf(column)
              << (column.remark.empty() ? "" : " (" + column.remark + ")") << '\n';
  }
  if (found.report.columns.size() > kMostColumnsListed)
    std::cout << "  All other columns are numbers.\n";
}

}  // namespace

void runInspect(const QStringList& arguments) {
  CommandLine commandLine("inspect", "Says how a data file is read.");
  commandLine.addDataSettings();
  commandLine.addJson();
  commandLine.parse(arguments);
  const Inspection found = inspect(commandLine);
  for (const Message& note : found.notes) printWarning(note);
  if (commandLine.json()) {
    std::cout << QJsonDocument(toJson(found)).toJson().toStdString();
  } else {
    print(found);
  }
}

}  // namespace bochner
