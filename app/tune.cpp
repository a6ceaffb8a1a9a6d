#include <QJsonDocument>
#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/run_summary.h"
#include "app/terminal.h"
#include "core/experiments/tuner.h"
#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/settings/validation.h"

namespace bochner {

void runTune(const QStringList& arguments) {
  CommandLine commandLine(
      "tune",
      "Chooses whichever of the length scale, λ (for svm and cvm, C) and scaling are not given, "
      "for the first method, on training rows. Then acts as train.");
  commandLine.addSettings();
  commandLine.addSaveModel();
  commandLine.addJson();
  commandLine.parse(arguments);

  const Settings settings = commandLine.settings();
  throwIfAny(validate(settings));
  const Execution execution = terminalExecution().withThreads(settings.threadCount());
  const DataSource source = commandLine.readData(execution);
  const auto open = [&](const Field& field) { return !commandLine.value(field.key); };
  const Tuning tuning = tune({source, settings, open(fields::kLengthScale),
                              open(*settings.methods[0]->learner->penalty), open(fields::kScaling)},
                             execution);
  const Fits fits = train({source, tuning.settings}, execution);
  printWarnings(fits);
  commandLine.saveFirstModel(fits);
  const std::string search = tuning.describe();
  if (commandLine.json()) {
    QJsonObject json = toJson(fits);
    json["tuning"] = QJsonObject{{"validation_error", tuning.validationError},
                                 {"trials", qint64{tuning.trials}},
                                 {"search", toQt(search)}};
    std::cout << QJsonDocument(json).toJson().toStdString();
    return;
  }
  std::cout << "Chose " << describeChoice(tuning.settings) << ", with a validation error of "
            << formatError(tuning.validationError, fits.data->outcome().task) << "\n(" << search
            << ").\n\n";
  printSummary(fits);
}

}  // namespace bochner
