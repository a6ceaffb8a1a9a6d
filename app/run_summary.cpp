#include "app/run_summary.h"

#include <iostream>

#include "app/terminal.h"
#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/learn/metrics.h"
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
          fit.testError ? formatError(*fit.testError, task) : kAbsent,
          difference && task == Task::Classification ? formatPercent(1 - *difference)
                                                     : number(difference),
          kernel ? formatNumber(kernel->measured) : kAbsent,
          kernel ? number(kernel->expected) : kAbsent,
          formatSeconds(result.seconds.train()),
          formatSeconds(result.seconds.predict)};
}

}  // namespace

void printWarnings(const Fits& fits) {
  for (const Message& note : fits.data->notes) printWarning(note);
  for (const MethodFit& result : fits.trained) {
    for (const std::string& warning : result.fit->warnings)
      printWarning(std::string(result.method->id) + ": " + warning);
  }
}

void printSummary(const Fits& fits) {
  const PreparedData& data = *fits.data;
  const Settings& settings = fits.settings;
  const Task task = data.outcome().task;
  const bool classes = task == Task::Classification;
  std::cout << data.name << ": " << describeData(data) << "\nTarget: " << data.outcome().name;
  if (const auto error = constantPredictorError(data)) {
    std::cout << ". Predicting a constant gives a test " << (classes ? "error" : "RMSE") << " of "
              << formatError(*error, task) << '.';
  }
  std::cout << "\nKernel " << kernelText(settings.kernel)
            << ", ℓ = " << formatNumber(*settings.lengthScale, 4)
            << ", λ = " << formatExact(settings.lambda)
            << (settings.reads(fields::kCost) ? ", C = " + formatExact(settings.cost) : "")
            << ", D = " << formatCount(settings.draws) << ", scaling " << settings.data.scaling->id
            << ", seed " << settings.seed << "\n\n";

  std::vector<std::vector<std::string>> rows{{"method", "columns", "train rows",
                                              classes ? "test error" : "test RMSE",
                                              classes ? "agrees with exact" : "RMS from exact",
                                              "kernel RMSE", "expected", "train", "predict"}};
  for (const MethodFit& result : fits.trained) rows.push_back(tableRow(result, task));
  printTable(rows);
}

}  // namespace bochner
