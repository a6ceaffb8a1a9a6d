#include "core/io/models/final_model.h"

#include "core/analyses/coverage.h"
#include "core/analyses/semi_supervised.h"
#include "core/base/text.h"
#include "core/io/reports/run_json.h"

namespace bochner {
namespace {

bool hasPeriod(const Kernel& kernel) {
  return std::ranges::any_of(kernel.terms(),
                             [](const KernelTerm& term) { return term.period().has_value(); });
}

Fits trainedOnEveryRow(const Fits& tested, const Method& method, Stages& stages,
                       const Execution& execution) {
  Document document{tested.source, tested.settings};
  document.settings.methods = {&method};
  document.settings.data.testFraction = 0;
  // A method that was not cut down to a sample before must not be now.
  const Index rows = tested.data->train.rows();
  const FitKey key = tested.keyOf(method);
  if (method.isRowLimited(key.features.draw.kernel) && key.features.trainRows == rows &&
      tested.settings.exactRows.value_or(0) < rows + tested.data->test.rows())
    document.settings.exactRows = rows + tested.data->test.rows();
  if (tested.rowUse == RowUse::PartlyLabelled)
    return trainSemiSupervised(document, stages, execution);
  Setup setup = stages.prepare(document, execution);
  // A period is in scaled units, so a new scaling would put it out of step with the data.
  if (hasPeriod(setup.settings.kernel)) {
    const auto data = std::make_shared<PreparedData>(*setup.data);
    data->schema = tested.data->schema;
    data->train.inputs =
        data->schema->encoder.encode(*datasetOf(setup.source, setup.settings.generated, execution),
                                     data->train.sourceRows, execution);
    data->test.inputs = Matrix(0, data->inputs());
    setup.data = data;
  }
  Fits fits(setup);
  addFit(fits, method, {}, stages, execution);
  return fits;
}

std::shared_ptr<const Posterior> requirePosterior(const Fits& fits, const MethodFit& result,
                                                  Stages& stages, const Execution& execution) {
  auto posterior =
      checkedPosteriorOf(fits, *result.method, stages, execution.during("Finding the uncertainty"));
  if (posterior->isTooLarge())
    throw SettingsError("uncertainty needs at most " + formatCount(kMostUncertaintySide) +
                        " rows or columns, and the memory for their square, but the model has " +
                        counted(result.fit->trainRows, "row") + " and " +
                        counted(result.fit->model.map->columns(), "column") + ". Lower D.");
  return posterior;
}

}  // namespace

SavedModel finalModelOf(const Fits& tested, const Method& method, SavingChoices choices,
                        const Execution& execution) {
  const Execution threaded = tested.withItsThreads(execution);
  const bool again =
      !choices.asTested && !tested.source.testDataset && tested.data->test.rows() > 0;
  Stages stages;
  const Fits fits = again ? trainedOnEveryRow(tested, method, stages, threaded) : tested;
  MethodFit result = *fits.find(method);
  if (choices.uncertainty) result.posterior = requirePosterior(fits, result, stages, threaded);
  SavedModel saved = savedModelOf(fits, result, threaded);
  saved.intervals = intervalsOf(fits, method, stages, threaded);

  // A semi-supervised fit has no folds, so its intervals come from the test rows.
  const MethodFit& onTest = *tested.find(method);
  if (tested.rowUse == RowUse::PartlyLabelled && tested.data->outcome().task == Task::Regression &&
      tested.data->test.rows() > 0)
    saved.intervals = PredictionIntervals::fit(onTest.fit->test.values, tested.data->test.targets);
  if (again) saved.provenance["tested"] = provenanceOf(tested, onTest);
  return saved;
}

}  // namespace bochner
