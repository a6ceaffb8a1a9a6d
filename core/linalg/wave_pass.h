#pragma once

#include <memory>
#include <vector>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"
#include "core/linalg/wave_tile.h"

namespace bochner {

/// Computes Zᵀ(Zv + offsets) for Fourier features, where Z has the columns cos 2πf·x and sin 2πf·x
/// for each frequency f in turn. This is the "fused pass": it makes the features of a few rows at a
/// time, in single precision, and uses them for both products while they are in the cache, so Z is
/// never stored. For inputs that are mostly 0 and otherwise 1 ("flags"), as one-hot inputs are, the
/// frequencies are looked up and added instead of multiplied.
class WavePass {
 public:
  /// `frequencies` has one column per draw.
  WavePass(const ConstMatrixRef& rows, const Matrix& frequencies, const Execution& execution);

  /// Returns Zᵀ(Zv + offsets). `offsets` has a row for each row of Z, or is empty to mean zeros.
  Matrix operator()(const Matrix& v, const Matrix& offsets, const Execution& execution) const;

  /// Cuts the rows into groups of `groupRows`, and returns each group's own Zᵀu, side by side. The
  /// values of `u` must be within a float's range.
  Matrix groupSums(Index groupRows, const ConstMatrixRef& u) const;

  /// Floating-point operations per row and frequency for one output, estimated from the first rows.
  static double operationsPerWave(const ConstMatrixRef& rows);
  static constexpr double kOperationsPerOutput = 8;

 private:
  /// Aligned for any vector.
  using Floats = std::shared_ptr<float[]>;
  static Floats zeros(Index count);

  Index packedColumns() const;
  /// A WaveTile with the fields that are the same for all rows. The caller still sets `v`, `sums`
  /// and `scratch`.
  simd::WaveTile tileFor(Index outputs) const;
  /// Adds the part of Zᵀ(Zv + offsets) that comes from `rows` to the tile's sums. `offsets` has a
  /// row for each row of Z, or is empty.
  void addRows(simd::WaveTile tile, Block rows, const MatrixOf<float>& offsets) const;

  void packRows(const ConstMatrixRef& rows, const std::vector<Index>& order,
                const Execution& execution);

  Index rows_;
  Index inputs_;
  Index draws_;
  Index chunks_;
  Index denseInputs_ = 0;
  Floats frequencies_;
  MatrixOf<float> dense_;  ///< The inputs that are not flags, with a column for each row.
  std::vector<std::int32_t> flags_;
  std::vector<Index> flagsBegin_;
};

}  // namespace bochner
