#include "core/solvers/ridge_path.h"

#include "core/base/memory_shortage.h"
#include "core/features/float_features.h"
#include "core/linalg/blas.h"
#include "core/linalg/rounded_gram.h"
#include "core/linalg/tridiagonal.h"
#include "core/solvers/ridge.h"
#include "core/solvers/shifted_systems.h"

namespace bochner {
namespace {

/// A fold's mean differs from the whole's, so the targets get a column of ones to correct it by.
Matrix withOnes(const Matrix& targets) {
  Matrix both(targets.rows(), targets.cols() + 1);
  both << targets, Vector::Ones(targets.rows());
  return both;
}

/// Turns anything that is linear in those columns into the same for the targets without the fold.
Matrix recentred(const Matrix& ofBoth, const Matrix& targets, const std::vector<Index>& fold) {
  return ofBoth.leftCols(targets.cols()) - ofBoth.col(targets.cols()) * meanWithout(fold, targets);
}

void addWholeFits(PathSolution& path, ShiftedSolutions whole, const Matrix& rightSide,
                  const PathProblem& problem, Precision precision) {
  const Index outputs = rightSide.cols();
  for (Index p = 0; p < std::ssize(problem.penalties); ++p)
    path.summaries.push_back(
        {.jitter = whole.jitters[p],
         .evidence = ridgeEvidence(
             problem.targets, rightSide, whole.x.middleCols(p * outputs, outputs),
             whole.logDeterminants[p], problem.penalties[p] + whole.jitters[p], precision)});
  path.weights = std::move(whole.x);
}

/// Some rows' share of the normal equations, and what it takes to score those rows afterwards.
class PathPart {
 public:
  PathPart() = default;

  /// Single precision is for a fold, whose features are then kept.
  PathPart(std::shared_ptr<const DenseMap> map, const Rows& rows, const Matrix& targets,
           Precision precision, const Execution& execution)
      : map_(std::move(map)) {
    if (rows.rows() == 0) {
      equations = {Matrix::Zero(map_->columns(), map_->columns()),
                   Matrix::Zero(map_->columns(), targets.cols())};
    } else if (precision == Precision::Double) {
      rows_ = rows;
      equations = withDesign(map_, rows).design->normalEquations(targets, precision, execution);
    } else {
      transposed_ = largeMatrix<float>(map_->columns(), rows.rows());
      const FloatFeatures features(*map_, rows, execution);
      const auto makeAndKeep = [&](Block block, RefOf<float> out) {
        features.write(block, out, execution);
        columnsOf(transposed_, block) = out;
      };
      equations = accumulateRounded(makeAndKeep, map_->columns(), targets, execution);
    }
    equations.gram.triangularView<Eigen::StrictlyUpper>().setZero();
  }

  Matrix scores(const Matrix& weights, const Execution& execution) const {
    if (transposed_.size() == 0 && rows_.rows() == 0) return Matrix(0, weights.cols());
    if (transposed_.size() == 0) return map_->apply(rows_, weights, execution);
    const double unit = std::max(weights.cwiseAbs().maxCoeff(), 1e-300);
    const MatrixOf<float> narrow = (weights / unit).cast<float>();
    MatrixOf<float> sums(transposed_.cols(), weights.cols());
    execution.forEachBlock({sums.rows(), 96}, [&](Block block, int) {
      blas::multiply(blas::Product::AtB, columnsOf(transposed_, block), narrow,
                     rowsOf(sums, block));
    });
    return unit * sums.cast<double>();
  }

  NormalEquations equations;

 private:
  std::shared_ptr<const DenseMap> map_;
  Rows rows_;
  MatrixOf<float> transposed_;  ///< Zᵀ, in single precision only.
};

class PrimalPath final : public RidgePath {
 public:
  PrimalPath(const std::shared_ptr<const DenseMap>& map, const Rows& rows,
             std::span<const OwnedRows> heldOutRows, PathProblem problem,
             const Execution& execution)
      : problem_(std::move(problem)), parts_(problem_.folds.size()) {
    const Execution quiet = execution.quiet();
    const Matrix targets = withOnes(problem_.targets);
    const auto makePart = [&](Index f) {
      parts_[f] = {map, heldOutRows[f].first(std::ssize(problem_.folds[f])),
                   targets(problem_.folds[f], Eigen::all), precision_, quiet};
    };
    // The first fold stands for all, and settles whether floats will do.
    if (mayUseFloats(*map, rows)) {
      precision_ = Precision::Single;
      makePart(0);
      if (!(roundingError(quiet) < kRidgeTolerance)) precision_ = Precision::Double;
    }
    const Index first = precision_ == Precision::Single ? 1 : 0;
    execution.asPart([](double part) { return part / 2; })
        .forEach(std::ssize(parts_) - first, [&](Index f, int) { makePart(first + f); });

    total_ = {Matrix::Zero(map->columns(), map->columns()),
              Matrix::Zero(map->columns(), targets.cols())};
    const auto add = [&](const PathPart& part) {
      total_.gram += part.equations.gram;
      total_.rightSide += part.equations.rightSide;
    };
    std::for_each(parts_.begin(), parts_.end(), add);
    // There may be millions of other rows, but they then come first, and need no copy.
    if (const std::vector<Index> rest = neverHeldOut(); !rest.empty())
      add({map,
           rest.back() + 1 == std::ssize(rest) ? rows.first(std::ssize(rest)) : picked(rows, rest),
           targets(rest, Eigen::all), Precision::Double, quiet});
  }

  const Matrix& gram() const override { return total_.gram; }

  PathSolution solve(Scope scope, const Execution& execution) const override {
    const Execution quiet = execution.quiet();
    const Index folds = std::ssize(parts_);
    PathSolution path{std::vector<Matrix>(folds), std::vector<Matrix>(folds)};
    // Where Z was rounded, the folds need be solved no better than that allows, so they can iterate
    // with the help of the whole. Otherwise the whole is solved beside them, if at all.
    std::optional<ShiftedSystems> whole;
    if (precision_ == Precision::Single) whole.emplace(total_.gram, problem_.penalties, quiet);
    execution.forEach(folds + (scope == Scope::FoldsAndWhole ? 1 : 0), [&](Index f, int) {
      if (f < folds) {
        path.foldWeights[f] = weightsWithout(f, whole, quiet);
        path.heldOut[f] = parts_[f].scores(path.foldWeights[f], quiet);
        return;
      }
      const Matrix rightSide = total_.rightSide.leftCols(problem_.targets.cols());
      addWholeFits(
          path,
          whole ? whole->solve(rightSide, quiet)
                : ShiftedSystems(total_.gram, problem_.penalties, quiet).solve(rightSide, quiet),
          rightSide, problem_, precision_);
    });
    return path;
  }

 private:
  /// The weights for each λ of the fit that holds out one fold.
  Matrix weightsWithout(Index f, const std::optional<ShiftedSystems>& whole,
                        const Execution& execution) const {
    const NormalEquations& own = parts_[f].equations;
    const Matrix& targets = problem_.targets;
    const double share =
        1 - static_cast<double>(problem_.folds[f].size()) / static_cast<double>(targets.rows());
    ShiftedSystems::Subset rest{
        total_.gram - own.gram,
        recentred(total_.rightSide - own.rightSide, targets, problem_.folds[f]),
        share * targets.colwise().squaredNorm(), share};
    if (auto found = whole ? whole->iterateOn(rest, kRidgeTolerance / 10, execution) : std::nullopt)
      return std::move(*found);
    return ShiftedSystems(rest.gram, problem_.penalties, execution)
        .solve(rest.rightSide, execution)
        .x;
  }

  bool mayUseFloats(const DenseMap& map, const Rows& rows) const {
    constexpr double kLeastWork = 2e9;
    constexpr double kMostKeptBytes = 2e8;
    const DesignCosts costs = map.costs(rows);
    const double bytes = sizeof(float) * costs.rows * costs.columns;
    return costs.roundable && parts_.size() > 1 && costs.gram.flops > kLeastWork &&
           bytes < kMostKeptBytes && !memoryShortage({}, 2 * bytes);
  }

  /// How far rounding would move the fitted values, for the least λ. The whole Gram matrix is about
  /// the first fold's times the number of folds.
  double roundingError(const Execution& execution) const {
    const NormalEquations& part = parts_[0].equations;
    const auto folds = static_cast<double>(parts_.size());
    const double least = *std::min_element(problem_.penalties.begin(), problem_.penalties.end());
    const Cholesky factor([&] { return part.gram; }, least / folds, execution);
    return RoundingEffect(part.rounding, factor, execution).onFittedValues() / std::sqrt(folds);
  }

  std::vector<Index> neverHeldOut() const {
    std::vector<bool> held(problem_.targets.rows());
    for (const std::vector<Index>& fold : problem_.folds) {
      for (const Index row : fold) held[row] = true;
    }
    std::vector<Index> rest;
    for (Index row = 0; row < std::ssize(held); ++row) {
      if (!held[row]) rest.push_back(row);
    }
    return rest;
  }

  PathProblem problem_;
  Precision precision_ = Precision::Double;
  std::vector<PathPart> parts_;
  NormalEquations total_;
};

/// With H = (K + λI)⁻¹ and α = Hy, a fold's held-out residuals are (H_ff)⁻¹α_f.
class DualPath final : public RidgePath {
 public:
  DualPath(Matrix kernelMatrix, PathProblem problem)
      : kernel_(std::move(kernelMatrix)), problem_(std::move(problem)) {}

  const Matrix& gram() const override { return kernel_; }

  PathSolution solve(Scope /*scope*/, const Execution& execution) const override {
    const Execution quiet = execution.quiet();
    const Index outputs = problem_.targets.cols();
    const Index count = std::ssize(problem_.penalties);
    const Tridiagonal form(kernel_, quiet);
    const Matrix targets = withOnes(problem_.targets);
    const Matrix rotated = form.rotated(targets);
    const Matrix q = form.rotation(quiet);

    PathSolution path;
    std::vector<Matrix> rotationOfFolds;
    for (const std::vector<Index>& fold : problem_.folds) {
      rotationOfFolds.emplace_back(q(fold, Eigen::all));
      path.heldOut.emplace_back(fold.size(), count * outputs);
    }
    ShiftedSolutions whole{Matrix(q.rows(), count * outputs), problem_.penalties,
                           std::vector<double>(count)};
    std::vector<ShiftedTridiagonal> factors;
    Matrix solved(q.rows(), count * targets.cols());
    for (Index p = 0; p < count; ++p)
      solved.middleCols(p * targets.cols(), targets.cols()) =
          factors.emplace_back(form.shifted(problem_.penalties[p])).solve(rotated);
    const Matrix alphas = Rows(q).times(solved);
    const Execution serial = quiet.withThreads(1);
    execution.forEach(count, [&](Index p, int) {
      const ShiftedTridiagonal& factor = factors[p];
      const auto alpha = alphas.middleCols(p * targets.cols(), targets.cols());
      whole.x.middleCols(p * outputs, outputs) = alpha.leftCols(outputs);
      whole.logDeterminants[p] = factor.logDeterminant();
      for (std::size_t f = 0; f < problem_.folds.size(); ++f) {
        const std::vector<Index>& fold = problem_.folds[f];
        const auto blockOfInverse = [&] {
          Matrix block = Matrix::Zero(std::ssize(fold), std::ssize(fold));
          blas::square(blas::Product::ABt, factor.whiten(rotationOfFolds[f]), block);
          return block;
        };
        const Matrix residuals =
            Cholesky(blockOfInverse, 0, serial).solve(alpha(fold, Eigen::all), serial);
        path.heldOut[f].middleCols(p * outputs, outputs) =
            recentred(targets(fold, Eigen::all) - residuals, problem_.targets, fold);
      }
    });
    addWholeFits(path, std::move(whole), problem_.targets, problem_, Precision::Double);
    return path;
  }

 private:
  Matrix kernel_;
  PathProblem problem_;
};

}  // namespace

RowVector meanWithout(const std::vector<Index>& fold, const Matrix& targets) {
  return -targets(fold, Eigen::all).colwise().sum() /
         static_cast<double>(targets.rows() - std::ssize(fold));
}

std::unique_ptr<RidgePath> RidgePath::primal(const std::shared_ptr<const DenseMap>& map,
                                             const Rows& rows,
                                             std::span<const OwnedRows> heldOutRows,
                                             PathProblem problem, const Execution& execution) {
  return std::make_unique<PrimalPath>(map, rows, heldOutRows, std::move(problem), execution);
}

std::unique_ptr<RidgePath> RidgePath::dual(Matrix kernelMatrix, PathProblem problem) {
  return std::make_unique<DualPath>(std::move(kernelMatrix), std::move(problem));
}

}  // namespace bochner
