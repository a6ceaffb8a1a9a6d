#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/io/models/prediction.h"
#include "core/io/models/prediction_table.h"
#include "core/io/reports/flag_wording.h"
#include "core/platform/memory.h"

namespace bochner {
namespace {

constexpr NumberField kIntervalLevel{
    {"interval", {}, {}}, NumberField::Kind::Real, {0.01, 0.9999}, {}};

/// A generated set's inputs, as the table that a file of them would be.
DataOrigin tableOf(const Generator& generator, const Flags& flags, const Execution& execution) {
  GeneratorSettings generated{.noise = flags.number(fields::kNoise)};
  if (const std::optional<double> points = flags.number(fields::kPoints))
    generated.points = nearestWhole(*points);
  const std::shared_ptr<const Dataset> data = datasetOf({&generator}, generated, execution);
  std::string text;
  for (Index row = -1; row < data->rows(); ++row) {
    for (const Column& column : data->inputs)
      text += (row < 0 ? column.name : formatExact(column.values[row])) + ',';
    text.back() = '\n';
  }
  return DataOrigin::memory(data->name, std::move(text));
}

}  // namespace

void runPredict(const QStringList& arguments) {
  Flags flags("predict",
              "Prints CSV: a saved model's prediction for each row, and for classes its scores. If "
              "DATA has the target, the error is printed on standard error.");
  flags.addArgument("MODEL", "A file from train --save-model, or from the window.");
  flags.addArgument("DATA", "Its columns are matched by name; without a header, by position.");
  flags.addImportFlags(ImportField::Part::Layout);
  flags.add({"ignore", "Take every cell of these columns as missing.", "A,B"});
  flags.add({"probabilities",
             "Add each class's probability, for a model that was trained with --probabilities."});
  flags.add(
      {"sd", "Add the standard deviation, for a regression that was saved with --uncertainty."});
  flags.add({"interval",
             "Add lower and upper, the ends of a regression's prediction interval at a level such "
             "as 0.9.",
             "LEVEL"});
  flags.add({"cautions",
             "Add a column that flags rows that are far from all training rows, or have an unseen "
             "category."});
  flags.add({"keep", "Add these columns of DATA, or all of them, after the others.", "A,B|all"});
  flags.add({"points", "For generated data.", "N"});
  flags.add({"noise", "For generated data.", "X"});
  flags.add({"threads", "Default: all cores.", "N"});
  flags.parse(arguments);

  const ImportOptions options = flags.importOptions();
  Settings settings;
  fields::kThreads.set(settings, flags.number(fields::kThreads));
  platform::expectThreads(settings.threadCount());
  const Execution execution = terminalExecution().withThreads(settings.threadCount());
  const SavedModel saved = readModel(DataOrigin::file(flags.pathArgument(0)), execution);
  PredictionColumns columns{flags.has("probabilities"), flags.has("sd"), flags.has("cautions")};
  columns.interval = flags.number(kIntervalLevel);
  columns.requireFrom(saved);
  const Generator* generator = generatorNamed(flags.argument(1));
  const Dataset data = readForModel(
      saved,
      generator != nullptr ? tableOf(*generator, flags, execution) : originNamed(flags.argument(1)),
      options, execution);
  for (const Message& note : data.notes) printWarning(note);
  for (const std::string& list : flags.values("keep")) {
    for (const Column* column : columnsNamed(list, data)) columns.kept.push_back(column);
  }
  for (const Message& finding : writePredictions(
           saved, data, columns, execution, [](const std::string& text) { std::cout << text; }))
    std::cerr << "bochner: " << withFlags(finding) << '\n';
}

}  // namespace bochner
