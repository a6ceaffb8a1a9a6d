#include "core/model/model.h"

#include "core/features/kernel_map.h"
#include "core/model/pairwise.h"

namespace bochner {

namespace {

Matrix scoresFrom(const Model& model, Matrix sums) {
  sums.rowwise() += model.offsets;
  return model.schema->outcome.scoresFrom(std::move(sums));
}

/// The decisions of all the pairs are held for only a few rows at a time.
Matrix scoresByVote(const Model& model, const Rows& rows, const Execution& execution) {
  constexpr Index kMostDecisions = 500'000;
  const auto& map = dynamic_cast<const KernelMap&>(*model.map);
  const Index classes = model.schema->outcome.classCount();
  const Index perRow = pairwise::columns(classes) + map.columns();
  Matrix scores(rows.rows(), classes);
  execution.forEachBlock(
      {rows.rows(), std::clamp<Index>(kMostDecisions / perRow, 1, 240)}, [&](Block block, int) {
        const Matrix kernel = map.columns() > 0 ? map.kernel()(rows.block(block), map.centres())
                                                : Matrix(block.size, 0);
        rowsOf(scores, block) = pairwise::classScores(
            pairwise::decisions(kernel, model.weights, model.supportClasses).rowwise() +
                model.offsets,
            classes);
      });
  return scores;
}

std::vector<Matrix> shuffledScoresByVote(const Model& model, const ShuffledRows& mixed,
                                         const Execution& execution) {
  const DenseRows given = mixed.rows.dense();
  std::vector<Matrix> all;
  for (const RowOrder& order : mixed.orders) {
    for (const Block inputs : mixed.inputs) {
      Matrix rows = given;
      columnsOf(rows, inputs) = given(order, Eigen::seqN(inputs.begin, inputs.size));
      all.push_back(scoresByVote(model, rows, execution.quiet()));
    }
  }
  return all;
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
  if (pairwise) return shuffledScoresByVote(*this, mixed, execution);
  std::vector<Matrix> all = map->applyShuffled(mixed, weights, execution);
  for (Matrix& sums : all) sums = scoresFrom(*this, std::move(sums));
  return all;
}

Matrix Model::scores(const Rows& rows, const Execution& execution) const {
  if (pairwise) return scoresByVote(*this, rows, execution);
  return scoresFrom(*this, map->apply(rows, weights, execution));
}

Matrix Model::scoresOnPlane(const Plane& plane, const Execution& execution) const {
  if (pairwise) return scoresByVote(*this, plane.points(), execution);
  return scoresFrom(*this, map->applyOnLattice(plane, weights, execution));
}

}  // namespace bochner
