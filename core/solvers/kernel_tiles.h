#pragma once

#include <functional>
#include <vector>

#include "core/base/execution.h"
#include "core/kernels/kernel.h"
#include "core/solvers/ridge_plan.h"

namespace bochner {

/// The kernel matrix K of some rows, made a tile at a time and never held whole.
class KernelTiles {
 public:
  /// The rows must outlive this. Single precision is used only if the kernel and the rows suit it.
  KernelTiles(Kernel kernel, const Rows& rows, Precision precision);

  /// Returns Kv. The order of its sums does not depend on the number of threads.
  Matrix times(const Matrix& v, const Execution& execution) const;

  /// For each row, the `count` earlier rows with which it has the largest kernel values, or all the
  /// earlier rows if there are fewer.
  std::vector<std::vector<Index>> nearestEarlierRows(Index count, const Execution& execution) const;

  /// The nominal flops of making one entry of K, between rows like these.
  static double flopsPerValue(const Kernel& kernel, const Rows& rows, Precision precision);

 private:
  /// A term in single precision. The rows of each block are already projected and scaled for it.
  struct FloatTerm {
    Recipe recipe;
    float variance = 1;
    std::vector<MatrixOf<float>> blocks;
    /// If the term's squared distances come from a matrix product, the blocks for its right side.
    std::vector<MatrixOf<float>> rightBlocks;
  };

  FloatTerm inFloats(const KernelTerm& term, const Matrix& x) const;

  /// Each fills `tile` with the kernel's values between two blocks of rows.
  void fill(Index down, Index across, MatrixOf<float>& tile, MatrixOf<float>& scratch) const;
  void fill(Index down, Index across, Matrix& tile, Matrix& scratch) const;

  /// Calls visit(down, across, tile) once for each pair of blocks, with down ≤ across. Calls that
  /// run at the same time have no block in common.
  template <class Visit>
  void forEachTile(const Execution& execution, const Visit& visit) const;

  Kernel kernel_;
  Rows rows_;
  Partition blocks_;
  std::vector<FloatTerm> floatTerms_;  ///< Empty in double precision.
};

}  // namespace bochner
