#include "core/analyses/new_places.h"

#include "core/analyses/column_tests.h"
#include "core/base/errors.h"
#include "core/data/row_groups.h"
#include "core/validation/fold_scalings.h"
#include "core/validation/probabilities.h"

namespace bochner {

void measureAtNewPlaces(Fits& fits, TimeLimit limit, Stages& stages, const Execution& execution) {
  const std::shared_ptr<const Dataset> data = fits.source.dataset();
  if (!data || fits.settings.data.split != SplitKind::Random || fits.rowUse != RowUse::Labelled ||
      fits.source.testDataset || fits.data->test.rows() == 0)
    return;
  const auto places = std::ranges::find_if(data->inputs, [](const Column& column) {
    constexpr std::size_t kFewestPlaces = 8;
    return column.categories.size() >= kFewestPlaces &&
           hasWordAmong(column.name, {"shop", "store", "branch", "site", "station", "school",
                                      "hospital", "clinic", "farm", "lab", "centre", "center"});
  });
  if (places == data->inputs.end()) return;

  // No training row of a fold has the held-out rows' places, so those are new to its model.
  PreparedData grouped = *fits.data;
  const RowGrouping groups = groupsBy(*places, data->rows());
  for (const Index row : grouped.train.sourceRows)
    grouped.train.groups.push_back(groups.groupOfRow[row]);
  fits.placeColumn = places->name;
  for (MethodFit& result : fits.trained) {
    const FitKey key = fits.keyOf(*result.method);
    const double folds = fitsToCalibrate(key);
    if (limit && folds * result.seconds.total() > *limit) continue;
    try {
      Validator validator =
          validatorOf(fits, planFolds(grouped).firstFolds(kEnoughHeldOutRows), stages, execution);
      const Matrix scores =
          validator.scores(key, execution.during("Validating on new " + places->name));
      const Outcome& outcome = grouped.outcome();
      result.errorAtNewPlaces = predictionError(
          fits.settings.judging.predictHeldOut(scores, validator.targets(), outcome, execution)
              .values,
          validator.targets(), outcome.task);
    } catch (const Error&) {
      // There are too few rows, or too little memory. The test error stands alone.
    }
  }
}

}  // namespace bochner
