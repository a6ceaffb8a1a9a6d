#include "core/features/sum_map.h"

#include <map>

#include "core/features/dense_map.h"
#include "core/features/grid_map.h"
#include "core/features/wave_map.h"

namespace bochner {
namespace {

class DenseSum final : public DenseMap {
 public:
  explicit DenseSum(SumParts parts)
      : parts_(std::move(parts)), drawn_(dynamic_cast<const DenseMap*>(parts_.drawn.get())) {}

  Index columns() const override { return parts_.factors.size() + parts_.linearColumns; }

  void accept(MapVisitor& visitor, const Matrix& weights) const override {
    visitor.visit(parts_, weights);
  }

  void features(const Rows& rows, Index firstColumn, MatrixRef out) const override {
    const Index drawn = std::clamp<Index>(parts_.factors.size() - firstColumn, 0, out.cols());
    if (drawn > 0) drawn_->features(rows, firstColumn, out.leftCols(drawn));
    for (Index j = 0; j < drawn; ++j) out.col(j) *= parts_.factors(firstColumn + j);
    if (drawn == out.cols()) return;
    const Index firstInput = firstColumn + drawn - parts_.factors.size();
    const Index inputs = std::min(out.cols() - drawn, rows.cols() - firstInput);
    out.middleCols(drawn, inputs) = parts_.slope * rows.columns({firstInput, inputs});
    out.rightCols(out.cols() - drawn - inputs).setConstant(parts_.bias);
  }

  Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                      const Execution& execution) const override {
    return parts_.linearColumns > 0
               ? DenseMap::applyOnPlane(plane, weights, execution)
               : drawn_->applyOnPlane(plane, parts_.onDrawn(weights), execution);
  }

  Rescorer rescorerOf(const Rows& rows, const Matrix& weights,
                      const Execution& execution) const override {
    Rescorer drawn =
        drawn_ != nullptr ? drawn_->rescorerOf(rows, parts_.onDrawn(weights), execution) : nullptr;
    if (parts_.linearColumns == 0) return drawn;
    const auto linear = std::make_shared<const Matrix>(parts_.onInputs(weights));
    const Rescorer project =
        projectionsOf(rows, linear->topRows(rows.cols()), linear->bottomRows(1));
    return [drawn = std::move(drawn), linear, project](const Change& change) -> Matrix {
      return drawn ? drawn(change) + project(change) : project(change);
    };
  }
  Index rowsPerRescorer() const override {
    return drawn_ != nullptr ? drawn_->rowsPerRescorer() : DenseMap::rowsPerRescorer();
  }
  double rescoringCostShare(double changed) const override {
    return drawn_ != nullptr ? drawn_->rescoringCostShare(changed)
                             : changed / static_cast<double>(parts_.linearColumns);
  }

  DesignCosts costs(const Rows& rows) const override {
    const auto all = static_cast<double>(columns());
    const double making = drawn_ != nullptr ? drawn_->costs(rows).making.nominal() : 0;
    DesignCosts costs =
        denseCosts(rows.rows(), all, 4 + making / (all * static_cast<double>(rows.rows())));
    // The terms' sizes may differ by more than single precision can resolve.
    costs.roundable = false;
    return costs;
  }

 private:
  SumParts parts_;
  const DenseMap* drawn_;
};

class GridSum final : public FeatureMap {
 public:
  explicit GridSum(SumParts parts) : parts_(std::move(parts)) {}

  Index columns() const override { return parts_.factors.size(); }

  void accept(MapVisitor& visitor, const Matrix& weights) const override {
    visitor.visit(parts_, weights);
  }

  Matrix apply(const Rows& rows, const Matrix& weights, const Execution& execution) const override {
    return parts_.drawn->apply(rows, parts_.onDrawn(weights), execution);
  }

  Rescorer rescorerOf(const Rows& rows, const Matrix& weights,
                      const Execution& execution) const override {
    return parts_.drawn->rescorerOf(rows, parts_.onDrawn(weights), execution);
  }
  Index rowsPerRescorer() const override { return parts_.drawn->rowsPerRescorer(); }
  double rescoringCostShare(double changed) const override {
    return parts_.drawn->rescoringCostShare(changed);
  }

  Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                      const Execution& execution) const override {
    return parts_.drawn->applyOnPlane(plane, parts_.onDrawn(weights), execution);
  }

  Matrix innerProducts(const Rows& rows, const Execution& execution) const override {
    Matrix products = Matrix::Zero(rows.rows(), rows.rows());
    forEachTerm([&](const GridMap& grids, double share) {
      products.triangularView<Eigen::Lower>() += share * grids.innerProducts(rows, execution);
    });
    return products;
  }

  Vector unmappedSquaredNorms(const Rows& rows, const Execution& execution) const override {
    Vector squares = Vector::Zero(rows.rows());
    forEachTerm([&](const GridMap& grids, double share) {
      squares += share * grids.unmappedSquaredNorms(rows, execution);
    });
    return squares;
  }

 private:
  /// Groups the grids by their factor. For each group, calls `use` with a map of those grids alone,
  /// and the weight that this map's inner products have in those of the sum.
  void forEachTerm(const std::function<void(const GridMap& grids, double share)>& use) const {
    const auto& all = dynamic_cast<const GridMap&>(*parts_.drawn);
    std::map<double, std::vector<RandomGrid>> byFactor;
    for (std::size_t g = 0; g < all.grids().size(); ++g)
      byFactor[parts_.factors(all.gridColumns()[g].begin)].push_back(all.grids()[g]);
    for (auto& [factor, grids] : byFactor) {
      const double share =
          static_cast<double>(grids.size()) / static_cast<double>(all.grids().size());
      use(GridMap(std::move(grids)), factor * factor * share);
    }
  }

  SumParts parts_;
};

/// The design matrix Z·diag(factors), where Z is binning's design matrix without the factors.
class GridSumDesign final : public Design {
 public:
  GridSumDesign(std::shared_ptr<const FeatureMap> map, Vector factors,
                std::unique_ptr<const Design> plain, const Rows& rows)
      : map_(std::move(map)), factors_(std::move(factors)), plain_(std::move(plain)), rows_(rows) {}

  Index rows() const override { return plain_->rows(); }
  Index columns() const override { return plain_->columns(); }
  DesignCosts costs() const override { return plain_->costs(); }

  Matrix times(const Matrix& w, const Execution& execution) const override {
    return plain_->times(factors_.asDiagonal() * w, execution);
  }

  Matrix transposeTimes(const Matrix& u, const Execution& execution) const override {
    return factors_.asDiagonal() * plain_->transposeTimes(u, execution);
  }

  NormalEquations normalEquations(const Matrix& targets, Precision /*precision*/,
                                  const Execution& execution) const override {
    NormalEquations equations = plain_->normalEquations(targets, Precision::Double, execution);
    for (Index j = 0; j < columns(); ++j)
      equations.gram.col(j).tail(columns() - j).array() *=
          factors_(j) * factors_.tail(columns() - j).array();
    equations.rightSide = factors_.asDiagonal() * equations.rightSide;
    return equations;
  }

  Matrix innerProducts(const Execution& execution) const override {
    return map_->innerProducts(rows_, execution);
  }

 private:
  std::shared_ptr<const FeatureMap> map_;
  Vector factors_;
  std::unique_ptr<const Design> plain_;
  Rows rows_;
};

}  // namespace

Matrix SumParts::onInputs(const Matrix& weights) const {
  Matrix scaled = slope * weights.bottomRows(linearColumns);
  scaled.bottomRows(1) = bias * weights.bottomRows(1);
  return scaled;
}

std::vector<Index> drawOfEachColumn(const FeatureMap& map) {
  std::vector<Index> draws;
  if (const auto* grids = dynamic_cast<const GridMap*>(&map)) {
    for (Index g = 0; const Block columns : grids->gridColumns()) draws.resize(columns.end(), g++);
    return draws;
  }
  const auto* waves = dynamic_cast<const WaveMap*>(&map);
  const Index each = waves != nullptr && waves->form() == WaveMap::Form::Pairs ? 2 : 1;
  for (Index column = 0; column < map.columns(); ++column) draws.push_back(column / each);
  return draws;
}

std::shared_ptr<const FeatureMap> sumMap(SumParts parts) {
  if (dynamic_cast<const GridMap*>(parts.drawn.get()) != nullptr)
    return std::make_shared<GridSum>(std::move(parts));
  return std::make_shared<DenseSum>(std::move(parts));
}

DrawnFeatures sumFeatures(SumParts parts, std::unique_ptr<const Design> design, const Rows& rows) {
  const std::shared_ptr<const FeatureMap> map = sumMap(parts);
  if (const auto dense = std::dynamic_pointer_cast<const DenseMap>(map))
    return withDesign(dense, rows);
  return {map,
          std::make_unique<GridSumDesign>(map, std::move(parts.factors), std::move(design), rows)};
}

}  // namespace bochner
