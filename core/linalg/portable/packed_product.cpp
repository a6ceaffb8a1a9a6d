// The blocked product of Goto and van de Geijn, for vectors of 128 bits. Where multiplications and
// additions can be fused, it is twice as fast as Eigen's.

#include "core/linalg/portable/packed_product.h"

#include <array>
#include <cstring>
#include <type_traits>

namespace bochner {
namespace {

// A tile of c is two vectors high and five columns wide, so that its sums, two vectors of a and one
// of b fit in sixteen registers. The other sizes keep a block of a in the second cache.
template <class Real>
constexpr Index kLanes = 16 / sizeof(Real);
template <class Real>
constexpr Index kTileRows = 2 * kLanes<Real>;
constexpr Index kTileColumns = 5;
constexpr Index kBlockDepth = 256;
constexpr Index kBlockRows = 128;
constexpr Index kBlockColumns = 1200;

/// Copies some rows of `from` into strips of kHeight rows, each stored column by column, so that
/// the innermost loop reads memory in order. The last strip is padded with zeros.
template <Index kHeight, class Real>
void pack(Strided<Real> from, Block rows, Block columns, Real* to) {
  for (Index top = rows.begin; top < rows.end(); top += kHeight) {
    const Index height = std::min(kHeight, rows.end() - top);
    for (Index j = columns.begin; j < columns.end(); ++j, to += kHeight) {
      const Real* column = from.data + top * from.down + j * from.across;
      if (height == kHeight) {
        for (Index i = 0; i < kHeight; ++i) to[i] = column[i * from.down];
      } else {
        for (Index i = 0; i < kHeight; ++i) to[i] = i < height ? column[i * from.down] : 0;
      }
    }
  }
}

using Floats [[gnu::vector_size(16)]] = float;
using Doubles [[gnu::vector_size(16)]] = double;

// With -ffp-contract=fast, Clang 21 fuses a * b + c with its operands in the wrong order.
#ifdef __wasm_relaxed_simd__
Floats multiplyAdd(Floats a, Floats b, Floats c) {
  return __builtin_wasm_relaxed_madd_f32x4(a, b, c);
}

Doubles multiplyAdd(Doubles a, Doubles b, Doubles c) {
  return __builtin_wasm_relaxed_madd_f64x2(a, b, c);
}
#else
template <class Lanes>
Lanes multiplyAdd(Lanes a, Lanes b, Lanes c) {
  return a * b + c;
}
#endif

template <class Real>
using Tile = Eigen::Matrix<Real, kTileRows<Real>, kTileColumns>;

/// The product of a strip of a and a strip of bᵀ. Nearly all the time is spent here.
template <class Real>
[[gnu::noinline]] void multiplyStrips(const Real* a, const Real* b, Index depth, Tile<Real>& tile) {
  using Lanes = std::conditional_t<std::is_same_v<Real, float>, Floats, Doubles>;
  std::array<Lanes, 2 * kTileColumns> sums{};
  for (Index k = 0; k < depth; ++k, a += kTileRows<Real>, b += kTileColumns) {
    Lanes upper;
    Lanes lower;
    std::memcpy(&upper, a, sizeof upper);
    std::memcpy(&lower, a + kLanes<Real>, sizeof lower);
    for (Index j = 0; j < kTileColumns; ++j) {
      const Lanes factor = b[j] - Lanes{};  // Subtracting 0 changes no value, and fills every lane.
      sums[2 * j] = multiplyAdd(upper, factor, sums[2 * j]);
      sums[2 * j + 1] = multiplyAdd(lower, factor, sums[2 * j + 1]);
    }
  }
  std::memcpy(tile.data(), sums.data(), sizeof sums);
}

/// Adds the tile to c at (top, left), as far as it lies among the wanted entries.
template <class Real>
void addTile(const Tile<Real>& tile, Index top, Index left, RefOf<Real>& c, Entries entries) {
  const Index height = std::min(kTileRows<Real>, c.rows() - top);
  const Index width = std::min(kTileColumns, c.cols() - left);
  if (height * width == tile.size() && (entries == Entries::All || top >= left + width - 1)) {
    c.template block<kTileRows<Real>, kTileColumns>(top, left) += tile;
    return;
  }
  for (Index j = 0; j < width; ++j) {
    for (Index i = 0; i < height; ++i) {
      if (entries == Entries::All || top + i >= left + j) c(top + i, left + j) += tile(i, j);
    }
  }
}

}  // namespace

template <class Real>
void addPackedProduct(Real alpha, Strided<Real> a, Strided<Real> b, Index depth, RefOf<Real> c,
                      Entries entries) {
  const Partition layers{depth, kBlockDepth};
  const Partition rowBlocks{c.rows(), kBlockRows};
  const Partition columnBlocks{c.cols(), kBlockColumns};
  MatrixOf<Real> packedA(layers[0].size, rowBlocks[0].size + kTileRows<Real>);
  MatrixOf<Real> packedB(layers[0].size, columnBlocks[0].size + kTileColumns);
  const auto addBlock = [&](Block rows, Block columns, Index thickness) {
    Tile<Real> tile;
    for (Index j = 0; j < columns.size; j += kTileColumns) {
      for (Index i = 0; i < rows.size; i += kTileRows<Real>) {
        const Index top = rows.begin + i;
        if (entries == Entries::LowerTriangle && top + kTileRows<Real> <= columns.begin + j)
          continue;
        multiplyStrips(packedA.data() + i * thickness, packedB.data() + j * thickness, thickness,
                       tile);
        addTile<Real>(alpha * tile, top, columns.begin + j, c, entries);
      }
    }
  };
  for (Index n = 0; n < columnBlocks.count(); ++n) {
    for (Index k = 0; k < layers.count(); ++k) {
      pack<kTileColumns>(b.transposed(), columnBlocks[n], layers[k], packedB.data());
      for (Index m = 0; m < rowBlocks.count(); ++m) {
        pack<kTileRows<Real>>(a, rowBlocks[m], layers[k], packedA.data());
        addBlock(rowBlocks[m], columnBlocks[n], layers[k].size);
      }
    }
  }
}

template void addPackedProduct(float, Strided<float>, Strided<float>, Index, RefOf<float>, Entries);
template void addPackedProduct(double, Strided<double>, Strided<double>, Index, RefOf<double>,
                               Entries);

}  // namespace bochner
