#pragma once

#include <memory>
#include <optional>

#include "core/data/prepared_data.h"
#include "core/features/feature_map.h"
#include "core/model/calibration.h"

namespace bochner {

/// What ridge is fitted to: the values, or ±1 per output, less their means.
struct CentredTargets {
  Matrix values;
  RowVector means;
};

/// Two classes make one column, positive for the second; more make one each, against the rest.
CentredTargets centredTargets(const Eigen::Ref<const Vector>& targets, const Outcome& outcome);

/// The position of the class that each row of scores points to; for regression, the score.
Vector predictions(const Matrix& scores, const Outcome& outcome);

/// What a model says of some rows.
struct Predictions {
  Predictions() = default;
  /// With a calibration, the probabilities decide the classes.
  Predictions(Matrix ofRows, const Outcome& outcome,
              const std::optional<Calibration>& calibration = {});

  Matrix scores;
  Matrix probabilities;  ///< A column for each class; none without a calibration.
  Vector values;         ///< Or positions of classes.
};

/// A fitted model, with scores z(x)·weights + offsets.
struct Model {
  std::shared_ptr<const Schema> schema;
  std::shared_ptr<const FeatureMap> map;
  Matrix weights;
  RowVector offsets;
  bool pairwise = false;  ///< Those are then decisions between pairs of classes, which vote.
  std::optional<Calibration> calibration{};

  /// `rows` are encoded by the schema's encoder.
  Matrix scores(const Rows& rows, const Execution& execution) const;
  Predictions predict(const Rows& rows, const Execution& execution) const {
    return {scores(rows, execution), schema->outcome, calibration};
  }
  /// As FeatureMap::applyMixed.
  std::vector<Matrix> mixedScores(const MixedRows& mixed, const Execution& execution) const;
  Matrix scoresOnPlane(const Plane& plane, const Execution& execution) const;
};

}  // namespace bochner
