#include "core/figures/captions.h"

#include "core/base/text.h"

namespace bochner {

Ink inkOf(const Method& method) {
  return &method == &exactMethod() ? Ink{} : Ink{Ink::Role::Method, method.position};
}

double markerSize(Index points) {
  return points > 1500 ? 4.5 : points > 300 ? 6 : 7.5;
}

std::string titleOf(const Method& method, const Settings& settings) {
  return std::string(method.name) +
         (method.family == nullptr ? "" : ", D = " + formatCount(settings.draws));
}

std::string formatError(double error, Task task) {
  return task == Task::Classification ? formatPercent(error) : formatNumber(error);
}

double errorFactor(Task task) {
  return task == Task::Classification ? 100 : 1;
}

std::string errorLabel(Task task) {
  return task == Task::Classification ? "% misclassified" : "RMSE";
}

std::string shortName(const Method& machine) {
  return std::string(machine.margin ? machine.name : machine.id);
}

std::string describeChoice(const Settings& settings) {
  return "scaling " + std::string(idOf(settings.data.scaling)) +
         ", ℓ = " + formatNumber(settings.lengthScale.value(), 4) +
         (settings.methods[0]->margin ? ", C = " + formatExact(settings.cost)
                                      : ", λ = " + formatExact(settings.lambda));
}

std::string describeAccuracy(const MethodResult& result, Task task) {
  if (!result.fit->testError) return "no test rows";
  const bool classes = task == Task::Classification;
  std::string text =
      (classes ? "test error " : "test RMSE ") + formatError(*result.fit->testError, task);
  if (const auto difference = result.differenceFromExact) {
    text += classes ? " · agrees with exact on " + formatPercent(1 - *difference)
                    : " · " + formatNumber(*difference) + " from exact";
  }
  return text;
}

std::string describeData(const PreparedData& data) {
  const Outcome& outcome = data.outcome();
  return join(
      {formatCount(data.train.rows()) + " train", formatCount(data.test.rows()) + " test",
       counted(data.inputs(), "input"),
       outcome.task == Task::Regression ? "regression"
                                        : counted(outcome.classCount(), "class", "classes")},
      " · ");
}

std::string describeFeatures(const MethodResult& result, const Settings& settings) {
  const Family& family = *result.method->family;
  return counted(settings.draws, family.drawName, family.drawsName) + " (" +
         counted(result.fit->model.map->columns(), "column") + ")";
}

}  // namespace bochner
