#include "core/explain/effects.h"

#include <algorithm>

#include "core/base/text.h"

namespace bochner {
namespace {

constexpr Index kRowsForGrid = 50'000;

void giveValue(MatrixRef rows, const Encoder& encoder, Index column, double value) {
  const Encoder::Source& source = encoder.sources()[column];
  const Transform& transform = encoder.inputs()[source.inputs.begin].transform;
  auto inputs = columnsOf(rows, source.inputs);
  inputs.setConstant(source.categorical ? 0 : transform.scaled(value));
  if (source.categorical) inputs.col(static_cast<Index>(value)).setConstant(transform.scaled(1));
}

}  // namespace

EffectGrid::EffectGrid(const Setup& setup, Index whichColumn, Index mostSteps,
                       const Execution& execution)
    : column(whichColumn), training(setup, column, false, kRowsForGrid, execution) {
  constexpr Index kMostCategories = 16;
  if (training.categorical()) {
    steps = training.commonest(std::min(mostSteps, kMostCategories));
    return;
  }
  const std::vector<double> sorted = training.sorted();
  std::unique_copy(sorted.begin(), sorted.end(), std::back_inserter(steps));
  if (steps.empty()) steps = {0};
  if (size() <= mostSteps) return;
  const std::size_t tail = sorted.size() / 100;
  Interval range{sorted[tail], sorted[sorted.size() - 1 - tail]};
  if (range.length() == 0) range = {sorted.front(), sorted.back()};
  even = true;
  steps.resize(mostSteps);
  for (Index k = 0; k < mostSteps; ++k)
    steps[k] = range.at(static_cast<double>(k) / static_cast<double>(mostSteps - 1));
}

std::vector<Matrix> scoresOnGrids(const Model& model, const ConstMatrixRef& rows,
                                  std::span<const EffectGrid> grids, const Execution& execution) {
  const Index across = grids[0].size();
  std::vector<Matrix> scores(across * (grids.size() > 1 ? grids[1].size() : 1));
  const Execution serial = execution.quiet().withThreads(1);
  execution.forEach(std::ssize(scores), [&](Index node, int) {
    Matrix changed = rows;
    giveValue(changed, model.schema->encoder, grids[0].column, grids[0].steps[node % across]);
    if (grids.size() > 1)
      giveValue(changed, model.schema->encoder, grids[1].column, grids[1].steps[node / across]);
    scores[node] = model.scores(changed, serial);
  });
  return scores;
}

Vector responseOf(const Matrix& scores, const std::optional<Calibration>& calibration,
                  Index shownClass) {
  if (calibration) return calibration->probabilities(scores).col(shownClass);
  return scores.col(scores.cols() > 1 ? shownClass : 0);
}

std::string nameOfResponse(const Outcome& outcome, bool calibrated, Index shownClass) {
  if (outcome.task == Task::Regression) return "predicted " + onOneLine(outcome.name);
  return (calibrated ? "probability of " : "score for ") + inQuotes(outcome.classes[shownClass]);
}

}  // namespace bochner
