#include "core/model/model.h"

#include "core/model/pairwise.h"

namespace bochner {

namespace {

Matrix scoresFrom(const Model& model, Matrix sums) {
  sums.rowwise() += model.offsets;
  const Outcome& outcome = model.schema->outcome;
  return model.pairwise ? pairwise::classScores(sums, outcome.classCount())
                        : outcome.scoresFrom(std::move(sums));
}

}  // namespace

CentredTargets centredTargets(const Eigen::Ref<const Vector>& targets, const Outcome& outcome) {
  CentredTargets centred{outcome.fittedFrom(targets), {}};
  if (outcome.task == Task::Classification) {
    const Index firstClass = outcome.classCount() - outcome.outputs();
    centred.values = Matrix::NullaryExpr(targets.size(), outcome.outputs(), [&](Index i, Index j) {
      return static_cast<Index>(targets(i)) == firstClass + j ? 1.0 : -1.0;
    });
  }
  centred.means = centred.values.colwise().mean();
  centred.values.rowwise() -= centred.means;
  return centred;
}

Vector predictions(const Matrix& scores, const Outcome& outcome) {
  if (outcome.task == Task::Regression) return scores;
  if (outcome.outputs() == 1) return (scores.array() > 0).cast<double>();
  return Vector::NullaryExpr(scores.rows(), [&](Index i) {
    Index best = 0;
    scores.row(i).maxCoeff(&best);
    return static_cast<double>(best);
  });
}

double meanFactor(const Vector& predicted, const Vector& targets, const Outcome& outcome) {
  const double shift = outcome.logShift.value_or(0);
  const double drift = (outcome.fittedFrom(targets) - outcome.fittedFrom(predicted)).mean();
  return (targets.mean() + shift) / (predicted.mean() + shift) / std::exp(drift);
}

Predictions::Predictions(Matrix ofRows, const Outcome& outcome,
                         const std::optional<Calibration>& calibration)
    : scores(std::move(ofRows)),
      probabilities(calibration ? calibration->probabilities(scores) : Matrix()),
      values(calibration ? calibration->decide(probabilities) : predictions(scores, outcome)) {}

std::vector<Matrix> Model::shuffledScores(const ShuffledRows& mixed,
                                          const Execution& execution) const {
  std::vector<Matrix> all = map->applyShuffled(mixed, weights, execution);
  for (Matrix& sums : all) sums = scoresFrom(*this, std::move(sums));
  return all;
}

Matrix Model::scores(const Rows& rows, const Execution& execution) const {
  return scoresFrom(*this, map->apply(rows, weights, execution));
}

Matrix Model::scoresOnPlane(const Plane& plane, const Execution& execution) const {
  return scoresFrom(*this, map->applyOnLattice(plane, weights, execution));
}

}  // namespace bochner
