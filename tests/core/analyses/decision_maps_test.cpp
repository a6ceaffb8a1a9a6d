#include "core/analyses/decision_maps.h"

#include "core/analyses/boundaries.h"
#include "core/features/family_table.h"
#include "core/figures/decision_map.h"
#include "core/figures/figure.h"
#include "core/kernels/kernel_table.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class DecisionMapsTest : public QObject {
  Q_OBJECT

  static DecisionMaps maps(const Document& document, const MapSettings& view = {}) {
    Stages stages;
    return drawDecisionMaps({document, view}, stages, Execution());
  }

 private slots:
  void mapsShowTheModelInTheDatasOwnUnits() {
    const Matrix rows = (randomMatrix(150, 4, 1).array() + 2).exp();
    Document document{sourceOf(rows, smoothTarget(rows / 20)), everyRidge()};
    document.settings.data.scaling = &kLogScaling;
    const DecisionMaps run = maps(document, {InputPair{3, 1}, Box{{3, 9}, {5, 20}}});
    const Encoder& encoder = run.data->schema->encoder;
    const Matrix corner{
        {encoder.inputs()[0].transform.median, 5, encoder.inputs()[2].transform.median, 9}};
    const Matrix encoded =
        encoder.encode(*sourceOf(corner, Vector{{0}}).dataset(), std::vector<Index>{0}, Execution())
            .dense();
    for (const MethodFit& result : run.trained) {
      const double expected = result.fit->model.scores(encoded, Execution())(0, 0);
      const Surface& surface = *run.surfaces.at(result.method);
      VERIFY_NEAR(surface.scores(surface.width - 1, 0), expected, 1e-9);
      const Figure figure = mapFigure(run, *result.method, {}).value();
      QCOMPARE(figure.x.label, "x4");
      VERIFY_CONTAINS(toQt(figure.caveats.back()), "held at their medians");
    }
  }

  void marginsAreHalfTheLeadOverTheNextClass() {
    for (const char* generator : {"moons", "six-blobs"}) {
      const DecisionMaps run = maps(smallDocument(generator));
      const Surface& surface = *run.surfaces.at(run.trained[0].method);
      const Vector expected = predictions(surface.scores, run.data->outcome());
      for (Index node = 0; node < surface.scores.rows(); node += 97) {
        Vector scores = surface.scores.row(node);
        if (scores.size() == 1) scores = Vector{{scores(0), -scores(0)}};
        std::sort(scores.begin(), scores.end(), std::greater());
        QCOMPARE(surface.classes[node], static_cast<int>(expected(node)));
        VERIFY_NEAR(surface.strengths[node], (scores(0) - scores(1)) / 2, 1e-6);
      }
    }
  }

  void aRefusedMethodLeavesTheOthersTheirMaps() {
    Document document = smallDocument();
    document.settings.kernel = kGaussian;
    const DecisionMaps run = maps(document);
    QCOMPARE(run.refusalOf(methodOf(kBinning))->suggestedKernel, &kLaplacian);
    QVERIFY(run.mapOf(methodOf(kFourier)));
  }

  void boundariesFollowTheZeroSet() {
    constexpr Index kSide = 41;
    const Box window{{-2, 2}, {-2, 2}};
    Matrix circle(kSide * kSide, 1);
    Matrix sectors(kSide * kSide, 3);
    for (Index node = 0; node < circle.rows(); ++node) {
      const auto [row, column] = std::div(node, kSide);
      const double x = window.x.at(static_cast<double>(column) / (kSide - 1));
      const double y = window.y.at(static_cast<double>(row) / (kSide - 1));
      circle(node) = std::hypot(x - 0.33, y) - 1.01;
      sectors.row(node) << x - 0.03, y - 0.04, 0;
    }
    const std::vector<Polyline> loops = traceBoundaries(circle, kSide, window);
    QCOMPARE(loops.size(), 1U);
    QCOMPARE(loops[0].front(), loops[0].back());
    for (const Point& point : loops[0])
      VERIFY_NEAR(std::hypot(point.x - 0.33, point.y), 1.01, 2e-3);

    // Three rays meet near 0, each traced once.
    double length = 0;
    for (const Polyline& curve : traceBoundaries(sectors, kSide, window)) {
      for (std::size_t i = 1; i < curve.size(); ++i) {
        length += std::hypot(curve[i].x - curve[i - 1].x, curve[i].y - curve[i - 1].y);
      }
    }
    VERIFY_NEAR(length, 2.03 + 2.04 + 1.96 * std::sqrt(2), 0.1);
  }
};

BOCHNER_SUITE(DecisionMapsTest)

}  // namespace bochner::test

#include "decision_maps_test.moc"
