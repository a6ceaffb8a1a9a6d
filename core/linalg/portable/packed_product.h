#pragma once

#include "core/linalg/matrix.h"

namespace bochner {

/// A matrix or its transpose, whose entry (i, j) is data[i·down + j·across].
template <class Real>
struct Strided {
  const Real* data;
  Index down;
  Index across;

  Strided transposed() const { return {data, across, down}; }
};

enum class Entries { All, LowerTriangle };

/// Adds alpha·ab to those entries of c, where a has `depth` columns. Real is float or double.
template <class Real>
void addPackedProduct(Real alpha, Strided<Real> a, Strided<Real> b, Index depth, RefOf<Real> c,
                      Entries entries);

}  // namespace bochner
