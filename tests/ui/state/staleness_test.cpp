#include "core/analyses/decision_maps.h"
#include "core/base/random.h"
#include "core/data/generators.h"
#include "core/figures/compare.h"
#include "core/figures/decision_map.h"
#include "core/views/figure_catalogue.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"

namespace bochner::test {

class StalenessTest : public QObject {
  Q_OBJECT

  /// A picture's title, axes and first heat map or line, which every setting that is edited here
  /// would move.
  static bool alike(const Figure& shown, const Figure& fresh) {
    const auto numbersOf = [](const Figure& figure) {
      std::vector<double> numbers{figure.x.range.low, figure.x.range.high};
      if (!figure.heat.empty())
        numbers.insert(numbers.end(), figure.heat[0].values.begin(), figure.heat[0].values.end());
      if (figure.heat.empty() && !figure.lines.empty()) {
        for (const Point& point : figure.lines[0].curves.at(0)) numbers.push_back(point.y);
      }
      return numbers;
    };
    return shown.title == fresh.title &&
           std::ranges::equal(numbersOf(shown), numbersOf(fresh),
                              [](double a, double b) { return std::abs(a - b) < 1e-6; });
  }

  /// What each plot in sight would show, by its title, if it were computed now from nothing.
  static std::map<QString, Figure> freshFigures(const Workspace& workspace) {
    std::map<QString, Figure> figures;
    Stages stages;
    View view = workspace.view();
    for (const AnalysisRequest& request : workspace.requests()) {
      if (request.analysis == &analyses::kMaps) view.maps = request.view.maps;
    }
    FigureCatalogue catalogue({workspace.document(), view}, {.timeLimits = true}, stages,
                              Execution());
    for (const Plot* plot : workspace.plots()) {
      if (!canBeAnimated(plot)) continue;
      for (const std::vector<Figure>& row : catalogue.sheetOf({plot}).sheet) {
        for (const Figure& figure : row) figures[toQt(figure.title)] = figure;
      }
    }
    return figures;
  }

  /// The first unmarked plot that is not of the present data and settings; empty if there is none.
  QString unmarkedStalePlot(Window& window) {
    const Workspace& workspace = window.workspace();
    std::optional<std::map<QString, Figure>> fresh;
    for (const PlotView* plot : plotsInSight(window)) {
      if (plot->isStale()) continue;
      QString name = plot->objectName();
      ++checked_;
      if (name.startsWith("compare")) {
        const SweepRequest& request = window.sweeper().table()->request();
        Settings present = workspace.settings();
        present.lengthScale = request.settings.lengthScale;
        if (request.source != workspace.document().source || request.settings != present)
          return name;
      } else if (name.endsWith("-map") || workspace.page().tab == Tab::Kernel) {
        if (!fresh) fresh = freshFigures(workspace);
        const QString title = toQt(plot->figure().title);
        if (!fresh->contains(title) || !alike(plot->figure(), fresh->at(title))) return name;
      } else if (!workspace.isCurrent(analyses::kMaps)) {
        return name;
      }
    }
    return {};
  }

  int checked_ = 0;

 private slots:
  void whateverIsShownIsCurrentOrMarked() {
    Window window;
    Workspace& workspace = window.workspace();
    window.type("points", "60");
    window.type("features", "6");
    window.planSweep({{&fields::kLengthScale, {}, 4}});
    const QString file =
        writeFile("few.csv", "a,b,y\n1,2,p\n2,1,q\n3,5,p\n4,2,q\n0,4,p\n6,1,q\n2,6,p\n5,0,q\n");
    RandomStream random(Purpose::Probe, 12);
    const auto number = [&](Index most) { return QString::number(1 + random.below(most)); };
    const std::vector<std::function<void()>> actions{
        [&] { window.type("lambda", number(9)); },
        [&] { window.type("features", number(9)); },
        [&] { window.type("length-scale", number(4)); },
        [&] { window.click("New draw"); },
        [&] { window.click("binning"); },
        [&] { workspace.setSource({&generators()[random.below(std::ssize(generators()))]}); },
        [&] { window.loader().open(file); },
        [&] {
          if (workspace.undoStack().index() > 2) workspace.undoStack().undo();
        },
        [&] { workspace.undoStack().redo(); },
        [&] { workspace.jobs().cancel(); },
        [&] { window.trainer().train(); },
        [&] { window.sweeper().start(); },
        [&] { window.animator().step(); },
        [&] { workspace.showPage(pageOf("overview")); },
        [&] { workspace.showPage(pageOf("kernel")); },
        [&] { workspace.showPage(pageOf("sweep")); },
        [&] {
          workspace.changeAppearance(
              [](Appearance& appearance) { appearance.dark = !appearance.dark; });
        }};
    for (int step = 0; step < 150; ++step) {
      actions[random.below(std::ssize(actions))]();
      QCOMPARE(unmarkedStalePlot(window), "");
      if (step % 10 == 9) {
        window.trainer().train();
        QVERIFY(QTest::qWaitFor([&] { return workspace.resultIsCurrent(); }, Window::kPatience));
      }
      QTest::qWait(static_cast<int>(random.below(40)));
      QCOMPARE(unmarkedStalePlot(window), "");
    }
    QCOMPARE_GT(checked_, 20);
  }

  void otherDataLeavesNothingBehind() {
    Window window;
    QVERIFY(window.reach());
    window.type("lambda", "0.003");
    window.choose("scaling", "log");
    window.choose("source", "Spirals");
    QVERIFY(plotsInSight(window).isEmpty());
    QVERIFY(window.workspace().settings() == Document::opening().settings);
    QVERIFY(window.reach());
    window.click("binning");
    QVERIFY(!window.find<QLabel>("feature-counts").text().contains("grid"));
  }

  void anEditDuringAnimateIsAStepOfItsOwn() {
    Window window;
    window.animator().play();
    window.type("lambda", "7");
    window.workspace().undoStack().undo();
    QCOMPARE(window.workspace().settings().lambda, 1.0);
    QCOMPARE(window.workspace().settings().draws, 1);
  }

  void undoIsBoundedInBytes() {
    Workspace workspace;
    workspace.history().setMostBytes(2.5 * 1000 * 3 * sizeof(double));
    std::vector<std::weak_ptr<const Dataset>> opened;
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
      workspace.setSource(sourceOf(randomMatrix(1000, 2, seed), randomMatrix(1000, 1, seed)));
      opened.push_back(workspace.document().source.dataset());
    }
    QVERIFY(opened[2].expired());
    while (workspace.undoStack().canUndo()) workspace.undoStack().undo();
    QVERIFY(workspace.document().source.dataset() &&
            workspace.document().source.dataset() == opened[3].lock());
  }
};

BOCHNER_SUITE(StalenessTest)

}  // namespace bochner::test

#include "staleness_test.moc"
