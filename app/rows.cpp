#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/run_summary.h"
#include "app/terminal.h"
#include "core/analyses/row_table.h"
#include "core/io/files/csv_text.h"
#include "core/settings/validation.h"

namespace bochner {

void runRows(const QStringList& arguments) {
  CommandLine commandLine("rows",
                          "Trains as train does, and prints CSV: each row's line, split, actual "
                          "value and the first method's "
                          "prediction, and then the file's columns.");
  commandLine.addSettings();
  commandLine.parse(arguments);
  Settings settings = commandLine.settings();
  throwIfAny(validate(settings));
  settings.methods.resize(1);
  const Execution execution = terminalExecution().withThreads(settings.threadCount());
  const Fits fits = train({commandLine.readData(execution), settings}, execution);
  printWarnings(fits);

  const RowTable table(fits, datasetOf(fits.source, fits.settings.generated, execution),
                       fits.trained[0].fit.get(), execution);
  const auto printLine = [&](const std::function<std::string(Index column)>& fieldAt) {
    std::string line;
    for (Index column = 0; column < table.width(); ++column) {
      if (column != RowTable::kError) line += fieldAt(column) + ',';
    }
    line.back() = '\n';
    std::cout << line;
  };
  printLine([&](Index column) { return csvField(table.heading(column)); });
  for (Index row = 0; row < table.rows() && std::cout; ++row) {
    printLine([&](Index column) { return csvField(table.text(row, column)); });
  }
}

}  // namespace bochner
