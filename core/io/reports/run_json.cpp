#include "core/io/reports/run_json.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/flag_wording.h"
#include "core/measures/metrics.h"
#include "core/settings/fields.h"

namespace bochner {
QJsonValue orNull(std::optional<double> value) {
  return value ? QJsonValue(*value) : QJsonValue();
}

QString jsonKeyOf(Metric metric) {
  return toQt(idOf(metric)).replace('-', '_');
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
      {"tested_on", toQt(data.testedOn)},
      {"inputs", qint64{data.inputs()}},
      {"constant_error", orNull(constantPredictorError(data))},
      {"notes", toArray(data.notes)}};
}

namespace {

/// Those beside the error, with the reasons for any that are undefined.
void addMetrics(QJsonObject& result, const Measures& test, const Measures& validation) {
  QJsonObject undefined;
  for (const Metric metric : std::span(kMetrics).subspan(1)) {
    const QString key = jsonKeyOf(metric);
    result[key] = orNull(test[metric].value);
    result["validation_" + key] = orNull(validation[metric].value);
    if (!test[metric].whyUndefined.empty()) undefined[key] = toQt(test[metric].whyUndefined);
  }
  result["undefined"] = undefined;
}

QJsonObject resultJson(const Fits& fits, const Method& method, const CellErrors& errors) {
  if (const Refusal* refusal = fits.refusalOf(method))
    return {{"method", toQt(method.id)},
            {"test_error", QJsonValue()},
            {"failure", toQt(refusal->message)}};
  const MethodFit& result = *fits.find(method);
  const Fit& fit = *result.fit;
  const PreparedData& data = *fits.data;
  const bool regression = data.outcome().task == Task::Regression;
  const std::optional<double> difference = result.differenceFromExact;
  const std::optional<KernelError> kernel = result.kernelError;
  const std::optional<Interval> interval = fit.measures[Metric::Error].interval;
  const StageSeconds& seconds = result.seconds;
  QJsonArray warnings = toArray(fit.warnings);
  QJsonArray doubts;
  for (const Doubt& doubt : result.doubts) {
    warnings.append(toQt(withFlags(doubt)));
    doubts.append(QJsonObject{
        {"kind", idAmong(Doubt::kKindIds, doubt.kind)},
        {"text", toQt(doubt.text)},
        {"remedy", doubt.remedy ? QJsonObject{{toQt(doubt.remedy->key), toQt(doubt.remedy->value)}}
                                : QJsonValue()}});
  }
  const QJsonValue null;
  QJsonObject json{
      {"method", toQt(result.method->id)},
      {"columns", result.method->drawsFeatures() ? qint64{fit.model.map->columns()} : null},
      {"train_rows", qint64{fit.trainRows}},
      {"test_error", orNull(fit.testError)},
      {"test_error_interval", interval ? QJsonArray{interval->low, interval->high} : null},
      {"error_at_new_places", orNull(result.errorAtNewPlaces)},
      {"coverage", orNull(result.coverage)},
      {"relative_error",
       regression ? orNull(relativeError(fit.test.values, data.test.targets)) : null},
      {"exact_agreement", difference && !regression ? 1 - *difference : null},
      {"exact_rms_difference", regression ? orNull(difference) : null},
      {"kernel_rmse", kernel ? kernel->measured : null},
      {"kernel_rmse_expected", kernel ? orNull(kernel->expected) : null},
      {"log_evidence", fit.evidence ? fit.evidence->logarithm() : null},
      {"signal_sd", fit.evidence ? fit.evidence->signal() : null},
      {"noise_sd", fit.evidence ? fit.evidence->signal() * std::sqrt(fits.settings.lambda) : null},
      {"jitter", fit.jitter},
      {"converged", fit.converged},
      {"iterations", fit.steps > 0 ? qint64{fit.steps} : null},
      {"support_vectors", fit.supportRows ? qint64{std::ssize(*fit.supportRows)} : null},
      {"validation_error", orNull(errors.validation[Metric::Error].value)},
      {"training_error", orNull(errors.training)},
      {"failure", null},
      {"warnings", warnings},
      {"doubts", doubts},
      {"seconds", QJsonObject{{"train", seconds.train()},
                              {"features", seconds.features},
                              {"solve", seconds.solve},
                              {"predict", seconds.predict}}}};
  addMetrics(json, fit.measures, errors.validation);
  return json;
}

std::string listOfNumbers(const JsonField& array) {
  std::vector<std::string> numbers;
  for (const JsonField& item : array.items()) numbers.push_back(formatExact(item.number()));
  return join(numbers, ",");
}

QJsonObject dataJson(const Fits& fits) {
  QJsonObject data = toJson(*fits.data);
  data["linear_error"] = orNull(fits.baselines.linear[Metric::Error].value);
  const auto& season = fits.baselines.lastSeason;
  data["last_season_error"] = season ? orNull(season->measures[Metric::Error].value) : QJsonValue();
  data["linear_train_rows"] =
      fits.baselines.linearRows > 0 ? qint64{fits.baselines.linearRows} : QJsonValue();
  return data;
}

QJsonObject runJson(const Fits& fits, const std::map<const Method*, CellErrors>& errors) {
  Settings used = fits.settings;
  if (fits.data)
    used.data.inputScales.factors.resize(fits.data->schema->encoder.sources().size(), 1);
  QJsonObject settings = toJson(used);
  for (const NumberField* field : fields::kUnlabelled) settings.remove(toQt(field->key));
  for (const NumberField* field :
       fields::numbersOfMode(fits.rowUse == RowUse::PartlyLabelled ? LearningMode::SemiSupervised
                                                                   : LearningMode::Supervised))
    settings[toQt(field->key)] = orNull(field->get(fits.settings));
  // Only generated data has its noise filled in.
  if (!fits.settings.generated.noise) settings[toQt(fields::kPoints.key)] = QJsonValue();
  QJsonArray results;
  for (const Method* method : fits.settings.methods)
    results.append(
        resultJson(fits, *method, errors.contains(method) ? errors.at(method) : CellErrors()));
  return {{"data", fits.data ? dataJson(fits) : QJsonValue()},
          {"settings", settings},
          {"results", results}};
}

}  // namespace

QJsonObject toJson(const Fits& fits) {
  return runJson(fits, {});
}

QJsonObject toJson(const SweepRun& run) {
  return runJson(run.fits, run.errors);
}

QJsonArray toJson(const std::vector<Candidate>& candidates) {
  QJsonArray array;
  for (const Candidate& candidate : candidates) {
    const std::optional<CandidateTrial>& trial = candidate.trial;
    const QJsonValue null;
    array.append(QJsonObject{{"settings", toJson(candidate.settings)},
                             {"plain", candidate.plain},
                             {"validation_error", trial ? trial->loss.error() : null},
                             {"standard_error", trial ? trial->loss.standardError() : null},
                             {"train_rows", trial ? qint64{trial->foldRows} : null},
                             {"seconds", trial ? trial->seconds : null},
                             {"bytes", trial ? trial->bytes : null},
                             {"failure", trial ? null : toQt(candidate.failure)}});
  }
  return array;
}

QJsonObject toJson(const Cost& cost) {
  return {{"seconds", QJsonObject{{"train", cost.trainSeconds}, {"predict", cost.predictSeconds}}},
          {"bytes", cost.bytes}};
}

QJsonArray toArray(const std::vector<Message>& messages) {
  QJsonArray array;
  for (const Message& message : messages) array.append(toQt(withFlags(message)));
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
  // Scripts turn every setting that is not null back into a flag.
  for (const SwitchField* field : fields::kSwitches)
    object[toQt(field->key)] = field->get(settings) ? QJsonValue(true) : QJsonValue();
  QJsonArray factors;
  for (const double factor : settings.data.inputScales.factors) factors.append(factor);
  if (!factors.isEmpty()) object[toQt(fields::kInputScales.key)] = factors;
  return object;
}

Settings settingsFromJson(const JsonField& object, Settings settings) {
  for (const std::string& key : object.keys()) {
    const JsonField value = object[key];
    if (const SwitchField* field = fields::findSwitch(key)) {
      field->set(settings, !value.absent() && value.flag());
      continue;
    }
    const NumberField* number = nullptr;
    for (const NumberField* field : fields::allNumbers())
      number = field->key == key ? field : number;
    const ChoiceField* choice = fields::findChoice(key);
    if (number == nullptr && choice == nullptr) value.refuse("is not a setting");
    try {
      if (number != nullptr) {
        number->set(settings, number->parse(value.absent() ? "auto" : formatExact(value.number())));
      } else if (!value.absent()) {
        choice->set(settings, value.value().isArray() ? listOfNumbers(value) : value.text());
      } else if (choice->reset != nullptr) {
        choice->reset(settings);
      }
    } catch (const SettingsError& error) {
      value.refuse(error);
    }
  }
  return settings;
}

}  // namespace bochner
