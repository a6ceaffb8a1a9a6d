#include "core/training/held_out.h"

#include <cmath>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/features/dense_map.h"
#include "core/learn/metrics.h"
#include "core/linalg/cholesky.h"
#include "core/training/cost.h"

namespace bochner {
namespace {

/// Each row's held-out prediction, with a column per penalty.
using Predictions = Matrix;

/// The first `most` of the rows outside the fold.
std::shared_ptr<const PreparedData> withFoldHeldOut(const PreparedData& data, Index rows,
                                                    Block fold, Index most) {
  std::vector<Index> kept;
  for (Index i = 0; i < rows && std::ssize(kept) < most; ++i) {
    if (i < fold.begin || i >= fold.end()) kept.push_back(i);
  }
  return std::make_shared<PreparedData>(
      PreparedData{data.name,
                   data.schema,
                   {data.train.inputs(kept, Eigen::all), data.train.targets(kept)},
                   {Matrix(0, data.inputs()), {}}});
}

void predictByRefitting(FitKey key, std::span<const double> penalties, Folds folds,
                        Predictions& predicted, const Execution& execution) {
  const FeatureKey whole = key.features;
  for (int f = 0; f < folds.count; ++f) {
    // The rows before the last fold need no copy.
    key.features.data = f + 1 == folds.count
                            ? whole.data
                            : withFoldHeldOut(*whole.data, folds.rows, folds[f], whole.trainRows);
    key.features.trainRows = std::min(whole.trainRows, folds.rows - folds[f].size);
    key.testRows = 0;
    if (const auto problem = memoryProblem(key)) throw SettingsError(*problem);
    const Execution quiet = folds.count * penalties.size() > 1 ? execution.quiet() : execution;
    std::optional<FeatureStage> features;
    if (whole.method->drawsFeatures()) features = drawFeatures(key.features, quiet);
    for (Index p = 0; p < std::ssize(penalties); ++p) {
      key.penalty = penalties[p];
      const Fit fit = features ? fitOnFeatures(*features, key, quiet) : fitFromScratch(key, quiet);
      rowsOf(predicted, folds[f]).col(p) =
          predictions(fit.model.scores(rowsOf(whole.data->train.inputs, folds[f]), quiet),
                      whole.data->outcome());
      execution.report(static_cast<double>(f * penalties.size() + p + 1) /
                       static_cast<double>(folds.count * penalties.size()));
    }
  }
}

/// The normal equations without a fold are those of all rows less the fold's own. The targets'
/// mean differs by fold, so they are given a column of ones to correct it by.
void predictFromOnePass(const FitKey& key, std::span<const double> penalties, Folds folds,
                        Predictions& predicted, const Execution& execution) {
  const Execution quiet = execution.quiet();
  const PreparedData& data = *key.features.data;
  const ConstMatrixRef rows = data.train.sample(folds.rows);
  const auto map = std::dynamic_pointer_cast<const DenseMap>(
      key.features.method->family->draw(key.features.draw, rows, quiet).map);
  const CentredTargets centred =
      centredTargets(data.train.targets.head(folds.rows), data.outcome());
  const Index outputs = centred.values.cols();
  Matrix targets(folds.rows, outputs + 1);
  targets << centred.values / std::max(centred.values.cwiseAbs().maxCoeff(), 1e-300),
      Vector::Ones(folds.rows);
  const double unit = centred.values.cwiseAbs().maxCoeff();

  const auto equationsOf = [&](Block block) {
    NormalEquations part =
        withDesign(map, rowsOf(rows, block))
            .design->normalEquations(rowsOf(targets, block), Precision::Double, quiet);
    part.gram.triangularView<Eigen::StrictlyUpper>().setZero();
    return part;
  };
  const Index columns = map->columns();
  NormalEquations total = folds[0].begin > 0 ? equationsOf({0, folds[0].begin})
                                             : NormalEquations{Matrix::Zero(columns, columns),
                                                               Matrix::Zero(columns, outputs + 1)};
  std::vector<NormalEquations> parts;
  for (int f = 0; f < folds.count; ++f) {
    parts.push_back(equationsOf(folds[f]));
    total.gram += parts[f].gram;
    total.rightSide += parts[f].rightSide;
    execution.report(0.5 * (f + 1) / folds.count);
  }

  const Execution serial = quiet.withThreads(1);
  for (int f = 0; f < folds.count; ++f) {
    const Block fold = folds[f];
    const RowVector shift =
        -rowsOf(centred.values, fold).colwise().sum() / static_cast<double>(folds.rows - fold.size);
    const Matrix sums = total.rightSide - parts[f].rightSide;
    const Matrix rightSide = unit * sums.leftCols(outputs) - sums.col(outputs) * shift;
    Matrix weights(columns, outputs * std::ssize(penalties));
    (penalties.size() > 1 ? quiet : serial).forEach(std::ssize(penalties), [&](Index p, int) {
      const Execution& within = penalties.size() > 1 ? serial : quiet;
      weights.middleCols(p * outputs, outputs) =
          Cholesky([&]() -> Matrix { return total.gram - parts[f].gram; }, penalties[p], within)
              .solve(rightSide, within);
    });
    const Matrix scores = map->apply(rowsOf(rows, fold), weights, quiet);
    for (Index p = 0; p < predicted.cols(); ++p) {
      rowsOf(predicted, fold).col(p) =
          predictions(scores.middleCols(p * outputs, outputs).rowwise() + (centred.means + shift),
                      data.outcome());
    }
    execution.report(0.5 + 0.5 * (f + 1) / folds.count);
  }
}

}  // namespace

Folds Folds::of(Index rows, Index mostForFive) {
  constexpr int kFolds = 5;
  if (rows < kFolds)
    throw DataError("Validation needs at least 5 training rows, but there are " +
                    formatCount(rows) + ".");
  return {rows, rows <= mostForFive ? kFolds : 1};
}

Block Folds::operator[](int fold) const {
  if (count == 1) {
    const Index size = std::min<Index>(rows / 5, 50'000);
    return {rows - size, size};
  }
  const Index begin = rows * fold / count;
  return {begin, rows * (fold + 1) / count - begin};
}

std::string Folds::describe() const {
  return count > 1 ? formatCount(count) + "-fold cross-validation"
                   : "validation on " + counted((*this)[0].size, "held-out row");
}

bool sharesOnePass(const FitKey& key) {
  constexpr double kMostColumns = 2048;
  const Family* family = key.features.method->family;
  // An adaptive map would have seen the rows that are held out.
  if (family == nullptr || family->adaptive || key.solver == Solver::Iterative) return false;
  const DesignCosts costs = family->forecast(key.features.draw, key.features.rows()).design;
  return !costs.sparse && costs.columns <= std::min(kMostColumns, 0.8 * costs.rows);
}

std::vector<double> validationErrors(const FitKey& key, std::span<const double> penalties,
                                     Folds folds, const Execution& execution) {
  const PreparedData& data = *key.features.data;
  Predictions predicted(folds.rows, penalties.size());
  if (sharesOnePass(key)) {
    predictFromOnePass(key, penalties, folds, predicted, execution);
  } else {
    predictByRefitting(key, penalties, folds, predicted, execution);
  }
  const Block heldOut{folds[0].begin, folds.rows - folds[0].begin};
  std::vector<double> errors;
  for (Index p = 0; p < predicted.cols(); ++p) {
    errors.push_back(predictionError(rowsOf(predicted, heldOut).col(p),
                                     rowsOf(data.train.targets, heldOut), data.outcome().task)
                         .value());
  }
  return errors;
}

}  // namespace bochner
