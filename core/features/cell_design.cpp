#include "core/features/cell_design.h"

#include <cmath>
#include <memory>
#include <unordered_map>
#include <utility>

#include "core/base/random.h"
#include "core/features/shared_cells.h"
#include "core/linalg/simd.h"
#include "core/linalg/spatial_order.h"
#include "core/linalg/symmetric.h"

namespace bochner {

Matrix sharedCellFractions(const CellMatrix& a, const CellMatrix& b, const Execution& execution) {
  constexpr Index kTile = 128;
  const Partition panels{a.cols(), 256};
  Matrix fractions = zeroSymmetric(a.rows(), execution);
  forEachLowerTile(a.rows(), kTile, execution, [&](Block rows, Block columns) {
    Matrix part(rows.size, columns.size);
    for (Index p = 0; p < panels.count(); ++p) {
      execution.checkStop();
      const CellMatrix left = tileOf(a, rows, panels[p]);
      const CellMatrix right = tileOf(b, columns, panels[p]);
      simd::countMatches(simd::viewOf(left), simd::viewOf(right), 1 / static_cast<double>(a.cols()),
                         simd::viewOf(part));
      tileOf(fractions, rows, columns) += part;
    }
  });
  return fractions;
}

std::optional<DistinctRows> distinctRows(const CellMatrix& cells, Index most,
                                         const Execution& execution) {
  // Rows are compared by a 64-bit random linear hash of their cell numbers.
  std::vector<std::uint64_t> keys(cells.rows());
  execution.quiet().forEachBlock({cells.rows(), 4096}, [&](Block block, int) {
    RandomStream random(Purpose::Probe, 0);
    for (Index g = 0; g < cells.cols(); ++g) {
      const std::uint64_t multiplier = random.bits();
      for (Index i = block.begin; i < block.end(); ++i)
        keys[i] += multiplier * static_cast<std::uint64_t>(cells(i, g));
    }
  });
  DistinctRows found;
  std::unordered_map<std::uint64_t, Index> positions;
  for (Index i = 0; i < cells.rows(); ++i) {
    if (i % 4096 == 0) execution.checkStop();
    const auto [entry, fresh] = positions.try_emplace(keys[i], std::ssize(found.firsts));
    if (fresh && entry->second == most) return std::nullopt;
    if (fresh) {
      found.firsts.push_back(i);
      found.counts.push_back(0);
    }
    ++found.counts[entry->second];
  }
  return found;
}

CellDesign::CellDesign(CellMatrix cells, std::vector<Block> gridColumns, Rows inputs)
    : cells_(std::move(cells)), gridColumns_(std::move(gridColumns)), inputs_(std::move(inputs)) {}

double CellDesign::entry() const {
  return 1 / std::sqrt(static_cast<double>(grids()));
}

Matrix CellDesign::times(const Matrix& w, const Execution& execution) const {
  Matrix product = Matrix::Zero(rows(), w.cols());
  const Index blockRows = std::clamp<Index>(rows() / (Index{2} * execution.threads()), 256, 65536);
  execution.forEachBlock({rows(), blockRows}, [&](Block block, int) {
    for (Index output = 0; output < w.cols(); ++output) {
      double* sums = product.col(output).data();
      for (Index g = 0; g < grids(); ++g) {
        execution.checkStop();
        const std::int32_t* cells = cells_.col(g).data();
        const double* weights = &w(gridColumns_[g].begin, output);
        for (Index i = block.begin; i < block.end(); ++i) sums[i] += weights[cells[i]];
      }
    }
    rowsOf(product, block) *= entry();
  });
  return product;
}

Matrix CellDesign::transposeTimes(const Matrix& u, const Execution& execution) const {
  Matrix product(columns(), u.cols());
  execution.forEachBlock({grids(), std::max<Index>(65536 / rows(), 1)}, [&](Block block, int) {
    for (Index g = block.begin; g < block.end(); ++g) {
      auto ofGrid = rowsOf(product, gridColumns_[g]);
      ofGrid.setZero();
      const std::int32_t* cells = cells_.col(g).data();
      for (Index output = 0; output < u.cols(); ++output) {
        execution.checkStop();
        double* sums = ofGrid.col(output).data();
        const double* values = u.col(output).data();
        for (Index i = 0; i < u.rows(); ++i) sums[cells[i]] += values[i];
      }
      ofGrid *= entry();
    }
  });
  return product;
}

const SharedCells& CellDesign::shared(const Execution& execution) const {
  if (!shared_)
    shared_ = std::make_shared<SharedCells>(cells_, gridColumns_, spatialOrder(inputs_, execution),
                                            execution);
  return *shared_;
}

Vector CellDesign::innerProductsTimes(const Vector& u, const Execution& execution) const {
  const SharedCells& cells = shared(execution);
  Vector product(u.size());
  product(cells.order()) = cells.times(u(cells.order()), 0, execution);
  return product;
}

DualSystem CellDesign::dualSystem(const Matrix& targets, double lambda,
                                  const Execution& execution) const {
  const SharedCells& cells = shared(execution);
  const auto times = [&cells, lambda, execution](const Matrix& v) {
    Matrix image(v.rows(), v.cols());
    for (Index j = 0; j < v.cols(); ++j) image.col(j) = cells.times(v.col(j), lambda, execution);
    return image;
  };
  return {{times, targets(cells.order(), Eigen::all)}, cells.order()};
}

// With few cells, many rows of Z are identical. Each distinct row is then multiplied only once, and
// weighted by its number of copies.
NormalProduct CellDesign::normalProduct(const Execution& execution) const {
  constexpr Index kMostKinds = 500'000;
  const std::optional<DistinctRows> distinct =
      distinctRows(cells_, std::min(rows() / 2, kMostKinds), execution);
  if (!distinct) return Design::normalProduct(execution);
  const auto kinds =
      std::make_shared<CellDesign>(cells_(distinct->firsts, Eigen::all), gridColumns_, Rows());
  const Vector counts = Vector::Map(distinct->counts.data(), kinds->rows());
  return [this, kinds, counts](const Matrix& v, const Matrix& offsets, const Execution& now) {
    Matrix product = kinds->transposeTimes(counts.asDiagonal() * kinds->times(v, now), now);
    if (offsets.size() > 0) product += transposeTimes(offsets, now);
    return product;
  };
}

NormalEquations CellDesign::normalEquations(const Matrix& targets, Precision /*precision*/,
                                            const Execution& execution) const {
  Matrix gram = zeroSymmetric(columns(), execution);
  execution.forEach(grids(), [&](Index h, int) {
    for (Index g = h; g < grids(); ++g) {
      execution.checkStop();
      auto counts = tileOf(gram, gridColumns_[g], gridColumns_[h]);
      counts.setZero();
      for (Index i = 0; i < targets.rows(); ++i) counts(cells_(i, g), cells_(i, h)) += 1;
      counts /= static_cast<double>(grids());
    }
  });
  return {std::move(gram), transposeTimes(targets, execution.quiet())};
}

Matrix CellDesign::innerProducts(const Execution& execution) const {
  return sharedCellFractions(cells_, cells_, execution);
}

DesignCosts CellDesign::costs() const {
  return costsOf(static_cast<double>(rows()), static_cast<double>(grids()),
                 static_cast<double>(columns()));
}

DesignCosts CellDesign::costsOf(double rows, double grids, double columns) {
  // A grid with many cells outgrows the cache.
  const Work product{.scatters = 2 * rows * grids * std::min(1 + columns / grids / 150'000, 3.0)};
  return {.rows = rows,
          .columns = columns,
          .gram = rows < columns ? Work{rows * rows * grids}
                                 : Work{.scatters = rows * grids * grids / 2},
          .product = product,
          .furtherOutput = product,
          .sparse = true};
}

}  // namespace bochner
