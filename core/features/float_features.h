#pragma once

#include <memory>

#include "core/features/dense_map.h"
#include "core/linalg/gram.h"

namespace bochner {

/// The features Z of some rows in single precision, made as they are asked for. It uses the map's
/// WavePass if there is one. The map and the rows must outlive it.
class FloatFeatures {
 public:
  FloatFeatures(const DenseMap& map, const Rows& rows, const Execution& execution);

  const DenseMap& map() const { return map_; }
  const Rows& rows() const { return rows_; }
  const std::shared_ptr<const WavePass>& wavePass() const { return pass_; }

  /// Writes each of these rows of Z to a column of `out`.
  void write(Block rows, RefOf<float> out, const Execution& execution) const;

  /// Cuts these rows of Z into groups of `groupRows`, multiplies each row by its sign, and writes
  /// each group's sum to a column of `out`. Returns Zᵀy for the same rows. `signsAndTargets` has a
  /// row for each of them, which holds its sign and then its targets y.
  Matrix sketch(Block rows, Index groupRows, const MatrixOf<float>& signsAndTargets,
                RefOf<float> out) const;

 private:
  const DenseMap& map_;
  Rows rows_;
  std::shared_ptr<const WavePass> pass_;
  bool passWrites_;
};

}  // namespace bochner
