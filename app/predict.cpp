#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/data/generators.h"
#include "core/io/files/csv_text.h"
#include "core/io/models/prediction.h"
#include "core/platform/memory.h"

namespace bochner {
namespace {

/// A generated set's inputs, as the table that a file of them would be.
DataOrigin tableOf(const Generator& generator, const Flags& flags, const Execution& execution) {
  GeneratorSettings generated{.noise = flags.number(fields::kNoise)};
  if (const std::optional<double> points = flags.number(fields::kPoints))
    generated.points = std::lround(*points);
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
              "Prints CSV: a saved model's prediction for each row, and for classes its scores.");
  flags.addArgument("MODEL", "A file from train --save-model, or from the window.");
  flags.addArgument("DATA", "Its columns are matched by name; without a header, by position.");
  flags.addImportFlags(ImportField::Part::Layout);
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
  const Generator* generator = generatorNamed(flags.argument(1));
  const Dataset data = readForModel(
      saved,
      generator != nullptr ? tableOf(*generator, flags, execution) : originNamed(flags.argument(1)),
      options, execution);
  for (const Message& note : data.notes) printWarning(note);
  writePredictions(saved.model, data, csvField, execution,
                   [](const std::string& text) { std::cout << text; });
}

}  // namespace bochner
