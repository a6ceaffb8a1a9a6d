#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"
#include "core/linalg/wave_tile.h"

namespace bochner {

/// Makes Fourier features a few rows at a time, in single precision, and uses them while they are
/// in the cache, so that Z is never stored. Of inputs that are mostly 0, as one-hot inputs are,
/// only the other values are multiplied.
class WavePass {
 public:
  /// `frequencies` has a column f for each draw. Without `phases`, a draw makes two columns of Z,
  /// amplitude·cos 2πf·x and amplitude·sin 2πf·x. With a phase b, it makes amplitude·cos 2π(f·x +
  /// b).
  WavePass(const ConstMatrixRef& rows, const Matrix& frequencies, const RowVector& phases,
           double amplitude, const Execution& execution);
  WavePass(const WavePass&) = delete;
  WavePass& operator=(const WavePass&) = delete;

  /// Returns Zᵀ(Zv + offsets), making each feature once for both products. `offsets` has a row for
  /// each row of Z, or is empty to mean zeros.
  Matrix normalProduct(const Matrix& v, const Matrix& offsets, const Execution& execution) const;

  /// Writes each of these rows of Z to a column of `out`.
  void write(Block rows, RefOf<float> out) const;

  /// As FloatFeatures::sketch().
  Matrix sketch(Block rows, Index groupRows, const MatrixOf<float>& signsAndTargets,
                RefOf<float> out) const;

  /// The largest size of each input among the rows.
  const RowVector& reach() const { return reach_; }

  /// Floating-point operations per row and frequency for one output, estimated from the first rows.
  static double operationsPerWave(const ConstMatrixRef& rows);
  static constexpr double kOperationsPerOutput = 8;

 private:
  using Entry = simd::WaveTile::Entry;
  /// Aligned for any vector.
  using Floats = std::shared_ptr<float[]>;
  static Floats zeros(Index count);

  void packRows(const ConstMatrixRef& rows, const std::vector<Index>& order,
                const Execution& execution);

  Index columns() const { return columnsPerDraw_ * draws_; }
  /// A tile has a cosine and a sine for every draw, in whole chunks.
  Index packedColumns() const;
  /// Where a tile keeps a column of Z.
  Index packedPosition(Index column) const;
  /// Puts a row that is in a tile's order into Z's. Its panels are `panelStride` apart.
  void unpack(const float* packed, Index panelStride, float* out) const;

  /// A WaveTile with the fields that are the same for all rows. The caller still sets `v`, `sums`
  /// and `scratch`.
  simd::WaveTile tileFor(Index outputs) const;
  /// Adds the part of Zᵀ(Zv + offsets) that comes from `rows` to the tile's sums. `offsets` has a
  /// row for each of those rows, or is empty.
  void addRows(simd::WaveTile tile, Block rows, const ConstRefOf<float>& offsets) const;

  Index rows_;
  Index inputs_;
  Index draws_;
  Index columnsPerDraw_;
  Index chunks_;
  Index denseInputs_ = 0;
  double amplitude_;
  Floats frequencies_;
  RowVector reach_;
  MatrixOf<float> dense_;  ///< The inputs that are not sparse, with a column for each row.
  std::vector<std::vector<Entry>> entriesOfBlock_;
  std::vector<std::span<const Entry>> entriesOfRow_;  ///< These point into `entriesOfBlock_`.
};

}  // namespace bochner
