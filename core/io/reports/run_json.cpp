#include "core/io/reports/run_json.h"

#include <cstring>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/learn/metrics.h"
#include "core/settings/fields.h"

namespace bochner {
QJsonValue orNull(std::optional<double> value) {
  return value ? QJsonValue(*value) : QJsonValue();
}

QJsonObject toJson(const PreparedData& data) {
  const Outcome& outcome = data.outcome();
  return {
      {"name", toQt(data.name)},
      {"task", toQt(idOf(outcome.task))},
      {"target", toQt(outcome.name)},
      {"classes", outcome.task == Task::Classification ? toArray(outcome.classes) : QJsonValue()},
      {"train_rows", qint64{data.train.rows()}},
      {"labelled_rows", qint64{data.labelledRows()}},
      {"test_rows", qint64{data.test.rows()}},
      {"inputs", qint64{data.inputs()}},
      {"constant_error", orNull(constantPredictorError(data))},
      {"notes", toArray(data.notes)}};
}

namespace {

QJsonObject resultJson(const MethodResult& result, const RunResult& run) {
  if (!result.fit)
    return {{"method", toQt(result.method->id)},
            {"test_error", QJsonValue()},
            {"failure", toQt(result.refusal.value().message)}};
  const Fit& fit = *result.fit;
  const PreparedData& data = *run.data;
  const bool regression = data.outcome().task == Task::Regression;
  const std::optional<double> difference = result.differenceFromExact;
  const std::optional<KernelError> kernel = result.kernelError;
  const StageSeconds& seconds = result.seconds;
  const QJsonValue null;
  return {{"method", toQt(result.method->id)},
          {"columns", result.method->family != nullptr ? qint64{fit.model.map->columns()} : null},
          {"train_rows", qint64{fit.trainRows}},
          {"test_error", orNull(fit.testError)},
          {"relative_error",
           regression ? orNull(relativeError(fit.testPredictions, data.test.targets)) : null},
          {"exact_agreement", difference && !regression ? 1 - *difference : null},
          {"exact_rms_difference", regression ? orNull(difference) : null},
          {"kernel_rmse", kernel ? kernel->measured : null},
          {"kernel_rmse_expected", kernel ? orNull(kernel->expected) : null},
          {"jitter", fit.jitter},
          {"converged", fit.converged},
          {"iterations", fit.steps > 0 ? qint64{fit.steps} : null},
          {"support_vectors", fit.supportRows ? qint64{std::ssize(*fit.supportRows)} : null},
          {"validation_error", orNull(result.validationError)},
          {"training_error", orNull(result.trainingError)},
          {"failure", null},
          {"warnings", toArray(fit.warnings)},
          {"seconds", QJsonObject{{"train", seconds.train()},
                                  {"features", seconds.features},
                                  {"solve", seconds.solve},
                                  {"predict", seconds.predict}}}};
}

}  // namespace

QJsonObject toJson(const Cost& cost) {
  return {{"seconds", QJsonObject{{"train", cost.trainSeconds}, {"predict", cost.predictSeconds}}},
          {"bytes", cost.bytes}};
}

QJsonArray toArray(const std::vector<std::string>& texts) {
  QJsonArray array;
  for (const std::string& text : texts) array.append(toQt(text));
  return array;
}

QJsonObject toJson(const Settings& settings) {
  QJsonObject object;
  for (const NumberField* field : fields::allNumbers())
    object[toQt(field->key)] = orNull(field->get(settings));
  for (const ChoiceField* field : fields::kChoices) {
    const std::optional<std::string> choice = field->get(settings);
    object[toQt(field->key)] = choice ? toQt(*choice) : QJsonValue();
  }
  return object;
}

Settings settingsFromJson(const JsonField& object, Settings settings) {
  for (const std::string& key : object.keys()) {
    const JsonField value = object[key];
    const NumberField* number = nullptr;
    for (const NumberField* field : fields::allNumbers())
      number = field->key == key ? field : number;
    const ChoiceField* choice = fields::findChoice(key);
    if (number == nullptr && choice == nullptr) value.refuse("is not a setting");
    try {
      if (number != nullptr) {
        number->set(settings, number->parse(value.absent() ? "auto" : formatExact(value.number())));
      } else if (!value.absent()) {
        choice->set(settings, value.text());
      } else if (choice == &fields::kTask) {
        settings.data.task.reset();
      } else if (choice == &fields::kPositive) {
        settings.data.positive.reset();
      }
    } catch (const SettingsError& error) {
      value.refuse("is wrong: " + std::string(error.what(), std::strlen(error.what()) - 1));
    }
  }
  return settings;
}

QJsonObject toJson(const RunResult& run) {
  QJsonObject settings = toJson(run.settings);
  for (const NumberField* field : fields::kUnlabelled) settings.remove(toQt(field->key));
  for (const NumberField* field : fields::readOnlyFor(run.aim))
    settings[toQt(field->key)] = orNull(field->get(run.settings));
  // The engine fills in the noise of generated data only.
  if (!run.settings.generated.noise) settings[toQt(fields::kPoints.key)] = QJsonValue();
  QJsonArray results;
  for (const MethodResult& result : run.methods) results.append(resultJson(result, run));
  return {{"data", run.data ? toJson(*run.data) : QJsonValue()},
          {"settings", settings},
          {"results", results}};
}

}  // namespace bochner
