#include "core/data/partly_labelled.h"

#include <map>

#include "core/base/errors.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/split.h"

namespace bochner {
namespace {

bool hasLabel(const Dataset& data, Index row) {
  return data.hasTarget() && !std::isnan(data.target.values[row]);
}

std::vector<Index> rowsWhere(const Dataset& data, bool labelled) {
  std::vector<Index> rows;
  for (Index row = 0; row < data.rows(); ++row) {
    if (hasLabel(data, row) == labelled) rows.push_back(row);
  }
  return rows;
}

/// `targets` are of all of `everyRow`.
PreparedData withTrainingRows(const Dataset& everyRow, const std::vector<Index>& rows,
                              const Vector& targets, Outcome outcome, const DataSettings& settings,
                              const Execution& execution) {
  if (rows.size() < 2)
    throw DataError(everyRow.name + " has " + counted(std::ssize(rows), "row") +
                    "; at least 2 are needed.");
  Encoder encoder(everyRow, rows, settings, execution);
  Examples train{encoder.encode(everyRow, rows, execution), targets(rows), rows};
  Examples test{Matrix(0, train.inputs.cols()), {}};
  return {everyRow.name, std::make_shared<Schema>(Schema{std::move(encoder), std::move(outcome)}),
          std::move(train), std::move(test), everyRow.notes};
}

}  // namespace

PreparedData prepareEveryRow(const Dataset& data, const Dataset& everyRow,
                             const DataSettings& settings, const Execution& execution) {
  Vector targets = Vector::Constant(everyRow.rows(), NAN);
  Outcome outcome;
  if (data.hasTarget()) {
    std::vector<Message> notes;
    outcome = findOutcome(data, settings);
    const Vector known = targetValues(data, outcome, notes);
    for (Index k = 0; const Index row : rowsWhere(everyRow, true)) targets(row) = known(k++);
  }
  return withTrainingRows(everyRow,
                          shuffledIndices(everyRow.rows(), {Purpose::Split, settings.splitSeed}),
                          targets, outcome, settings, execution);
}

PreparedData preparePartlyLabelled(const Dataset& data, const Dataset& everyRow,
                                   const Dataset* testData, const DataSettings& settings,
                                   double keptShare, const Execution& execution) {
  std::vector<Message> notes;
  if (settings.targetScale != TargetScale::None)
    throw SettingsError("target-scale is log, but a semi-supervised fit cannot take that.");
  const Outcome outcome = withTargetScale(findOutcome(data, settings), data, TargetScale::None);
  const Vector known = targetValues(data, outcome, notes);
  const Split split =
      splitOf(data, known, outcome, settings, testData != nullptr ? 0 : settings.testFraction);
  const auto stratumOf = [&](Index row) {
    return outcome.task == Task::Classification ? known(row) : 0;
  };
  std::map<double, Index> quotas;
  for (const Index row : split.train) ++quotas[stratumOf(row)];
  for (auto& [stratum, quota] : quotas)
    quota = std::max(nearestWhole(keptShare * static_cast<double>(quota)), Index{1});

  const std::vector<Index> places = rowsWhere(everyRow, true);
  Vector targets = Vector::Constant(everyRow.rows(), NAN);
  std::vector<Index> rows;
  std::vector<Index> unlabelled = rowsWhere(everyRow, false);
  for (const Index row : split.train) {
    const bool kept = quotas[stratumOf(row)]-- > 0;
    (kept ? rows : unlabelled).push_back(places[row]);
    if (kept) targets(places[row]) = known(row);
  }
  for (const Index k :
       shuffledIndices(std::ssize(unlabelled), {Purpose::Split, settings.splitSeed, 2}))
    rows.push_back(unlabelled[k]);

  PreparedData prepared = withTrainingRows(everyRow, rows, targets, outcome, settings, execution);
  addTestRows(prepared, data, known, split, testData, settings, execution);
  return prepared;
}

}  // namespace bochner
