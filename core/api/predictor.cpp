#include "bochner/predictor.h"

#include <cmath>

#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/io/models/model_export.h"
#include "core/io/models/prediction.h"
#include "core/settings/fields.h"

namespace bochner {
namespace {

/// Appends the rows to the data's inputs.
void fill(Dataset& data, std::span<const double> rows) {
  const std::size_t width = data.inputs.size();
  if (width == 0 || rows.size() % width != 0)
    throw DataError(counted(std::ssize(rows), "number") + " do not make whole rows.");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Column& column = data.inputs[i % width];
    const double value = rows[i];
    const bool valid = column.categorical()
                           ? value >= 0 && value < static_cast<double>(column.categories.size())
                           : std::abs(value) <= 1e100;
    if (!valid && !std::isnan(value))
      throw DataError("Row " + std::to_string(i / width + 1) + " has " + formatNumber(value) +
                      " in " + inQuotes(column.name) + ", which is out of range.");
    column.values.append(value);
  }
}

SavedModel trainOn(std::span<const double> rows, Column target, Task task,
                   const TrainingOptions& options) {
  const auto count = static_cast<std::size_t>(target.values.size());
  if (count == 0 || rows.size() % count != 0)
    throw DataError(counted(std::ssize(rows), "number") + " do not make " +
                    counted(target.values.size(), "row") + ".");
  const auto data = std::make_shared<Dataset>(Dataset{"The data", {}, std::move(target)});
  for (std::size_t j = 0; j < rows.size() / count; ++j)
    data->inputs.push_back({"x" + std::to_string(j + 1)});
  fill(*data, rows);
  Settings settings;
  fields::kMethods.set(settings, options.method);
  fields::kKernel.set(settings, options.kernel);
  fields::kScaling.set(settings, options.scaling);
  settings.data.task = task;
  settings.data.testFraction = 0;
  settings.lengthScale = options.lengthScale;
  settings.draws = options.features;
  settings.lambda = options.lambda;
  settings.cost = options.cost;
  settings.epsilon = options.epsilon;
  settings.seed = options.seed;
  const Fits fits = train(Document{{.dataset = data}, settings});
  return savedModelOf(fits, fits.trained[0]);
}

std::vector<double> gather(const Model& model, std::span<const double> rows,
                           const std::function<Matrix(const Matrix& scores)>& finish) {
  Dataset data{"the rows"};
  for (const Encoder::Source& source : model.schema->encoder.sources())
    data.inputs.push_back({source.name, {}, source.categories});
  fill(data, rows);
  std::vector<double> values;
  scoreInBlocks(model, data, Execution(), [&](const Matrix& scores) {
    const Matrix byRow = finish(scores).transpose();
    values.insert(values.end(), byRow.data(), byRow.data() + byRow.size());
  });
  return values;
}

}  // namespace

struct Predictor::State : SavedModel {};

Predictor::Predictor(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Predictor Predictor::load(const std::filesystem::path& modelFile) {
  return Predictor(std::make_shared<State>(State{readModel(DataOrigin::file(modelFile))}));
}

Predictor Predictor::regression(std::span<const double> rows, std::span<const double> targets,
                                const TrainingOptions& options) {
  Column target{"y"};
  for (const double value : targets) {
    if (!std::isfinite(value))
      throw DataError("Target " + formatCount(target.values.size() + 1) + " is not finite.");
    target.values.append(value);
  }
  return Predictor(
      std::make_shared<State>(State{trainOn(rows, std::move(target), Task::Regression, options)}));
}

Predictor Predictor::classification(std::span<const double> rows,
                                    std::span<const std::string> labels,
                                    const TrainingOptions& options) {
  Column target{"class"};
  std::map<std::string, double> positions;
  for (const std::string& label : labels) {
    const auto [entry, fresh] = positions.emplace(label, positions.size());
    if (fresh) target.categories.push_back(label);
    target.values.append(entry->second);
  }
  return Predictor(std::make_shared<State>(
      State{trainOn(rows, std::move(target), Task::Classification, options)}));
}

void Predictor::save(const std::filesystem::path& file) const {
  saveAtomically(file, modelFormatOf(file).bytes(*state_));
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

std::vector<double> Predictor::predict(std::span<const double> rows) const {
  const Model& model = state_->model;
  return gather(model, rows, [&](const Matrix& scores) -> Matrix {
    return predictions(scores, model.schema->outcome);
  });
}

std::vector<double> Predictor::scores(std::span<const double> rows) const {
  return gather(state_->model, rows, [](const Matrix& scores) { return scores; });
}

}  // namespace bochner
