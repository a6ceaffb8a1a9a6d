#include "core/solvers/basis.h"

#include "core/features/dense_map.h"
#include "core/features/kernel_map.h"
#include "core/linalg/blas.h"
#include "core/linalg/rounded_gram.h"
#include "core/platform/memory.h"

namespace bochner {
namespace {

/// A block of this many values is worth a thread of its own.
constexpr Index kValuesPerBlock = 1 << 18;

/// The rows to use for Σ dᵢzᵢzᵢᵀ, and the root of each one's weight. Rows with more than an even
/// share of the weight are all taken, and the rest by systematic sampling.
std::pair<std::vector<Index>, Vector> weightedSample(const Vector& weights, Index most) {
  const double share =
      (weights.array() > 0).count() > most ? weights.sum() / static_cast<double>(most) : 0;
  std::vector<Index> chosen;
  double owed = share / 2;
  for (Index i = 0; i < weights.size(); ++i) {
    owed += std::min(weights(i), share);
    if (weights(i) <= 0 || owed < share) continue;
    owed -= share;
    chosen.push_back(i);
  }
  return {chosen, weights(chosen).cwiseMax(share).cwiseSqrt()};
}

}  // namespace

Basis::Form Basis::formOf(const DesignCosts& costs) {
  constexpr double kMostSparseValues = 4e6;
  const double values = costs.rows * std::min(costs.rows, costs.columns);
  if (costs.sparse && values > kMostSparseValues) return Form::Remade;
  // Half of the memory is left for everything else.
  const double room = platform::availableMemory() / 2;
  if (costs.rows < costs.columns)
    return (sizeof(double) + sizeof(float)) * values < room ? Form::Factor : Form::Remade;
  return sizeof(float) * values < room ? Form::Held : Form::Remade;
}

Basis::Basis(DrawnFeatures drawn, const Rows& rows, const Execution& execution)
    : rows_(rows.rows()), map_(std::move(drawn.map)), design_(std::move(drawn.design)) {
  const Form form = formOf(design_->costs());
  const auto* dense = dynamic_cast<const DenseMap*>(map_.get());
  const Index width = design_->columns();
  if (form == Form::Factor) {
    holdFactor([&] { return design_->innerProducts(execution); },
               map_->innerProducts(rows.first(16), execution.quiet()).diagonal().mean(), execution);
  } else if (form == Form::Held && dense == nullptr) {
    held_ = design_->times(Matrix::Identity(width, width), execution).cast<float>();
  } else if (form == Form::Held) {
    held_ = largeMatrix<float>(rows_, width);
    const Partition panels{width, rows.cols() > 500 ? 128 : 1024};
    execution.forEachBlock({rows_, 1024}, [&](Block block, int) {
      for (Index p = 0; p < panels.count(); ++p) {
        execution.checkStop();
        dense->floatFeatures(rows.block(block), panels[p].begin, tileOf(held_, block, panels[p]));
      }
    });
  }
}

Basis::Basis(const Kernel& kernel, const Rows& rows, const Execution& execution)
    : rows_(rows.rows()), map_(std::make_shared<KernelMap>(kernel, rows)) {
  holdFactor([&] { return kernelMatrix(kernel, rows, execution); }, kernel.diagonal(rows).mean(),
             execution);
}

/// `size` is that of a typical diagonal entry of K.
void Basis::holdFactor(const std::function<Matrix()>& innerProducts, double size,
                       const Execution& execution) {
  constexpr double kJitter = 1e-10;
  held_ = factor_.emplace(innerProducts, kJitter * size, execution).lower().cast<float>();
  held_.triangularView<Eigen::StrictlyUpper>().setZero();
}

Matrix Basis::times(const Matrix& weights, const Execution& execution) const {
  const auto onFeatures = weights.topRows(weights.rows() - 1);
  if (!isHeld()) return design_->times(onFeatures, execution).rowwise() + weights.bottomRows<1>();
  const MatrixOf<float> w = onFeatures.cast<float>();
  MatrixOf<float> scores(rows_, w.cols());
  execution.forEachBlock(
      {rows_, std::max<Index>(kValuesPerBlock / w.rows(), 2048)}, [&](Block block, int) {
        blas::multiply(blas::Product::AB, rowsOf(held_, block), w, rowsOf(scores, block));
      });
  return scores.cast<double>().rowwise() + weights.bottomRows<1>();
}

Matrix Basis::transposeTimes(const Matrix& u, const Execution& execution) const {
  Matrix sums(columns(), u.cols());
  sums.bottomRows(1) = u.colwise().sum();
  if (!isHeld()) {
    sums.topRows(columns() - 1) = design_->transposeTimes(u, execution);
    return sums;
  }
  const MatrixOf<float> narrow = u.cast<float>();
  MatrixOf<float> product(held_.cols(), u.cols());
  execution.forEachBlock(
      {held_.cols(), std::max<Index>(4 * kValuesPerBlock / rows_, 64)}, [&](Block panel, int) {
        blas::multiply(blas::Product::AtB, columnsOf(held_, panel), narrow, rowsOf(product, panel));
      });
  sums.topRows(product.rows()) = product.cast<double>();
  return sums;
}

Matrix Basis::gram(const Vector& rowWeights, Index mostRows, Precision precision,
                   const Execution& execution) const {
  if (!isHeld()) {
    const NormalEquations plain =
        design_->normalEquations(Vector::Ones(rows_), precision, execution);
    Matrix whole = Matrix::Constant(columns(), columns(), static_cast<double>(rows_));
    whole.leftCols(columns() - 1) << plain.gram.triangularView<Eigen::Lower>().toDenseMatrix(),
        plain.rightSide.transpose();
    return rowWeights.mean() * whole;
  }
  const auto sample = weightedSample(rowWeights, mostRows);
  if (sample.first.empty()) return Matrix::Zero(columns(), columns());
  const auto makeRows = [&](Block block, auto&& out) {
    using Real = std::remove_cvref_t<decltype(out)>::Scalar;
    const Eigen::VectorX<Real> roots =
        sample.second.segment(block.begin, block.size).template cast<Real>();
    for (Index j = 0; j < held_.cols(); ++j) {
      for (Index i = 0; i < block.size; ++i)
        out(i, j) = roots(i) * held_(sample.first[block.begin + i], j);
    }
    out.rightCols(1) = roots;
  };
  const Matrix noTargets = Matrix::Zero(sample.second.size(), 1);
  if (precision == Precision::Double)
    return accumulateNormalEquations(makeRows, columns(), noTargets, execution).gram;
  const auto makeTransposed = [&](Block block, RefOf<float> out) {
    makeRows(block, out.transpose());
  };
  return accumulateRounded(makeTransposed, columns(), noTargets, execution).gram;
}

// With K = LLᵀ, the scores Lw are Kα for α = L⁻ᵀw.
WeightedMap Basis::modelOf(const Matrix& weights, const Execution& execution) const {
  WeightedMap model{map_, weights.topRows(weights.rows() - 1), weights.bottomRows(1)};
  if (!factor_) return model;
  blas::solveTriangular(blas::Solve::LeftLt, factor_->lower(), model.weights);
  if (design_) model.weights = design_->transposeTimes(model.weights, execution);
  return model;
}

}  // namespace bochner
