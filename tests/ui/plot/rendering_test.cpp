#include "core/data/generators.h"
#include "core/features/family_table.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/tables/data_file.h"
#include "core/kernels/kernel_table.h"
#include "core/views/figure_catalogue.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"
#include "ui/plot/page.h"
#include "ui/plot/plot_view.h"

namespace bochner::test {

class RenderingTest : public QObject {
  Q_OBJECT

  static QImage onScreen(const Figure& figure, QSize size) {
    PlotView view;
    QFont font = view.font();
    font.setPointSizeF(10);
    font.setHintingPreference(QFont::PreferNoHinting);
    view.setFont(font);
    view.resize(size);
    view.show(figure, Theme::of(false));
    return view.grab().toImage();
  }

  static QImage exported(const Figure& figure, QSize size) {
    const double resolution = QWidget().logicalDpiY();
    return pageImage({"", {{figure}}},
                     {size.width() / resolution, size.height() / resolution, resolution, 10});
  }

  /// The number of 4 × 4 blocks whose colours plainly differ. The screen puts markers on whole
  /// pixels, which such blocks hide.
  static int blocksThatDiffer(QImage a, QImage b) {
    for (QImage* image : {&a, &b})
      *image = image->scaled(image->size() / 4, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                   .convertToFormat(QImage::Format_RGB32);
    if (a.size() != b.size()) return INT_MAX;
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
      for (int x = 0; x < a.width(); ++x)
        count += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 48 ? 1 : 0;
    }
    return count;
  }

  static int pixelsOf(const QImage& image, const QColor& colour, QRect within) {
    int count = 0;
    for (int y = within.top(); y <= within.bottom(); ++y) {
      for (int x = within.left(); x <= within.right(); ++x)
        count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    }
    return count;
  }

 private slots:
  void theScreenEqualsTheExport_data() {
    QTest::addColumn<QString>("id");
    for (const char* id : {"moons", "curve", "iris"}) QTest::newRow(id) << id;
  }

  void theScreenEqualsTheExport() {
    QFETCH(QString, id);
    WorkspaceContents contents;
    contents.document.source = id == "iris" ? readData(bundledData()[0].import())
                                            : DataSource{findGenerator(id.toStdString())};
    contents.document.settings.generated.points = 60;
    contents.document.settings.draws = 8;
    contents.view.sweepPlan = {{&fields::kLengthScale, {}, 3}, {&fields::kLambda, {}, 3}};
    Stages stages;
    FigureCatalogue catalogue(contents, {}, stages, Execution());
    std::vector<Figure> compared;
    for (const std::string& name : catalogue.names()) {
      // Generated data would be extended to a size that takes long.
      if (id != "iris" && name.starts_with("scale")) continue;
      for (const std::vector<Figure>& row : catalogue.namedSheet(name).sheet) {
        for (const Figure& figure : row) {
          if (std::find(compared.begin(), compared.end(), figure) != compared.end()) continue;
          compared.push_back(figure);
          const std::array sizes = figure.ownRow ? std::array{QSize(900, 640), QSize(1200, 700)}
                                                 : std::array{QSize(320, 300), QSize(600, 480)};
          for (const QSize size : sizes) {
            const int differing = blocksThatDiffer(onScreen(figure, size), exported(figure, size));
            QVERIFY2(differing <= 3,
                     (name + ", " + figure.title + ": " + std::to_string(differing)).c_str());
          }
        }
      }
    }
    QCOMPARE_GT(compared.size(), 40U);
  }

  void aStrayLineWouldBeNoticed() {
    Figure figure{.x = {"x"}, .y = {"y"}};
    const QImage clean = exported(figure, {320, 300});
    figure.lines.push_back({{{{0, 0}, {1, 1}}}, {Ink::Role::Method, 1}, 1.6});
    QCOMPARE_GT(blocksThatDiffer(onScreen(figure, {320, 300}), clean), 3);
  }

  void wallsThatLeaveThePlotAreNotJoined() {
    Figure figure{.x = {"x"}, .y = {"y"}};
    figure.lines.push_back(
        {{{{0.05, -0.1}, {0.05, 1.1}}, {{0.95, -0.1}, {0.95, 1.1}}}, {Ink::Role::Accent}, 4});
    const QImage image = onScreen(figure, {400, 400});
    QCOMPARE(pixelsOf(image, Theme::of(false).accent, {120, 0, 200, 400}), 0);
    QCOMPARE_GT(pixelsOf(image, Theme::of(false).accent, image.rect()), 1000);
  }

  void neitherClassIsPaintedOverTheOther() {
    Figure figure{.x = {"x", {-1e-300, 1e-300}}, .y = {"y", {1e12 - 1, 1e12 + 1}}};
    for (const int label : {0, 7}) {  // These have the same marker.
      ScatterLayer& layer =
          figure.scatters.emplace_back(ScatterLayer{{}, {Ink::Role::Class, label}});
      for (const Matrix rows = randomMatrix(3000, 2, label); const auto row : rows.rowwise())
        layer.points.push_back({row(0) * 0.4e-300, 1e12 + row(1) * 0.4});
    }
    const QImage image = onScreen(figure, {400, 400});
    const auto area = [&](int label) {
      return pixelsOf(image, Theme::of(false).colour({Ink::Role::Class, label}), image.rect());
    };
    QCOMPARE_GT(area(0), 1000);
    QCOMPARE_GT(area(0), area(7) * 0.6);
  }

  void wordsAreNeverOnThePlot() {
    Figure figure{.caveats = {std::string(40, 'w'), "two\nlines"}, .x = {"x"}, .y = {"y"}};
    for (int k = 0; k < 12; ++k)
      figure.legend.push_back({"a class with a long name", {Ink::Role::Class, k}});
    figure.bars.push_back({{{0, 1}, {0, 1}}, {Ink::Role::Accent}});
    const QImage image = onScreen(figure, {320, 300});
    QRect filled;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        if (image.pixel(x, y) == Theme::of(false).accent.rgb()) filled |= QRect(x, y, 1, 1);
      }
    }
    filled.adjust(2, 2, -2, -2);
    QCOMPARE_GT(filled.height(), 60);
    QCOMPARE(pixelsOf(image, Theme::of(false).accent, filled), filled.width() * filled.height());
  }
};

BOCHNER_SUITE(RenderingTest)

}  // namespace bochner::test

#include "rendering_test.moc"
