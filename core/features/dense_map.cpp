#include "core/features/dense_map.h"

#include <optional>
#include <utility>

#include "core/features/count_sketch.h"
#include "core/linalg/blas.h"
#include "core/linalg/rounded_gram.h"
#include "core/linalg/symmetric.h"
#include "core/linalg/wave_pass.h"

namespace bochner {
namespace {

// A tile of Z this size stays in the cache between being made and being used.
constexpr Index kTileRows = 240;
constexpr Index kTileColumns = 128;

/// How many rows of Z to make at once. Wide dense rows get few, so that a stop is noticed promptly.
/// Sparse rows get many, since each tile reads the map's parameters for every input, however few
/// rows it has.
Index tileRowsFor(const Rows& rows) {
  if (!rows.isSparse()) return std::clamp<Index>(8 * (250'000 / rows.cols()), 16, kTileRows);
  const Partition tiles{rows.rows(), kGramBlockRows};
  return std::max(kTileRows, rows.rows() / (2 * (tiles.count() / 2 + 1)) + 1);
}

/// The design matrix of a dense map. Z is never stored: each operation makes it again, tile by
/// tile.
class DenseDesign final : public Design {
 public:
  DenseDesign(std::shared_ptr<const DenseMap> map, const Rows& rows)
      : map_(std::move(map)), rows_(rows) {}

  Index rows() const override { return rows_.rows(); }
  Index columns() const override { return map_->columns(); }

  Matrix times(const Matrix& w, const Execution& execution) const override {
    return map_->apply(rows_, w, execution);
  }

  Matrix transposeTimes(const Matrix& u, const Execution& execution) const override {
    Matrix product = Matrix::Zero(columns(), u.cols());
    const Partition blocks{rows(), tileRowsFor(rows_)};
    execution.forEachBlock({columns(), kTileColumns}, [&](Block panel, int) {
      Matrix tile(blocks.blockSize, panel.size);
      for (Index b = 0; b < blocks.count(); ++b) {
        execution.checkStop();
        auto z = tile.topRows(blocks[b].size);
        map_->features(rows_.block(blocks[b]), panel.begin, z);
        blas::multiply(blas::Product::AtB, z, rowsOf(u, blocks[b]), rowsOf(product, panel), 1.0,
                       1.0);
      }
    });
    return product;
  }

  NormalEquations normalEquations(const Matrix& targets, Precision precision,
                                  const Execution& execution) const override {
    if (precision == Precision::Single && costs().roundable) {
      const FloatFeatures& features = inFloats(execution);
      const auto makeRows = [&](Block block, RefOf<float> out) {
        features.write(block, out, execution);
      };
      // Wide rows are best taken many at a time, as each block reads all the map's parameters.
      return accumulateRounded(makeRows, columns(), targets, execution,
                               isWide() ? std::min(kGramBlockRows, rows() / 8 + 1) : 1);
    }
    const Partition panels{columns(), (isWide() ? 1 : 8) * kTileColumns};
    const auto makeRows = [&](Block block, MatrixRef out) {
      for (Index p = 0; p < panels.count(); ++p) {
        execution.checkStop();
        map_->features(rows_.block(block), panels[p].begin, columnsOf(out, panels[p]));
      }
    };
    return accumulateNormalEquations(makeRows, columns(), targets, execution);
  }

  NormalEquations sketchedEquations(const Matrix& targets, Index groupRows,
                                    const Execution& execution) const override {
    return countSketch(inFloats(execution), targets, groupRows, execution);
  }

  Matrix innerProducts(const Execution& execution) const override {
    return map_->innerProducts(rows_, execution);
  }

  NormalProduct normalProduct(const Execution& execution) const override {
    const std::shared_ptr<const WavePass> pass = inFloats(execution).wavePass();
    if (!pass) return Design::normalProduct(execution);
    return std::bind_front(&WavePass::normalProduct, pass);
  }

  DesignCosts costs() const override { return map_->costs(rows_); }

 private:
  bool isWide() const { return rows_.cols() > 500; }

  const FloatFeatures& inFloats(const Execution& execution) const {
    return inFloats_ ? *inFloats_ : inFloats_.emplace(*map_, rows_, execution);
  }

  std::shared_ptr<const DenseMap> map_;
  Rows rows_;
  /// It is made when it is first needed. No lock guards it, so there must be one caller at a time.
  mutable std::optional<FloatFeatures> inFloats_;
};

}  // namespace

void DenseMap::floatFeatures(const Rows& rows, Index firstColumn, RefOf<float> out) const {
  const Partition panels{out.cols(), 64};
  Matrix wide(rows.rows(), panels.blockSize);
  for (Index p = 0; p < panels.count(); ++p) {
    auto z = wide.leftCols(panels[p].size);
    features(rows, firstColumn + panels[p].begin, z);
    columnsOf(out, panels[p]) = z.cast<float>();
  }
}

Matrix DenseMap::apply(const Rows& rows, const Matrix& weights, const Execution& execution) const {
  Matrix scores = Matrix::Zero(rows.rows(), weights.cols());
  const Partition panels{columns(), prefersWideTiles() ? 8 * kTileColumns : kTileColumns};
  execution.forEachBlock({rows.rows(), tileRowsFor(rows)}, [&](Block block, int) {
    const OwnedRows inputs(rows.block(block));
    Matrix tile(block.size, panels.blockSize);
    for (Index p = 0; p < panels.count(); ++p) {
      execution.checkStop();
      auto z = tile.leftCols(panels[p].size);
      features(inputs, panels[p].begin, z);
      blas::multiply(blas::Product::AB, z, rowsOf(weights, panels[p]), rowsOf(scores, block), 1.0,
                     1.0);
    }
  });
  return scores;
}

Matrix DenseMap::innerProducts(const Rows& rows, const Execution& execution) const {
  const Execution quiet = execution.quiet();
  // Small problems are the interactive ones, where a stop must be noticed within a millisecond.
  const Partition panels{columns(), (rows.rows() < 2048 ? 1 : 3) * kTileColumns};
  Matrix products = zeroSymmetric(rows.rows(), execution);
  Matrix panel(rows.rows(), std::min(columns(), panels.blockSize));
  for (Index p = 0; p < panels.count(); ++p) {
    auto z = panel.leftCols(panels[p].size);
    quiet.forEachBlock({rows.rows(), tileRowsFor(rows) / 2}, [&](Block block, int) {
      features(rows.block(block), panels[p].begin, rowsOf(z, block));
    });
    addOuterProduct(products, z, 1, quiet);
    execution.report(static_cast<double>(p + 1) / static_cast<double>(panels.count()));
  }
  return products;
}

DrawnFeatures withDesign(const std::shared_ptr<const DenseMap>& map, const Rows& trainingRows) {
  return {map, std::make_unique<DenseDesign>(map, trainingRows)};
}

FeatureMap::Rescorer projectionsOf(const Rows& rows, const ConstMatrixRef& directions,
                                   const RowVector& biases) {
  Matrix plain = biases.replicate(rows.rows(), 1);
  rows.multiply(directions, plain, 1, 1);
  return [plain = std::move(plain), directions](const FeatureMap::Change& change) {
    Matrix projections = plain(change.chosen, Eigen::all);
    if (change.inputs.size > 0)
      blas::multiply(blas::Product::AB, Matrix(change.after - change.before),
                     rowsOf(directions, change.inputs), projections, 1.0, 1.0);
    return projections;
  };
}

double flopsPerProjection(const Rows& rows) {
  constexpr double kFlopsPerProduct = 2.4;  // A little below BLAS's rate.
  constexpr double kFlopsPerLookUp = 40;
  return (rows.isSparse() ? kFlopsPerLookUp : kFlopsPerProduct) * rows.valuesPerRow();
}

DesignCosts denseCosts(Index rows, double columns, double flopsPerEntry) {
  const double entries = static_cast<double>(rows) * columns;
  return {.rows = static_cast<double>(rows),
          .columns = columns,
          .making = {entries * flopsPerEntry},
          .gram = {1.1 * entries * std::min(static_cast<double>(rows), columns)},
          .product = {2 * entries * (flopsPerEntry + 4)},
          .furtherOutput = {4 * entries}};
}

}  // namespace bochner
