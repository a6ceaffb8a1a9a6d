#include "core/training/setup.h"

#include <utility>

#include "core/data/partly_labelled.h"
#include "core/data/sketch.h"
#include "core/scaling/scaling_learner.h"

namespace bochner {
namespace {

PreparedData splitAndEncode(const DataKey& key, const Execution& execution) {
  const Execution preparing = execution.during("Preparing the data");
  const DataSource& source = key.source;
  DataSettings settings = withSplitChosen(key.settings, source);
  if (source.sketch()) settings.task = source.sketch()->task();
  const std::shared_ptr<const Dataset> data = datasetOf(source, key.generated, preparing);
  const Dataset& everyRow = source.everyRow() ? *source.everyRow() : *data;
  if (key.rowUse == RowUse::EveryRow) return prepareEveryRow(*data, everyRow, settings, preparing);
  if (key.rowUse == RowUse::PartlyLabelled)
    return preparePartlyLabelled(*data, everyRow, source.testDataset.get(), settings,
                                 key.labelledFraction, preparing);
  return prepare(*data, source.testDataset.get(), settings, preparing);
}

}  // namespace

RowUse usualRowUse(const DataSource& source) {
  return source.dataset() && !source.dataset()->hasTarget() ? RowUse::EveryRow : RowUse::Labelled;
}

PreparedData prepareData(const DataKey& key, const Execution& execution) {
  PreparedData data = splitAndEncode(key, execution);
  if (!key.scalingKernel) return data;
  const auto learned =
      learnScaling(*key.scalingKernel, data, execution.during("Learning the scaling"));
  return learned->applyTo(std::move(data));
}

InputScales learnedScales(const DataKey& key, const Kernel& kernel, const Execution& execution) {
  const PreparedData data = prepareData(key, execution);
  return {learnInputScales(kernel, data, execution.during("Learning the input scales")), false,
          true};
}

PreparedData prepareTrainingRows(DataSource source, const Settings& settings,
                                 const Execution& execution) {
  DataKey key{std::move(source), settings.generated, settings.dataForKernel()};
  key.settings = withSplitChosen(key.settings, key.source);
  if (std::exchange(key.source.testDataset, nullptr)) key.settings.testFraction = 0;
  PreparedData data = prepareData(key, execution);
  data.test = {Matrix(0, data.inputs()), {}};
  return data;
}

}  // namespace bochner
