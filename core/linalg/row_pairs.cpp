#include "core/linalg/row_pairs.h"

#include <cmath>

#include "core/linalg/blas.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

using simd::Fold;

/// A distance that is found as a difference of sums has lost six digits if it is under this share
/// of them, and is then found again directly.
constexpr double kCancelledShare = 1e-6;

constexpr Index kFewestInputsForProduct = 48;

bool isSum(Fold fold) {
  return fold == Fold::SumOfSquares || fold == Fold::SumOfMagnitudes;
}

bool areSameRows(const DenseRows& x, const DenseRows& y) {
  return x.data() == y.data() && x.rows() == y.rows() && x.outerStride() == y.outerStride();
}

/// Wide rows are copied a stretch of inputs at a time, which then stays in the cache.
void foldDirectly(Fold fold, const DenseRows& x, const DenseRows& y, double scale, MatrixRef out) {
  const Partition stretches{x.cols(), 128};
  if (stretches.count() <= 1 || y.rows() < 4)
    return simd::foldPairs(fold, simd::viewOf(x), simd::viewOf(y), scale, simd::viewOf(out));
  out.setConstant(isSum(fold) ? 0 : 1);
  Matrix part(out.rows(), out.cols());
  for (Index s = 0; s < stretches.count(); ++s) {
    const Matrix left = columnsOf(x, stretches[s]);
    const Matrix right = columnsOf(y, stretches[s]);
    simd::foldPairs(fold, simd::viewOf(left), simd::viewOf(right), scale, simd::viewOf(part));
    if (isSum(fold)) {
      out += part;
    } else {
      out.array() *= part.array();
    }
  }
}

/// ‖x‖² + ‖y‖² − 2x·y. False if so many pairs cancel that a direct fold is quicker.
bool squaresByProduct(const DenseRows& x, const DenseRows& y, double scale, MatrixRef out) {
  const bool same = areSameRows(x, y);
  if (same) {
    blas::square(blas::Product::ABt, x, out);
    for (Index j = 1; j < out.cols(); ++j) out.col(j).head(j) = out.row(j).head(j);
  } else {
    blas::multiply(blas::Product::ABt, x, y, out);
  }
  const Vector ofX = same ? out.diagonal() : Rows(x).squaredNorms();
  const Vector ofY = same ? ofX : Rows(y).squaredNorms();
  Index spare = out.size() / 32;
  for (Index j = 0; j < out.cols(); ++j) {
    for (Index i = 0; i < out.rows(); ++i) {
      double square = ofX(i) + ofY(j) - 2 * out(i, j);
      if (!(square > kCancelledShare * (ofX(i) + ofY(j))) && !(same && i == j)) {
        if (--spare < 0) return false;
        square = (x.row(i) - y.row(j)).squaredNorm();
      }
      out(i, j) = scale * scale * square;
    }
  }
  return true;
}

/// Σ term(xₘ − yₘ), over the inputs that either row has.
template <class Term>
double sumOverEither(SparseRow x, SparseRow y, const Term& term) {
  double sum = 0;
  for (std::size_t a = 0, b = 0; a < x.inputs.size() || b < y.inputs.size();) {
    const bool ofX = a < x.inputs.size() && (b == y.inputs.size() || x.inputs[a] <= y.inputs[b]);
    const bool ofY = !ofX || (b < y.inputs.size() && x.inputs[a] == y.inputs[b]);
    sum += term((ofX ? x.differences[a++] : 0) - (ofY ? y.differences[b++] : 0));
  }
  return sum;
}

/// Each row's own sum is added to the other's, and corrected only at the inputs that both have.
/// Those are found through a chain of y's entries for each input.
template <class Term>
void sumSparsePairs(const Rows& x, const Rows& y, const Term& term, MatrixRef out) {
  struct Link {
    std::int32_t next;
    std::int32_t row;
    double difference;
  };
  std::vector<std::int32_t> heads(y.cols(), -1);
  std::vector<Link> links;
  Vector ofY = Vector::Zero(y.rows());
  for (std::int32_t j = 0; j < y.rows(); ++j) {
    const auto [inputs, differences] = y.entries(j);
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      links.push_back({heads[inputs[k]], j, differences[k]});
      heads[inputs[k]] = static_cast<std::int32_t>(links.size() - 1);
      ofY(j) += term(differences[k]);
    }
  }
  Vector corrections(y.rows());
  for (Index i = 0; i < x.rows(); ++i) {
    const auto [inputs, differences] = x.entries(i);
    double ofX = 0;
    corrections.setZero();
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      const double own = term(differences[k]);
      ofX += own;
      for (std::int32_t l = heads[inputs[k]]; l >= 0; l = links[l].next) {
        const double other = links[l].difference;
        corrections(links[l].row) += term(differences[k] - other) - own - term(other);
      }
    }
    for (Index j = 0; j < y.rows(); ++j) {
      const double sum = ofX + ofY(j) + corrections(j);
      out(i, j) = sum >= kCancelledShare * (ofX + ofY(j))
                      ? sum
                      : sumOverEither(x.entries(i), y.entries(j), term);
    }
  }
}

/// The rows have one background, which cancels. A product is exp(−Σ) of its factors' logarithms.
void foldSparse(Fold fold, const Rows& x, const Rows& y, double scale, MatrixRef out) {
  constexpr double kAsGoodAsZero = 1e-80;
  const auto square = [scale](double delta) { return (scale * delta) * (scale * delta); };
  const auto magnitude = [scale](double delta) { return scale * std::abs(delta); };
  const auto cauchy = [&](double delta) { return std::log1p(square(delta)); };
  const auto hat = [&](double delta) {
    return -std::log(std::max(1 - magnitude(delta), kAsGoodAsZero));
  };
  if (fold == Fold::SumOfSquares) return sumSparsePairs(x, y, square, out);
  if (fold == Fold::SumOfMagnitudes) return sumSparsePairs(x, y, magnitude, out);
  fold == Fold::ProductOfHats ? sumSparsePairs(x, y, hat, out) : sumSparsePairs(x, y, cauchy, out);
  simd::negativeExp(simd::viewOf(out));
}

}  // namespace

void foldPairs(Fold fold, const Rows& x, const Rows& y, double scale, MatrixRef out) {
  if (x.isSparse() || y.isSparse()) {
    const RowVector& background = (y.isSparse() ? y : x).background();
    return foldSparse(fold, onBackground(x, background), onBackground(y, background), scale, out);
  }
  constexpr Index kFewestRowsForProduct = 8;
  const bool byProduct = fold == Fold::SumOfSquares && x.cols() >= kFewestInputsForProduct &&
                         std::min(x.rows(), y.rows()) >= kFewestRowsForProduct;
  if (!byProduct || !squaresByProduct(x.dense(), y.dense(), scale, out))
    foldDirectly(fold, x.dense(), y.dense(), scale, out);
}

void dotPairs(const Rows& x, const Rows& y, double factor, MatrixRef out) {
  if (out.size() == 0) return;
  if (!x.isSparse() && !y.isSparse())
    return blas::multiply(blas::Product::ABt, x.dense(), y.dense(), out, factor);
  foldPairs(Fold::SumOfSquares, x, y, 1, out);
  out.colwise() -= x.squaredNorms();
  out.rowwise() -= y.squaredNorms().transpose();
  out *= -factor / 2;
}

double flopsPerFold(Fold fold, const Rows& rows) {
  const double values = rows.valuesPerRow();
  constexpr double kFlopsPerLink = 100;
  if (rows.isSparse())
    return kFlopsPerLink * (1 + values * values / static_cast<double>(rows.cols()));
  return (fold == Fold::SumOfSquares && rows.cols() >= kFewestInputsForProduct ? 2.2
          : values > 1000                                                      ? 10
                                                                               : 5) *
         values;
}

Index pairTileSide(Fold fold, const Rows& rows) {
  constexpr double kMostFlops = 2.4e9;
  constexpr double kSideForCache = 208;
  const double flops = flopsPerFold(fold, rows);
  // Each tile of wide rows begins with a pass over them, which a larger tile repays.
  const double side = std::min(std::sqrt(kMostFlops / flops),
                               rows.cols() > 1000 ? 3 * kSideForCache : kSideForCache);
  const Partition tiles{rows.rows(), std::max<Index>(nearestWhole(side), 16)};
  return 8 * (rows.rows() / (8 * std::max<Index>(tiles.count(), 1)) + 1);
}

// They are −½ of the squared distances, once those are centred along both sides.
Matrix centredProducts(const Rows& rows, const Execution& execution) {
  Matrix products(rows.rows(), rows.rows());
  forEachLowerTile(rows.rows(), pairTileSide(Fold::SumOfSquares, rows), execution,
                   [&](Block down, Block across) {
                     foldPairs(Fold::SumOfSquares, rows.block(down), rows.block(across), 1,
                               tileOf(products, down, across));
                   });
  mirror(products, execution);
  products.rowwise() -= products.colwise().mean().eval();
  products.colwise() -= products.rowwise().mean().eval();
  return -0.5 * products;
}

}  // namespace bochner
