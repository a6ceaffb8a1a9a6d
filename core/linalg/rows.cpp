#include "core/linalg/rows.h"

#include <array>
#include <numeric>

#include "core/base/errors.h"
#include "core/base/memory_shortage.h"
#include "core/base/text.h"
#include "core/linalg/blas.h"

namespace bochner {
namespace {

void appendEntries(SparseTable& table, SparseRow row) {
  table.inputs.insert(table.inputs.end(), row.inputs.begin(), row.inputs.end());
  table.differences.insert(table.differences.end(), row.differences.begin(), row.differences.end());
  table.endRow();
}

OwnedRows everyRowOf(const Rows& rows, const RowVector& factors) {
  std::vector<Index> all(rows.rows());
  std::iota(all.begin(), all.end(), 0);
  return picked(rows, all, factors);
}

/// Some columns of a matrix, turned so that an input's weights share one line of the cache.
constexpr Index kStripWidth = 8;
using StripSums = Eigen::Matrix<double, kStripWidth, 1>;
using Strip = Eigen::Matrix<double, kStripWidth, Eigen::Dynamic>;

/// Returns the background's product with those columns.
StripSums fillStrip(const ConstMatrixRef& columns, const RowVector& background, Strip& strip) {
  std::array<const double*, kStripWidth> starts{};
  for (Index j = 0; j < kStripWidth; ++j)
    starts[j] = columns.col(std::min(j, columns.cols() - 1)).data();
  StripSums sums = StripSums::Zero();
  for (Index m = 0; m < strip.cols(); ++m) {
    const StripSums weights(starts[0][m], starts[1][m], starts[2][m], starts[3][m], starts[4][m],
                            starts[5][m], starts[6][m], starts[7][m]);
    strip.col(m) = weights;
    sums += background(m) * weights;
  }
  return sums;
}

}  // namespace

void Rows::own(Matrix values) {
  const auto kept = std::make_shared<const Matrix>(std::move(values));
  *this = Rows(*kept);
  owner_ = kept;
  ownedRows_ = rows_;
}

void Rows::own(SparseTable table) {
  const auto kept = std::make_shared<const SparseTable>(std::move(table));
  table_ = kept.get();
  owner_ = kept;
  ownedRows_ = rows_ = std::ssize(kept->starts) - 1;
  cols_ = kept->background.size();
}

double Rows::valuesPerRow() const {
  if (!isSparse()) return static_cast<double>(cols_);
  return static_cast<double>(table_->starts[firstRow_ + rows_] - table_->starts[firstRow_]) /
         static_cast<double>(std::max<Index>(rows_, 1));
}

Rows Rows::block(Block some) const {
  Rows part = *this;
  part.rows_ = some.size;
  part.firstRow_ += some.begin;
  if (values_ != nullptr) part.values_ += some.begin;
  return part;
}

DenseRows Rows::dense() const {
  if (!isSparse()) return {{values_, rows_, cols_, Eigen::OuterStride<>(stride_)}, owner_};
  if (const auto shortage =
          memoryShortage("This cannot keep rows sparse, and filling in " + counted(rows_, "row") +
                             " of " + counted(cols_, "input"),
                         sizeof(double) * static_cast<double>(rows_) * static_cast<double>(cols_)))
    throw SettingsError(*shortage);
  return OwnedRows(columns({0, cols_})).dense();
}

Matrix Rows::columns(Block inputs) const {
  if (!isSparse()) return columnsOf(dense(), inputs);
  Matrix values = largeMatrix(rows_, inputs.size);
  values.rowwise() = columnsOf(background(), inputs);
  for (Index i = 0; i < rows_; ++i) {
    const SparseRow row = entries(i);
    for (auto m = std::lower_bound(row.inputs.begin(), row.inputs.end(), inputs.begin);
         m != row.inputs.end() && *m < inputs.end(); ++m)
      values(i, *m - inputs.begin) += row.differences[m - row.inputs.begin()];
  }
  return values;
}

RowVector Rows::row(Index i) const {
  return block({i, 1}).columns({0, cols_});
}

RowVector Rows::mean() const {
  if (!isSparse()) return dense().colwise().mean();
  return transposeTimes(Vector::Constant(rows_, 1 / static_cast<double>(rows_))).transpose();
}

Vector Rows::squaredNorms() const {
  Vector squares = Vector::Constant(rows_, isSparse() ? background().squaredNorm() : 0);
  if (!isSparse()) {
    const DenseRows values = dense();
    for (Index m = 0; m < cols_; ++m) squares += values.col(m).cwiseAbs2();
    return squares;
  }
  for (Index i = 0; i < rows_; ++i) {
    const auto [inputs, differences] = entries(i);
    for (std::size_t k = 0; k < inputs.size(); ++k)
      squares(i) += differences[k] * (2 * background()(inputs[k]) + differences[k]);
  }
  return squares;
}

void Rows::multiply(const ConstMatrixRef& w, MatrixRef out, double alpha, double beta) const {
  if (!isSparse()) return blas::multiply(blas::Product::AB, dense(), w, out, alpha, beta);
  const Partition strips{w.cols(), kStripWidth};
  Strip strip(kStripWidth, cols_);
  for (Index s = 0; s < strips.count(); ++s) {
    const Block some = strips[s];
    const StripSums shared = fillStrip(columnsOf(w, some), background(), strip);
    for (Index i = 0; i < rows_; ++i) {
      const auto [inputs, differences] = entries(i);
      StripSums sums = shared;
      for (std::size_t k = 0; k < inputs.size(); ++k) sums += differences[k] * strip.col(inputs[k]);
      for (Index j = some.begin; j < some.end(); ++j)
        out(i, j) = alpha * sums(j - some.begin) + (beta == 0 ? 0 : beta * out(i, j));
    }
  }
}

Matrix Rows::times(const ConstMatrixRef& w) const {
  Matrix product(rows_, w.cols());
  multiply(w, product);
  return product;
}

Matrix Rows::transposeTimes(const ConstMatrixRef& u) const {
  Matrix product(cols_, u.cols());
  if (!isSparse()) {
    blas::multiply(blas::Product::AtB, dense(), u, product);
    return product;
  }
  for (Index j = 0; j < u.cols(); ++j) {
    product.col(j) = u.col(j).sum() * background();
    for (Index i = 0; i < rows_; ++i) {
      const auto [inputs, differences] = entries(i);
      for (std::size_t k = 0; k < inputs.size(); ++k)
        product(inputs[k], j) += differences[k] * u(i, j);
    }
  }
  return product;
}

OwnedRows::OwnedRows(const Rows& rows) : Rows(rows) {
  if (!ownsJustThese()) *this = rows.isSparse() ? everyRowOf(rows, {}) : Matrix(rows.dense());
}

bool operator==(const Rows& a, const Rows& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols() || a.isSparse() != b.isSparse()) return false;
  if (!a.isSparse()) return a.dense() == b.dense();
  for (Index i = 0; i < a.rows(); ++i) {
    if (!std::ranges::equal(a.entries(i).inputs, b.entries(i).inputs) ||
        !std::ranges::equal(a.entries(i).differences, b.entries(i).differences))
      return false;
  }
  return a.background() == b.background();
}

OwnedRows picked(const Rows& rows, std::span<const Index> positions, const RowVector& factors) {
  const auto factorOf = [&](Index m) { return factors.size() > 0 ? factors(m) : 1; };
  if (!rows.isSparse()) {
    const DenseRows all = rows.dense();
    Matrix values = largeMatrix(std::ssize(positions), rows.cols());
    for (Index m = 0; m < rows.cols(); ++m) values.col(m) = factorOf(m) * all(positions, m);
    return values;
  }
  SparseTable table{rows.background()};
  for (const Index i : positions) appendEntries(table, rows.entries(i));
  for (Index m = 0; m < factors.size(); ++m) table.background(m) *= factors(m);
  for (std::size_t k = 0; k < table.inputs.size(); ++k)
    table.differences[k] *= factorOf(table.inputs[k]);
  return table;
}

OwnedRows scaled(const Rows& rows, double factor) {
  if (!rows.isSparse()) return Matrix(factor * rows.dense());
  return everyRowOf(rows, RowVector::Constant(rows.cols(), factor));
}

OwnedRows stacked(const Rows& above, const Rows& below) {
  if (!above.isSparse()) {
    Matrix both(above.rows() + below.rows(), above.cols());
    both << above.dense(), below.dense();
    return both;
  }
  SparseTable table{above.background()};
  for (const Rows& part : {above, onBackground(below, above.background())}) {
    for (Index i = 0; i < part.rows(); ++i) appendEntries(table, part.entries(i));
  }
  return table;
}

Rows onBackground(const Rows& rows, const RowVector& background) {
  if (rows.isSparse() && (&rows.background() == &background || rows.background() == background))
    return rows;
  SparseTable table{background};
  for (Index i = 0; i < rows.rows(); ++i) {
    const RowVector differences = rows.row(i) - background;
    for (std::int32_t m = 0; m < differences.size(); ++m) {
      if (differences(m) == 0) continue;
      table.inputs.push_back(m);
      table.differences.push_back(differences(m));
    }
    table.endRow();
  }
  return OwnedRows(std::move(table));
}

}  // namespace bochner
