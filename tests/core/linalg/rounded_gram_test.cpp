#include "core/linalg/rounded_gram.h"

#include "core/linalg/simd.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class RoundedGramTest : public QObject {
  Q_OBJECT

  static NormalEquations rounded(const MatrixOf<float>& z, const Matrix& y, int threads = 2,
                                 Index leastRows = 1) {
    const auto makeRows = [&](Block rows, RefOf<float> out) { out = rowsOf(z, rows).transpose(); };
    return accumulateRounded(makeRows, z.cols(), y, Execution().withThreads(threads), leastRows);
  }

  /// With Y = Z less its means, the error is EᵀY + YᵀE. Each entry's standard deviation is then
  /// about √2·rounding·‖Y‖/columns. This is the root mean square of the errors, over that.
  static double errorOverExpected(const MatrixOf<float>& z) {
    const Matrix wide = z.cast<double>();
    const NormalEquations found = rounded(z, Matrix::Ones(z.rows(), 1));
    const Matrix error = mirrored(found.gram) - wide.transpose() * wide;
    return error.norm() /
           (std::sqrt(2.0) * found.rounding * (wide.rowwise() - wide.colwise().mean()).norm());
  }

 private slots:
  void theErrorIsAsStatedOnEveryTarget() {
    // Nearly equal entries, as from a smooth kernel, would lose their digits without centring.
    const MatrixOf<float> z = (0.01 * randomMatrix(767, 70, 6).array() + 0.1).cast<float>();
    const Matrix best = mirrored(rounded(z, Matrix::Ones(z.rows(), 1)).gram);
    for (const simd::Target& target : simd::targets()) {
      const simd::ScopedTarget use(target);
      VERIFY_NEAR(errorOverExpected(z), 1, 0.1);
      VERIFY_BELOW(largestDifference(mirrored(rounded(z, Matrix::Ones(z.rows(), 1)).gram), best),
                   1e-6);
    }
    VERIFY_NEAR(errorOverExpected(z), 1, 0.1);
    const double spread = (z.rowwise() - z.colwise().mean()).norm() / std::sqrt(z.rows());
    VERIFY_NEAR(rounded(z, Matrix::Ones(z.rows(), 1)).rounding / spread, kGramRounding, 2e-5);
  }

  void copiesOfARowDoNotRepeatItsError() {
    const MatrixOf<float> z = randomMatrix(3, 64, 1).cast<float>().replicate(85, 1);
    VERIFY_NEAR(errorOverExpected(z), 1, 0.3);
    VERIFY_NEAR(errorOverExpected(randomMatrix(256, 64, 1).cast<float>().replicate(100, 1)), 1,
                0.3);
  }

  void anyShapeAndAnyColumnIsSummedWithoutOverflow() {
    for (const auto& [rows, columns] :
         {std::pair<Index, Index>{1, 5}, {2, 32}, {255, 33}, {257, 6}, {7001, 131}}) {
      MatrixOf<float> z = randomMatrix(rows, columns, 2).cast<float>();
      z.col(0).setZero();
      z.col(1).setConstant(3);
      z.col(2) = z.col(2).cwiseSign() * 1e9F;
      z.col(3) *= 1e-9F;
      z(rows - 1, 4) = 1e5;
      const Matrix wide = z.cast<double>();
      const Matrix y = 1e60 * randomMatrix(rows, 2, 3);
      const Vector lengths = wide.colwise().norm().cwiseMax(1e-12);
      for (const Index leastRows : {1, 900}) {
        const NormalEquations found = rounded(z, y, 2, leastRows);
        const Matrix error = mirrored(found.gram) - wide.transpose() * wide;
        VERIFY_BELOW(error.cwiseQuotient(lengths * lengths.transpose()).cwiseAbs().maxCoeff(),
                     kGramRounding);
        VERIFY_BELOW(
            (lengths.cwiseInverse().asDiagonal() * (found.rightSide - wide.transpose() * y))
                .cwiseAbs()
                .maxCoeff(),
            1e-6 * y.norm());
      }
    }
  }

  void theThreadsDoNotChangeTheRounding() {
    const MatrixOf<float> z = randomMatrix(9000, 40, 4).cast<float>();
    const Matrix y = Matrix::Ones(z.rows(), 1);
    VERIFY_BELOW(
        largestDifference(mirrored(rounded(z, y, 1).gram), mirrored(rounded(z, y, 5).gram)), 1e-10);
  }
};

BOCHNER_SUITE(RoundedGramTest)

}  // namespace bochner::test

#include "rounded_gram_test.moc"
