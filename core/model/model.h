#pragma once

#include <memory>
#include <optional>

#include "core/data/prepared_data.h"
#include "core/features/feature_map.h"
#include "core/model/calibration.h"

namespace bochner {

/// The targets that ridge is fitted to, with each column's mean subtracted. Before that, they are a
/// regression's values or their logarithms, or ±1 for classes.
struct CentredTargets {
  Matrix values;
  RowVector means;
};

/// Codes and centres the targets. Two classes make one column, which is +1 for the second class.
/// More classes make a column each, which is +1 for that class and −1 for the rest.
CentredTargets centredTargets(const Eigen::Ref<const Vector>& targets, const Outcome& outcome);

/// The prediction for each row of scores: the position of the winning class or, for a regression,
/// the score itself.
Vector predictions(const Matrix& scores, const Outcome& outcome);

/// The exponential of a mean logarithm is less than the mean. This is the factor on y + shift that
/// makes up for that, from a logarithmic fit's `predicted` values of held-out rows. It depends only
/// on how the misses of the logarithm spread, so it does not tell a forecast the level of its own
/// rows.
double meanFactor(const Vector& predicted, const Vector& targets, const Outcome& outcome);

/// A model's output for some rows: their scores, any probabilities, and the predictions.
struct Predictions {
  Predictions() = default;
  /// `ofRows` holds the rows' scores. With a calibration, the probabilities decide the classes.
  Predictions(Matrix ofRows, const Outcome& outcome,
              const std::optional<Calibration>& calibration = {});

  Matrix scores;
  Matrix probabilities;  ///< A column for each class; empty without a calibration.
  Vector values;         ///< The predicted values, or the positions of the predicted classes.
};

/// A fitted model. Its sums are z(x)·weights + offsets, which its outcome turns into scores.
struct Model {
  std::shared_ptr<const Schema> schema;
  std::shared_ptr<const FeatureMap> map;
  Matrix weights;
  RowVector offsets;
  /// Whether the model decides between pairs of classes, which then vote to give the classes'
  /// scores (see pairwise.h). Its map is then a KernelMap, and it has an offset for each pair.
  bool pairwise = false;
  std::optional<Calibration> calibration{};
  /// If the model is pairwise, the class of each of the map's centres.
  std::vector<Index> supportClasses{};

  /// The scores of `rows`, which must have been encoded by the schema's encoder.
  Matrix scores(const Rows& rows, const Execution& execution) const;
  Predictions predict(const Rows& rows, const Execution& execution) const {
    return {scores(rows, execution), schema->outcome, calibration};
  }
  /// The scores of each shuffled version of some rows, as in FeatureMap::applyShuffled.
  std::vector<Matrix> shuffledScores(const ShuffledRows& mixed, const Execution& execution) const;
  Matrix scoresOnPlane(const Plane& plane, const Execution& execution) const;
};

}  // namespace bochner
