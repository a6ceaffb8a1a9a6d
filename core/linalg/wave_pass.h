#pragma once

#include <memory>
#include <vector>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"
#include "core/linalg/wave_tile.h"

namespace bochner {

/// Zᵀ(Zv + offsets), where Z has the columns cos 2πf·x and sin 2πf·x for each frequency f in turn.
/// One pass in single precision projects a few rows, takes their waves, and uses them for both
/// products while they are in the cache, so Z is never stored. Inputs that are mostly 0 and
/// otherwise 1, as one-hot ones are, are looked up and not multiplied.
class WavePass {
 public:
  /// `frequencies` has one column per draw.
  WavePass(const ConstMatrixRef& rows, const Matrix& frequencies, const Execution& execution);

  /// `offsets` has a row for each row of Z, or is empty for zeros.
  Matrix operator()(const Matrix& v, const Matrix& offsets, const Execution& execution) const;

  /// Zᵀu for each group of so many rows alone, side by side. `u` must be in a float's range.
  Matrix groupSums(Index groupRows, const ConstMatrixRef& u) const;

  /// Floating-point operations per row and frequency, for one output; judged by the first rows.
  static double operationsPerWave(const ConstMatrixRef& rows);
  static constexpr double kOperationsPerOutput = 8;

 private:
  /// Aligned for any vector.
  using Floats = std::shared_ptr<float[]>;
  static Floats zeros(Index count);

  Index packedColumns() const;
  /// What all tiles share. It lacks `v`, `sums` and `scratch`.
  simd::WaveTile tileFor(Index outputs) const;
  /// Adds the rows' products to the tile's sums. `offsets` has a row for each row of Z, or is
  /// empty.
  void addRows(simd::WaveTile tile, Block rows, const MatrixOf<float>& offsets) const;

  void packRows(const ConstMatrixRef& rows, const std::vector<Index>& order,
                const Execution& execution);

  Index rows_;
  Index inputs_;
  Index draws_;
  Index chunks_;
  Index denseInputs_ = 0;
  Floats frequencies_;
  MatrixOf<float> dense_;  ///< A column per row.
  std::vector<std::int32_t> flags_;
  std::vector<Index> flagsBegin_;
};

}  // namespace bochner
