#include "core/analyses/automatic_slice.h"

#include <algorithm>

#include "core/kernels/length_scale.h"
#include "core/measures/importance.h"
#include "core/training/fit.h"
#include "core/validation/validator.h"

namespace bochner {
namespace {

/// Mistakes are counted smoothly, from the scores, as that needs fewer rows.
Importances quickImportances(const PreparedData& data, const Execution& execution) {
  const Validator validator(std::make_shared<PreparedData>(data), planFolds(data));
  const auto part = std::make_shared<const PreparedData>(validator.rowsOfFold(0, 7500));
  const Block heldOut{0, std::min<Index>(part->test.rows(), 2000)};
  Settings settings;
  settings.lengthScale = automaticLengthScale(settings.kernel, part->train.inputs, execution);

  settings.threads = execution.threads();
  FitKey key = fitKey(part, *settings.methods[0], settings);
  key.testRows = 0;
  const Fit fit = fitFromScratch(key, execution);

  const CentredTargets targets =
      centredTargets(rowsOf(part->test.targets, heldOut), data.outcome());
  const Matrix wanted = data.outcome().scoresFrom(targets.values.rowwise() + targets.means);
  const auto lossOf = [&](const Matrix& scores) {
    constexpr double kClearScore = 0.2;
    if (data.outcome().classCount() != 2) return (scores - wanted).stableNorm();
    return -scores.cwiseProduct(wanted).cwiseMax(-kClearScore).cwiseMin(kClearScore).sum();
  };
  return permutationImportances(fit.model, part->test.inputs.block(heldOut).dense(), lossOf,
                                shufflesOf(heldOut.size, heldOut.size < 500 ? 5 : 2), execution);
}

}  // namespace

Slice automaticSlice(const PreparedData& data, const Execution& execution) {
  constexpr Index kFewestRows = 20;
  constexpr Index kMostColumns = 100;
  constexpr Index kMostInputs = 1000;
  constexpr double kTellingShare = 0.5;
  const std::vector<Encoder::Source>& columns = data.schema->encoder.sources();
  if (data.outcome().name.empty() || data.labelledRows() < data.train.rows() ||
      data.train.rows() < kFewestRows || columns.size() < 2 || data.inputs() > kMostInputs)
    return Slice::Kind::Components;
  const bool classes = data.outcome().task == Task::Classification;
  if (std::ssize(columns) > kMostColumns)
    return classes ? Slice::Kind::Classes : Slice::Kind::Components;

  const Importances importances = quickImportances(data, execution.quiet());
  const std::vector<Index> ranking = importances.ranking();
  const double firstTwo = importances.mean(ranking[0]) + importances.mean(ranking[1]);
  if (!(firstTwo > 0)) return Slice::Kind::Components;
  const bool shared =
      firstTwo < kTellingShare * importances.rises.rowwise().mean().cwiseMax(0).sum();
  if (classes && shared &&
      std::none_of(columns.begin(), columns.end(), std::mem_fn(&Encoder::Source::categorical)))
    return Slice::Kind::Classes;
  // The names of categories are easier to read up the side, and north belongs at the top.
  const auto goesUp = [](const Encoder::Source& column) {
    constexpr std::array kLatitudes{"lat", "Lat", "LAT", "latitude", "Latitude", "LATITUDE"};
    return column.categorical || std::ranges::count(kLatitudes, column.name) > 0;
  };
  const bool swaps = goesUp(columns[ranking[0]]) && !goesUp(columns[ranking[1]]);
  return InputPair{columns[ranking[swaps ? 1 : 0]].inputs.begin,
                   columns[ranking[swaps ? 0 : 1]].inputs.begin};
}

}  // namespace bochner
