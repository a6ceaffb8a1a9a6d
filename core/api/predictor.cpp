#include "bochner/predictor.h"

#include <cmath>
#include <mutex>

#include "core/base/text.h"
#include "core/base/thread_pool.h"
#include "core/io/cells/cell.h"
#include "core/io/columns/table_traits.h"
#include "core/io/files/atomic_file.h"
#include "core/io/models/final_model.h"
#include "core/io/models/model_export.h"
#include "core/io/models/prediction.h"
#include "core/settings/field_set.h"
#include "core/settings/validation.h"

namespace bochner {
namespace {

/// Appends the rows to the data's inputs. `marks` has the marks of missing values for each input,
/// or is empty.
void fill(Dataset& data, std::span<const double> rows, std::span<const MissingMarks> marks = {}) {
  const std::size_t width = data.inputs.size();
  if (width == 0 || rows.size() % width != 0)
    throw DataError(counted(std::ssize(rows), "number") + " do not make whole rows.");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Column& column = data.inputs[i % width];
    const bool marked = !marks.empty() && !column.categorical() && marks[i % width].has(rows[i]);
    const double value = marked ? NAN : rows[i];
    const bool valid = column.categorical()
                           ? value >= 0 && value < static_cast<double>(column.categories.size())
                           : std::abs(value) <= 1e100;
    if (!valid && !std::isnan(value))
      throw DataError("Row " + std::to_string(i / width + 1) + " has " + formatNumber(value) +
                      " in " + inQuotes(column.name) + ", which is out of range.");
    column.values.append(value);
  }
}

/// Runs `work` on threads that end with it.
void runAsGuest(const RunOptions& run, const std::function<void(const Execution&)>& work) {
  if (const auto objection = fields::kThreads.objection(run.threads.value_or(1)))
    throw SettingsError(*objection);
  std::mutex oneAtATime;
  const Execution execution(run.stop, [&](const Progress& progress) {
    const std::scoped_lock lock(oneAtATime);
    if (run.progress) run.progress(progress.activity, progress.fraction);
  });
  ThreadPool pool;
  try {
    work(execution.withThreads(run.threads.value_or(execution.threads())).asGuest(pool));
  } catch (const Cancelled&) {
    throw Predictor::Cancelled();
  }
}

/// Gives a setting the value that its flag would give it.
void setByName(const std::string& key, const std::string& text, Settings& settings) {
  if (const NumberField* number = fields::findNumber(key))
    return number->set(settings, number->parse(text));
  if (const ChoiceField* choice = fields::findChoice(key)) return choice->set(settings, text);
  const SwitchField* field = fields::findSwitch(key);
  if (field == nullptr) throw SettingsError(inQuotes(key) + " is not a setting.");
  if (text != "true" && text != "false")
    throw SettingsError(key + " is " + inQuotes(text) + ", but must be true or false.");
  field->set(settings, text == "true");
}

Settings settingsOf(const TrainingOptions& options) {
  Settings settings;
  settings.data.testFraction = 0;
  fields::kMethods.set(settings, options.method);
  settings.methods.resize(1);
  settings.kernel = *firstKernelFor(settings.methods);
  if (!options.kernel.empty()) fields::kKernel.set(settings, options.kernel);
  fields::kScaling.set(settings, options.scaling);
  settings.lengthScale = options.lengthScale;
  settings.draws = nearestWhole(static_cast<double>(options.features));
  settings.lambda = options.lambda;
  settings.cost = options.cost;
  settings.epsilon = options.epsilon;
  settings.seed = options.seed;
  // Choices go first, as choosing a kernel resets its parameters.
  for (const bool choices : {true, false}) {
    for (const auto& [key, text] : options.settings) {
      if ((fields::findChoice(key) != nullptr) == choices) setByName(key, text, settings);
    }
  }
  return settings;
}

Column targetOf(std::span<const double> targets) {
  Column target{"y"};
  for (const double value : targets) {
    if (!std::isfinite(value))
      throw DataError("Target " + formatCount(target.values.size() + 1) + " is not finite.");
    target.values.append(value);
  }
  return target;
}

Column targetOf(std::span<const std::string> labels) {
  Column target{"class"};
  std::map<std::string, double> positions;
  for (const std::string& label : labels) {
    const auto [entry, fresh] = positions.emplace(label, positions.size());
    if (fresh) target.categories.push_back(label);
    target.values.append(entry->second);
  }
  return target;
}

SavedModel trainOn(std::span<const double> rows, Column target, Settings settings,
                   const RunOptions& run) {
  settings.data.task = target.categorical() ? Task::Classification : Task::Regression;
  if (run.threads) settings.threads = run.threads;
  const auto count = static_cast<std::size_t>(target.values.size());
  if (count == 0 || rows.size() % count != 0)
    throw DataError(counted(std::ssize(rows), "number") + " do not make " +
                    counted(target.values.size(), "row") + ".");
  const auto data = std::make_shared<Dataset>(Dataset{"The data", {}, std::move(target)});
  for (std::size_t j = 0; j < rows.size() / count; ++j)
    data->inputs.push_back({"x" + std::to_string(j + 1)});
  fill(*data, rows);
  data->traits = findTraits(*data, {}, data->notes);
  SavedModel saved;
  runAsGuest(run, [&](const Execution& execution) {
    const DataSource source{LoadedRows{data}};
    settings.judging.requireSuits(findOutcome(*data, settings.data));
    const Fits fits = train({source, settings}, execution);
    saved = finalModelOf(fits, *fits.trained[0].method, {}, execution);
  });
  return saved;
}

std::vector<double> gather(const SavedModel& saved, std::span<const double> rows,
                           const RunOptions& run,
                           const std::function<Matrix(const Predictions&)>& part) {
  const Model& model = saved.model;
  Dataset data{"the rows"};
  for (const Encoder::Source& source : model.schema->encoder.sources())
    data.inputs.push_back({source.name, {}, source.categories});
  const MissingMarks ofFile(saved.layout.marks, false);
  std::vector<MissingMarks> marks;
  for (const ColumnReport& column : saved.layout.columns) {
    if (column.isInput()) marks.push_back(ofFile.with(column.meaning.marks));
  }
  fill(data, rows, marks);
  std::vector<double> values;
  runAsGuest(run, [&](const Execution& execution) {
    predictInBlocks(model, data, execution, [&](const PredictedBlock& block) {
      const Matrix byRow = part(block.predicted).transpose();
      values.insert(values.end(), byRow.data(), byRow.data() + byRow.size());
    });
  });
  return values;
}

}  // namespace

struct Predictor::State : SavedModel {
  explicit State(SavedModel saved) : SavedModel(std::move(saved)) {}
};

Predictor::Predictor(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Predictor Predictor::load(const std::filesystem::path& modelFile) {
  return Predictor(std::make_shared<State>(readModel(DataOrigin::file(modelFile))));
}

Predictor Predictor::regression(std::span<const double> rows, std::span<const double> targets,
                                const TrainingOptions& options, const RunOptions& run) {
  return Predictor(
      std::make_shared<State>(trainOn(rows, targetOf(targets), settingsOf(options), run)));
}

Predictor Predictor::classification(std::span<const double> rows,
                                    std::span<const std::string> labels,
                                    const TrainingOptions& options, const RunOptions& run) {
  return Predictor(
      std::make_shared<State>(trainOn(rows, targetOf(labels), settingsOf(options), run)));
}

void Predictor::save(const std::filesystem::path& file) const {
  saveModel(*state_, file, OnnxInput::Float32);
}

bool Predictor::needsDoubleInput() const {
  return float32Shortfall(*state_, "model.onnx").has_value();
}

void Predictor::saveOnnxDouble(const std::filesystem::path& file) const {
  saveAtomically(file, exportOnnx(*state_, OnnxInput::Float64));
}

FitSummary Predictor::summary() const {
  const TrainingRecord& record = state_->record;
  return {record.rowsGiven,        record.rowsUsed,      record.lengthScale,
          record.converged,        record.steps,         record.warnings,
          record.seconds.features, record.seconds.solve, record.inputScales};
}

std::vector<std::string> Predictor::columns() const {
  std::vector<std::string> names;
  for (const Encoder::Source& source : state_->model.schema->encoder.sources())
    names.push_back(source.name);
  return names;
}

std::vector<std::string> Predictor::categories(std::size_t column) const {
  return state_->model.schema->encoder.sources().at(column).categories;
}

std::vector<std::string> Predictor::classes() const {
  return state_->model.schema->outcome.classes;
}

std::vector<double> Predictor::predict(std::span<const double> rows, const RunOptions& run) const {
  return gather(*state_, rows, run, std::mem_fn(&Predictions::values));
}

std::vector<double> Predictor::scores(std::span<const double> rows, const RunOptions& run) const {
  return gather(*state_, rows, run, std::mem_fn(&Predictions::scores));
}

std::vector<double> Predictor::probabilities(std::span<const double> rows,
                                             const RunOptions& run) const {
  if (!state_->model.calibration) throw Error("The model was trained without probabilities.");
  return gather(*state_, rows, run, std::mem_fn(&Predictions::probabilities));
}

}  // namespace bochner
