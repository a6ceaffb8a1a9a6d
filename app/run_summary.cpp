#include "app/run_summary.h"

#include <iostream>
#include <set>

#include "app/terminal.h"
#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/measure_table.h"
#include "core/io/reports/flag_wording.h"
#include "core/io/tables/bundled_data.h"
#include "core/measures/metrics.h"
#include "core/settings/kernel_text.h"

namespace bochner {
namespace {

constexpr const char* kAbsent = "-";

std::vector<std::string> tableRow(const MethodFit& result, Task task) {
  const Fit& fit = *result.fit;
  const auto number = [](std::optional<double> value) {
    return value ? formatNumber(*value) : kAbsent;
  };
  const std::optional<double> difference = result.differenceFromExact;
  const std::optional<KernelError> kernel = result.kernelError;
  return {std::string(result.method->id),
          result.method->drawsFeatures() ? formatCount(fit.model.map->columns())
          : fit.supportRows              ? formatCount(std::ssize(*fit.supportRows)) + " SV"
                                         : kAbsent,
          formatCount(fit.trainRows),
          fit.testError ? formatRounded(Metric::Error, fit.measures[Metric::Error], task) : kAbsent,
          difference && task == Task::Classification ? formatPercent(1 - *difference)
                                                     : number(difference),
          kernel ? formatNumber(kernel->measured) : kAbsent,
          kernel ? number(kernel->expected) : kAbsent,
          formatSeconds(result.seconds.train()),
          formatSeconds(result.seconds.predict)};
}

}  // namespace

void printNotes(const Setup& setup) {
  // What is done to bundled data is no news.
  if (setup.source.import() && !setup.source.import()->test &&
      findBundled(*setup.source.import()) != nullptr)
    return;
  for (const Message& note : setup.data->notes) printWarning(note);
}

void printWarnings(const Fits& fits) {
  printNotes(fits);
  for (const MethodFit& result : fits.trained) {
    for (const std::string& warning : result.fit->warnings)
      printWarning(std::string(result.method->id) + ": " + warning);
  }
  printDoubts(fits);
}

void printDoubts(const Fits& fits) {
  std::set<std::string> said;
  for (const MethodFit& result : fits.trained) {
    for (const Doubt& doubt : result.doubts) {
      const std::string text =
          (doubt.isAboutOneFit() ? std::string(result.method->id) + ": " : "") + withFlags(doubt);
      if (said.insert(text).second) printWarning(text);
    }
  }
}

void printSummary(const Fits& fits) {
  const PreparedData& data = *fits.data;
  const Settings& settings = fits.settings;
  const Task task = data.outcome().task;
  const bool classes = task == Task::Classification;
  std::cout << data.name << ": " << describeData(data) << "\nTarget: " << data.outcome().name;
  if (const Measurement& constant = fits.baselines.constant[Metric::Error]; constant.value) {
    std::cout << ". Predicting a constant gives a test " << (classes ? "error" : "RMSE") << " of "
              << formatRounded(Metric::Error, constant, task);
    std::cout << (data.outcome().logShift ? ". Linear ridge on the log scale gives "
                                          : ". Linear ridge gives ")
              << formatRounded(Metric::Error, fits.baselines.linear[Metric::Error], task);
    std::cout << '.';
  }
  std::cout << "\nKernel " << kernelText(settings.kernel)
            << ", ℓ = " << formatNumber(*settings.lengthScale, 4)
            << ", λ = " << formatExact(settings.lambda)
            << (settings.fitting.loss != Loss::Squared && settings.reads(fields::kLoss)
                    ? ", " + std::string(idOf(settings.fitting.loss)) + " loss"
                    : "")
            << (settings.reads(fields::kSteps)
                    ? ", " + counted(*settings.fitting.steps, "step") + " of gradient descent"
                    : "")
            << (settings.trainsFeatures() ? " with trained features" : "")
            << (settings.reads(fields::kCost) ? ", C = " + formatExact(settings.cost) : "")
            << ", D = " << formatCount(settings.draws) << ", scaling " << settings.data.scaling->id
            << (settings.data.calendar ? ", calendar inputs" : "")
            << (data.outcome().logShift ? ", target on a log scale" : "") << ", seed "
            << settings.seed
            << (settings.judging.threshold
                    ? ", threshold " + formatExact(*settings.judging.threshold)
                    : "")
            << '\n';
  if (!settings.data.inputScales.areEqual())
    std::cout << "Input scales " << fields::kInputScales.get(settings).value() << '\n';
  std::cout << '\n';

  std::vector<std::vector<std::string>> rows{{"method", "columns", "train rows",
                                              classes ? "test error" : "test RMSE",
                                              classes ? "agrees with exact" : "RMS from exact",
                                              "kernel RMSE", "expected", "train", "predict"}};
  for (const MethodFit& result : fits.trained) rows.push_back(tableRow(result, task));
  printTable(rows);
  for (const MethodFit& result : fits.trained) {
    if (result.fit->evidence)
      std::cout << result.method->id << ": "
                << describeEvidence(*result.fit->evidence, settings.lambda) << ".\n";
  }
  if (data.test.rows() == 0) return;

  const MeasureTable measures = measureTable(fits);
  std::cout << '\n';
  printTable(measures.cells);
  for (const std::string& note : measures.notes) std::cout << note << '\n';
  if (fits.rareClass)
    std::cout << fits.rareClass->text << " Try bochner tune --by "
              << fits.rareClass->remedy.value().value << ".\n";
}

}  // namespace bochner
