#include <numbers>
#include <numeric>

#include "core/analyses/unsupervised.h"
#include "core/data/generators.h"
#include "core/features/family_table.h"
#include "core/features/kernel_map.h"
#include "core/io/files/qt_text.h"
#include "core/kernels/kernel_table.h"
#include "core/kernels/laws.h"
#include "core/processes/uncertainty.h"
#include "core/settings/learning_mode.h"
#include "core/unlabelled/semi_supervised.h"
#include "core/unlabelled/unsupervised.h"
#include "tests/support/data.h"

namespace bochner::test {

/// Each method against its formula, written out with whole matrices.
class UnlabelledTest : public QObject {
  Q_OBJECT

  const Kernel kernel_{shapeOf("matern32"), 0.8};
  const Matrix rows_ = randomMatrix(120, 2, 1);
  const Execution execution_;

  DrawnFeatures drawn(const Family& family, Index draws) const {
    return family.draw({family.supports(kernel_) ? kernel_
                                                 : Kernel{&family == &kNeurons  ? kRelu
                                                          : &family == &kSketch ? kPolynomial
                                                                                : kLaplacian,
                                                          0.8},
                        draws},
                       rows_, execution_);
  }

  /// With each one's K.
  void forEverySpace(const std::function<void(FeatureSpace&, const Matrix&)>& check) const {
    FeatureSpace exact(kernel_, rows_, execution_);
    check(exact, kernel_(rows_, rows_));
    for (const Family* family : kFamilies) {
      FeatureSpace space(drawn(*family, 30));
      const Matrix z = featuresOf(*space.map(), rows_);
      check(space, z * z.transpose());
    }
  }

 private slots:
  void componentsAreThoseOfTheCentredKernelMatrix() {
    forEverySpace([&](FeatureSpace& space, const Matrix& k) {
      const Matrix centring = Matrix::Identity(120, 120).array() - 1.0 / 120;
      const AllEigenpairs all = allEigenpairs(centring * k * centring, Matrix::Identity(120, 120));
      const Matrix expected =
          (all.vectors.rightCols(4) * all.values.tail(4).cwiseSqrt().asDiagonal())
              .rowwise()
              .reverse();
      const UnsupervisedModel found = kernelPca(space, 4, execution_);
      VERIFY_BELOW(largestDifference(found.scores.cwiseAbs(), expected.cwiseAbs()), 1e-6);
      VERIFY_BELOW(
          largestDifference(
              space.map()->apply(rows_, found.weights, execution_).rowwise() + found.offsets,
              found.scores),
          1e-9);
    });
  }

  void theFusedPassFindsTheSameComponents() {
    const Matrix rows = randomMatrix(30'000, 3, 2) * Eigen::Vector3d(1, 0.7, 0.4).asDiagonal();
    const FeatureSpace space(kFourier.draw({{kGaussian, 1}, 96}, rows, execution_));
    Matrix z = featuresOf(*space.map(), rows);
    z.rowwise() -= RowVector(z.colwise().mean());
    const UnsupervisedModel found = kernelPca(space, 3, execution_);
    // An eigenvector of ZᵀZ, whose eigenvalue is its scores' sum of squares.
    VERIFY_BELOW((z.transpose() * found.scores -
                  found.weights * found.scores.colwise().squaredNorm().asDiagonal())
                     .norm(),
                 1e-3 * found.scores.col(0).squaredNorm());
  }

  void componentsPastTheRankAreZero() {
    const UnsupervisedModel found = kernelPca(FeatureSpace(drawn(kFourier, 1)), 3, execution_);
    QVERIFY(found.scores.col(1).norm() > 0 && found.scores.col(2).isZero());
    QVERIFY(kernelPca(FeatureSpace(kernel_, Matrix::Ones(5, 2), execution_), 2, execution_)
                .scores.isZero());
  }

  void everyRowIsNearestToItsOwnMean() {
    forEverySpace([&](FeatureSpace& space, const Matrix& k) {
      const std::vector<Index> clusters = winners(kernelKMeans(space, 4, execution_).scores);
      Matrix u = Matrix::NullaryExpr(
          120, 4, [&](Index i, Index c) { return clusters[i] == c ? 1.0 : 0.0; });
      u *= RowVector(u.colwise().sum()).cwiseInverse().asDiagonal();
      QCOMPARE(winners((2 * k * u).rowwise() - (u.transpose() * k * u).diagonal().transpose()),
               clusters);
    });
  }

  void ringsAreFoundOnASampleAndKeptOnAllRows() {
    Document document{{findGenerator("circles")}, {}};
    document.settings.generated = {5500, 0.05};
    document.settings.lengthScale = 0.7;
    document.settings.exactRows = 400;
    Stages stages;
    const UnsupervisedFits run =
        fitUnsupervisedMethods({document, LearningMode::Clusters}, stages, Execution());
    QCOMPARE(run.fitted.size(), 2U);
    for (const auto& fit : run.fitted) QCOMPARE(agreementWithClasses(run, *fit).value(), 1.0);
    VERIFY_CONTAINS(toQt(run.fitted[1]->warnings.at(0)), "400 of 5,500");
  }

  void theGraphJoinsEachRowToItsTenNearest() {
    const Matrix distances = Matrix::NullaryExpr(
        120, 120, [&](Index i, Index j) { return (rows_.row(i) - rows_.row(j)).norm(); });
    Vector reach(120);
    for (Index i = 0; i < 120; ++i) {
      Vector sorted = distances.col(i);
      std::sort(sorted.begin(), sorted.end());
      reach(i) = sorted(10);
    }
    Index joined = 0;
    for (Index k = 0; k < distances.size(); ++k)
      joined +=
          k / 120 < k % 120 && distances(k) <= std::max(reach(k / 120), reach(k % 120)) ? 1 : 0;
    const std::vector<Edge> graph = neighbourGraph(rows_, execution_);
    QCOMPARE(std::ssize(graph), joined);
    VERIFY_NEAR(2.0 * std::count_if(graph.begin(), graph.end(),
                                    [](const Edge& edge) { return edge.weight > std::exp(-1); }),
                joined, 2);
    QVERIFY(!neighbourGraph(Matrix::Zero(30, 2), execution_).empty());
  }

  void theSemiSupervisedFitMinimisesItsObjective() {
    const std::vector<Edge> graph = neighbourGraph(rows_, execution_);
    Matrix y = Matrix::Zero(120, 2);
    y.topRows(9) = randomMatrix(9, 2, 3);
    Matrix m = Matrix::Zero(120, 120);
    m.diagonal().head(9).setOnes();
    for (const Edge& edge : graph)
      m({edge.from, edge.to}, {edge.from, edge.to}) +=
          0.5 * edge.weight * Eigen::Matrix2d{{1, -1}, {-1, 1}};
    forEverySpace([&](FeatureSpace& space, const Matrix& k) {
      const Matrix expected = k * solved(m * k + 0.1 * Matrix::Identity(120, 120), y);
      const Solution found = solveSemiSupervised(space, graph, y.topRows(9), 0.1, 0.5, execution_);
      VERIFY_BELOW(
          largestDifference(space.map()->apply(rows_, found.weights, execution_), expected), 1e-5);
    });
  }

  void deviationsFollowTheGaussianProcess() {
    const Vector y = smoothTarget(rows_);
    const Matrix points = 2 * randomMatrix(15, 2, 4);
    const auto expected = [&](const Matrix& k, const Matrix& cross, const Vector& own) -> Vector {
      const Matrix inverse =
          solved(k + 0.1 * Matrix::Identity(120, 120), Matrix::Identity(120, 120));
      return (y.dot(inverse * y) / 120 *
              ((own - (cross * inverse * cross.transpose()).diagonal()).array() + 0.1))
          .sqrt();
    };
    VERIFY_BELOW(largestDifference(
                     deviationsOf(std::make_shared<Posterior>(Posterior{0.1, rows_, y}),
                                  std::make_shared<KernelMap>(kernel_, rows_),
                                  execution_)(points, execution_),
                     expected(kernel_(rows_, rows_), kernel_(points, rows_), Vector::Ones(15))),
                 1e-9);
    for (const Family* family : kFamilies) {
      for (const Index draws : {4, 200}) {
        const DrawnFeatures features = drawn(*family, draws);
        const Matrix z = featuresOf(*features.map, rows_);
        const Matrix at = featuresOf(*features.map, points);
        const Vector own =
            family == &kBinning ? Vector::Ones(15) : Vector(at.rowwise().squaredNorm());
        VERIFY_BELOW(largestDifference(deviationsOf(std::make_shared<Posterior>(featurePosterior(
                                                        features, rows_, y, 0.1, execution_)),
                                                    features.map, execution_)(points, execution_),
                                       expected(z * z.transpose(), at * z.transpose(), own)),
                     1e-7);
      }
    }
  }

  void theDrawnLawsHaveTheirClosedForms() {
    constexpr double kPi = std::numbers::pi;
    for (const Point point : spectralDensity({kGaussian, 2}))
      VERIFY_NEAR(point.y, 2 * std::exp(-2 * point.x * point.x) / std::sqrt(2 * kPi), 1e-4);
    for (const Point point : spectralDensity({kLaplacian, 2}))
      VERIFY_NEAR(point.y, 2 / kPi / (1 + 4 * point.x * point.x), 1e-3);
    for (const Point point : pitchDensity({kLaplacian, 2}))
      VERIFY_NEAR(point.y, point.x / 4 * std::exp(-point.x / 2), 1e-3);
  }

  void binningMultipliesLikeRowsOnce() {
    const Matrix rows = randomMatrix(2000, 1, 5);
    const DrawnFeatures features = kBinning.draw({{kLaplacian, 0.5}, 7}, rows, execution_);
    const Matrix z = featuresOf(*features.map, rows);
    const Matrix v = randomMatrix(z.cols(), 2, 6);
    const Matrix offsets = randomMatrix(2000, 2, 7);
    VERIFY_BELOW(
        largestDifference(features.design->normalProduct(execution_)(v, offsets, execution_),
                          z.transpose() * (z * v + offsets)),
        1e-9);
  }
};

BOCHNER_SUITE(UnlabelledTest)

}  // namespace bochner::test

#include "unlabelled_test.moc"
