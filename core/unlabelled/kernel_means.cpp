#include <map>
#include <numeric>
#include <utility>

#include "core/base/random.h"
#include "core/unlabelled/unsupervised.h"

namespace bochner {
namespace {

using Assignment = std::vector<Index>;

/// Every start shares each product with K.
std::vector<Assignment> plusPlusStarts(const FeatureSpace& space, Index count,
                                       const Execution& execution) {
  const Index starts = std::clamp<Index>(120 / count, 4, 24);
  const Index rows = space.rows();
  std::vector<Assignment> assignments(starts, Assignment(rows));
  Matrix distances = Matrix::Constant(rows, starts, 4);  // Squared, to the nearest seed.
  RandomStream random(Purpose::Probe, 1);
  for (Index cluster = 0; cluster < count; ++cluster) {
    Matrix seeds = Matrix::Zero(rows, starts);
    for (Index s = 0; s < starts; ++s) {
      double left = random.uniform() * distances.col(s).sum();
      Index row = 0;
      while (row + 1 < rows && (left -= distances(row, s)) > 0) ++row;
      seeds(row, s) = 1;
    }
    // ‖φ(x)‖ is 1, or near enough for a start.
    const Matrix fresh = (2 - 2 * space.innerProductsTimes(seeds, execution).array()).max(0);
    for (Index k = 0; k < fresh.size(); ++k) {
      if (fresh(k) < distances(k)) assignments[k / rows][k % rows] = cluster;
    }
    distances = distances.cwiseMin(fresh);
  }
  return assignments;
}

/// Column c averages the rows of cluster c.
Matrix averaging(const Assignment& clusters, Index count) {
  Matrix u = Matrix::Zero(std::ssize(clusters), count);
  for (Index i = 0; i < u.rows(); ++i) u(i, clusters[i]) = 1;
  return u * u.colwise().sum().cwiseMax(1).cwiseInverse().asDiagonal();
}

}  // namespace

std::vector<Index> winners(const ConstMatrixRef& scores) {
  std::vector<Index> columns(scores.rows());
  for (Index i = 0; i < scores.rows(); ++i) scores.row(i).maxCoeff(&columns[i]);
  return columns;
}

UnsupervisedModel kernelKMeans(const FeatureSpace& space, Index count, const Execution& execution,
                               const std::vector<Index>& start) {
  constexpr int kMostRounds = 300;
  constexpr double kEmptyOffset = -10;  // Below any real score.
  const Index fewMoves = space.rows() / 5000;
  std::vector<Assignment> moving =
      start.empty() ? plusPlusStarts(space, count, execution) : std::vector(1, start);
  UnsupervisedModel best;
  double bestGain = -std::numeric_limits<double>::infinity();
  for (int step = 1; !moving.empty(); ++step) {
    Matrix u(space.rows(), count * std::ssize(moving));
    for (Index s = 0; s < std::ssize(moving); ++s)
      u.middleCols(s * count, count) = averaging(moving[s], count);
    const Matrix products = space.innerProductsTimes(u, execution);
    for (Index s = 0; const Assignment& before : std::exchange(moving, {})) {
      const Block own{count * s++, count};
      const RowVector squares =
          columnsOf(u, own).cwiseProduct(columnsOf(products, own)).colwise().sum();
      const RowVector offsets =
          (columnsOf(u, own).colwise().sum().array() > 0).select(-squares / 2, kEmptyOffset);
      const Matrix scores = columnsOf(products, own).rowwise() + offsets;
      const Assignment after = winners(scores);
      const bool settled = std::inner_product(before.begin(), before.end(), after.begin(), Index{0},
                                              std::plus(), std::not_equal_to()) <= fewMoves;
      if (!settled && step < kMostRounds) {
        moving.push_back(after);
      } else if (const double gain = scores.rowwise().maxCoeff().sum(); gain > bestGain) {
        // The sum of squared distances is a constant less twice this.
        bestGain = gain;
        best = {columnsOf(u, own), offsets, scores, settled};
      }
    }
    execution.report(1 - std::exp(-step / 30.0));
  }
  best.weights = space.weightsOf(best.weights, execution);
  return best;
}

std::vector<Index> pairClusters(const std::vector<Index>& clusters, Index count,
                                const std::vector<Index>& other) {
  const Index groups = std::max<Index>(1 + *std::max_element(other.begin(), other.end()), count);
  Matrix overlaps = Matrix::Zero(count, groups);
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    if (other[i] >= 0) ++overlaps(clusters[i], other[i]);
  }
  std::vector<Index> partners(count);
  for (Index paired = 0; paired < count; ++paired) {
    Index cluster = 0;
    Index group = 0;
    overlaps.maxCoeff(&cluster, &group);
    partners[cluster] = group;
    overlaps.row(cluster).setConstant(-1);
    overlaps.col(group).setConstant(-1);
  }
  return partners;
}

double clusterAgreement(const std::vector<Index>& clusters, Index count,
                        const std::vector<Index>& other) {
  const std::vector<Index> partners = pairClusters(clusters, count, other);
  double agreeing = 0;
  double known = 0;
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    agreeing += partners[clusters[i]] == other[i] ? 1 : 0;
    known += other[i] >= 0 ? 1 : 0;
  }
  return agreeing / std::max(known, 1.0);
}

}  // namespace bochner
