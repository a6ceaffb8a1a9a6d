#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/linalg/matrix.h"

namespace bochner {

/// Sparse rows in compressed-row form. Each row is stored as its differences from one `background`
/// row, which it mostly equals. The background need not be zero, because scaling moves a column's
/// zeros to some other value.
struct SparseTable {
  RowVector background;
  std::vector<Index> starts{0};  ///< Row i has the entries from starts[i] to starts[i + 1].
  /// The input (column) of each entry. These ascend within a row.
  std::vector<std::int32_t> inputs{};
  std::vector<double> differences{};  ///< Each entry's value less its input's background.

  /// Finishes a row, which holds the entries that were added since the last call.
  void endRow() { starts.push_back(std::ssize(inputs)); }
};

/// The entries of one row of a SparseTable.
struct SparseRow {
  std::span<const std::int32_t> inputs;
  std::span<const double> differences;
};

/// A read-only view of a dense matrix. If it is given the `owner` of the values, it keeps them
/// alive.
class DenseRows : public Eigen::Map<const Matrix, 0, Eigen::OuterStride<>> {
 public:
  DenseRows(const Map& values, std::shared_ptr<const void> owner)
      : Map(values), owner_(std::move(owner)) {}

 private:
  std::shared_ptr<const void> owner_;
};

/// A view of some examples' inputs, whether dense or sparse. A matrix that it was made from must
/// outlive it.
class Rows {
 public:
  Rows() = default;

  template <class Dense>
  Rows(const Eigen::DenseBase<Dense>& values) : rows_(values.rows()), cols_(values.cols()) {
    if constexpr ((Dense::Flags & Eigen::DirectAccessBit) != 0 && !Dense::IsRowMajor) {
      values_ = values.derived().data();
      stride_ = values.derived().outerStride();
    } else {
      own(Matrix(values));
    }
  }

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  bool isSparse() const { return table_ != nullptr; }

  /// How many values an average row holds.
  double valuesPerRow() const;

  Rows block(Block some) const;
  /// The first `count` rows, or all of them if there are fewer.
  Rows first(Index count) const { return block({0, std::min(count, rows_)}); }

  /// The rows as a dense matrix. Sparse rows are expanded into a new one, which throws
  /// SettingsError if there is too little memory.
  DenseRows dense() const;
  /// A dense copy of the columns in `inputs`.
  Matrix columns(Block inputs) const;
  RowVector row(Index i) const;
  RowVector mean() const;
  Vector squaredNorms() const;

  /// out ← alpha·X·w + beta·out, where X is the matrix of these rows. With beta = 0, `out` may be
  /// uninitialised.
  void multiply(const ConstMatrixRef& w, MatrixRef out, double alpha = 1, double beta = 0) const;
  Matrix times(const ConstMatrixRef& w) const;
  Matrix transposeTimes(const ConstMatrixRef& u) const;

  /// Calls visit(row, input, value) for each stored value. Sparse rows store only the values that
  /// differ from the background.
  template <class Visit>
  void forEachValue(const Visit& visit) const {
    for (Index m = 0; !isSparse() && m < cols_; ++m) {
      for (Index i = 0; i < rows_; ++i) visit(i, m, values_[i + m * stride_]);
    }
    for (Index i = 0; isSparse() && i < rows_; ++i) {
      const SparseRow held = entries(i);
      for (std::size_t k = 0; k < held.inputs.size(); ++k)
        visit(i, held.inputs[k], background()(held.inputs[k]) + held.differences[k]);
    }
  }

  /// background() and entries() may be called only on sparse rows.
  const RowVector& background() const { return table_->background; }
  SparseRow entries(Index i) const {
    const auto begin = static_cast<std::size_t>(table_->starts[firstRow_ + i]);
    const auto count = static_cast<std::size_t>(table_->starts[firstRow_ + i + 1]) - begin;
    return {{table_->inputs.data() + begin, count}, {table_->differences.data() + begin, count}};
  }

 protected:
  void own(Matrix values);
  void own(SparseTable table);
  bool ownsJustThese() const { return owner_ && rows_ == ownedRows_; }

 private:
  Index rows_ = 0;
  Index cols_ = 0;
  const double* values_ = nullptr;
  Index stride_ = 0;
  const SparseTable* table_ = nullptr;
  Index firstRow_ = 0;
  std::shared_ptr<const void> owner_;
  Index ownedRows_ = 0;
};

/// Rows that own their values. The values never change, so copies share them.
class OwnedRows : public Rows {
 public:
  OwnedRows() = default;
  OwnedRows(Matrix values) { own(std::move(values)); }
  OwnedRows(SparseTable table) { own(std::move(table)); }
  explicit OwnedRows(const Rows& rows);

  /// The first rows, without a copy. They keep all the values alive.
  OwnedRows sharingFirst(Index count) const {
    OwnedRows some;
    static_cast<Rows&>(some) = first(count);
    return some;
  }
};

/// Whether `a` and `b` hold the same values, and are both dense or both sparse with one background.
bool operator==(const Rows& a, const Rows& b);

/// A copy of the rows at `positions`. If `factors` is not empty, each input is multiplied by its
/// factor.
OwnedRows picked(const Rows& rows, std::span<const Index> positions, const RowVector& factors = {});

OwnedRows scaled(const Rows& rows, double factor);

/// The rows of `above`, and then those of `below`.
OwnedRows stacked(const Rows& above, const Rows& below);

/// `rows` in sparse form, stored as their differences from `background`.
Rows onBackground(const Rows& rows, const RowVector& background);

}  // namespace bochner
