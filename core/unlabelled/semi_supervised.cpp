#include "core/unlabelled/semi_supervised.h"

#include "core/linalg/cholesky.h"
#include "core/linalg/conjugate_gradients.h"

namespace bochner {
namespace {

/// The problem is ridge on BZ, where B has a row that picks out each labelled row, and for each
/// edge one that gives √(γ·weight)·(f_from − f_to), whose target is 0.
class Differences {
 public:
  Differences(std::vector<Edge> graph, Index rows, Index labelled, double smoothness)
      : edges_(std::move(graph)), rows_(rows), labelled_(labelled) {
    for (Edge& edge : edges_) edge.weight = std::sqrt(smoothness * edge.weight);
  }

  Matrix padded(const Matrix& targets) const {
    Matrix all = Matrix::Zero(labelled_ + std::ssize(edges_), targets.cols());
    all.topRows(labelled_) = targets;
    return all;
  }

  Matrix times(const Matrix& f) const {
    Matrix product = padded(f.topRows(labelled_));
    for (Index j = 0; j < f.cols(); ++j) {
      for (Index e = labelled_; const Edge& edge : edges_)
        product(e++, j) = edge.weight * (f(edge.from, j) - f(edge.to, j));
    }
    return product;
  }

  Matrix transposeTimes(const Matrix& u) const {
    Matrix product = Matrix::Zero(rows_, u.cols());
    product.topRows(labelled_) = u.topRows(labelled_);
    for (Index j = 0; j < u.cols(); ++j) {
      for (Index e = labelled_; const Edge& edge : edges_) {
        product(edge.from, j) += edge.weight * u(e, j);
        product(edge.to, j) -= edge.weight * u(e++, j);
      }
    }
    return product;
  }

 private:
  std::vector<Edge> edges_;
  Index rows_;
  Index labelled_;
};

Solution factorise(const Design& design, const Differences& b, const Matrix& targets, double lambda,
                   const Execution& execution) {
  const Execution quiet = execution.quiet();
  const Index size = design.columns();
  const Partition panels{size, std::clamp<Index>(4'000'000 / design.rows(), 32, 512)};
  Matrix gram(size, size);
  for (Index p = 0; p < panels.count(); ++p) {
    Matrix z = design.times(columnsOf(Matrix::Identity(size, size), panels[p]), quiet);
    quiet.forEach(z.cols(), [&](Index j, int) { z.col(j) = b.transposeTimes(b.times(z.col(j))); });
    columnsOf(gram, panels[p]) = design.transposeTimes(z, quiet);
    execution.report(static_cast<double>(p + 1) / static_cast<double>(panels.count()));
  }
  const Cholesky factor([&] { return gram; }, lambda, quiet);
  return {factor.solve(design.transposeTimes(b.transposeTimes(b.padded(targets)), quiet), quiet),
          {factor.jitter()}};
}

}  // namespace

Solution solveSemiSupervised(FeatureSpace& space, const std::vector<Edge>& graph,
                             const Matrix& targets, double lambda, double smoothness,
                             const Execution& execution) {
  const Differences b(graph, space.rows(), targets.rows(), smoothness);
  const Design* design = space.design();
  if (design != nullptr && !design->costs().sparse && design->columns() <= kMostFactorisedColumns)
    return factorise(*design, b, targets, lambda, execution);

  // The dual: (BKBᵀ + λI)β = the padded targets.
  space.keepSmallKernelMatrix(execution);
  const double ridge = std::max(lambda, 1e-10);
  const auto times = [&](const Matrix& v) -> Matrix {
    return ridge * v + b.times(space.innerProductsTimes(b.transposeTimes(v), execution));
  };
  const IterativeSolution found =
      conjugateGradients({times, b.padded(targets)}, {1e-6, 3000}, execution);
  return {space.weightsOf(b.transposeTimes(found.x), execution),
          {ridge - lambda, found.converged ? std::nullopt : std::optional(found.residual),
           found.steps}};
}

}  // namespace bochner
