#include <QJsonDocument>
#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/io/run_json.h"
#include "core/learn/metrics.h"
#include "core/run/engine.h"

namespace bochner {
namespace {

constexpr const char* kAbsent = "-";

std::vector<std::string> tableRow(const MethodResult& result, Task task) {
  const Fit& fit = *result.fit;
  const auto number = [](std::optional<double> value) {
    return value ? formatNumber(*value) : kAbsent;
  };
  const std::optional<double> difference = result.differenceFromExact;
  const std::optional<KernelError> kernel = result.kernelError;
  return {std::string(result.method->id),
          result.method->family != nullptr ? formatCount(fit.model.map->columns()) : kAbsent,
          formatCount(fit.trainRows),
          fit.testError ? formatError(*fit.testError, task) : kAbsent,
          difference && task == Task::Classification ? formatPercent(1 - *difference)
                                                     : number(difference),
          kernel ? formatNumber(kernel->measured) : kAbsent,
          kernel ? number(kernel->expected) : kAbsent,
          formatSeconds(result.seconds.train()),
          formatSeconds(result.seconds.predict)};
}

void printSummary(const RunResult& run) {
  const PreparedData& data = *run.data;
  const Settings& settings = run.settings;
  const Task task = data.outcome().task;
  const bool classes = task == Task::Classification;
  std::cout << data.name << ": " << describeData(data) << "\nTarget: " << data.outcome().name;
  if (const auto error = constantPredictorError(data)) {
    std::cout << ". Predicting a constant gives a test " << (classes ? "error" : "RMSE") << " of "
              << formatError(*error, task) << '.';
  }
  std::cout << "\nKernel " << settings.kernel->id
            << ", ℓ = " << formatNumber(*settings.lengthScale, 4)
            << ", λ = " << formatExact(settings.lambda) << ", D = " << formatCount(settings.draws)
            << ", scaling " << idOf(settings.data.scaling) << ", seed " << settings.seed << "\n\n";

  std::vector<std::vector<std::string>> rows{{"method", "columns", "train rows",
                                              classes ? "test error" : "test RMSE",
                                              classes ? "agrees with exact" : "RMS from exact",
                                              "kernel RMSE", "expected", "train", "predict"}};
  for (const MethodResult& result : run.methods) rows.push_back(tableRow(result, task));
  printTable(rows);
}

RunResult train(const CommandLine& commandLine) {
  const Settings settings = commandLine.settings();
  TerminalProgress progress;
  const Execution execution = progress.execution().withThreads(settings.threadCount());
  ImportReport report;
  return Engine().run({commandLine.readData(report, execution), settings}, execution);
}

}  // namespace

void runTrain(const QStringList& arguments) {
  CommandLine commandLine("train",
                          "Trains each method and prints its errors and times. With binning, the "
                          "default kernel is the Laplacian.");
  commandLine.addSettings();
  commandLine.parse(arguments);
  const RunResult run = train(commandLine);

  for (const std::string& note : run.data->notes) printWarning(note);
  for (const MethodResult& result : run.methods) {
    for (const std::string& warning : result.fit->warnings) {
      printWarning(std::string(result.method->id) + ": " + warning);
    }
  }
  if (commandLine.json()) {
    std::cout << QJsonDocument(toJson(run)).toJson().toStdString();
  } else {
    printSummary(run);
  }
}

}  // namespace bochner
