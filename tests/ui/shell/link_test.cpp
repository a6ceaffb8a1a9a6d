#include "core/io/workspaces/link.h"

#include <QApplication>
#include <QClipboard>
#include <QFile>
#include <QMenuBar>

#include "core/base/random.h"
#include "core/data/sketch.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/tables/data_file.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/shell/links.h"

namespace bochner::test {

class LinkTest : public QObject {
  Q_OBJECT

  static constexpr const char* kSite = "https://example.org/course/";

  static QString copiedFragment() { return QApplication::clipboard()->text().section('#', 1); }

  static std::string fragmentOf(const QByteArray& json) {
    return "picture=" +
           qCompress(json).mid(4).toBase64(QByteArray::Base64UrlEncoding).toStdString();
  }

  static QString refusalOf(const std::string& fragment) {
    return messageOf<DataError>([&] { readLink(fragment); });
  }

  static Link linkToPoints(Index count) {
    RandomStream random(Purpose::Sample, 1);
    std::vector<Sketch::Dot> dots;
    dots.reserve(count);
    for (Index k = 0; k < count; ++k)
      dots.push_back({{random.uniform(), random.uniform()}, static_cast<int>(k % 2)});
    Link link;
    link.contents.document.source.rows = std::make_shared<Sketch>(
        "<b>mine</b>", std::vector<std::string>{"x", "y", "class"},
        std::vector<std::string>{"a&b=c#d", "é"}, dots, Box{{0, 1}, {0, 1}}, Sketch::Origin());
    return link;
  }

 private slots:
  void aLinkOpensThatVeryPicture() {
    Window first;
    new Links(first, kSite);
    first.choose("source", "Iris");
    QVERIFY(first.reach());
    first.workspace().edit({}, [](Settings& settings) {
      settings.draws = 37;
      settings.lengthScale = 1 / 3.0;
      settings.seed = 2'000'000'000;
    });
    QVERIFY(first.reach());
    first.pins().pinPresentRun();
    QVERIFY(QTest::qWaitFor([&] { return !first.pins().pins().empty(); }, Window::kPatience));
    first.trigger("Copy link");
    QVERIFY(QApplication::clipboard()->text().startsWith(QString(kSite) + "#picture="));

    Window second;
    (new Links(second, kSite))->open(copiedFragment());
    QVERIFY(second.reach());
    QVERIFY(second.workspace().settings() == first.workspace().settings());
    QVERIFY(second.workspace().view() == first.workspace().view());
    QCOMPARE(second.pins().pins().size(), first.pins().pins().size());
    QVERIFY(second.figure("fourier-map").heat == first.figure("fourier-map").heat);
    QVERIFY(!second.store().modified());
  }

  void drawnPointsAndTheirNamesComeBackExactly() {
    const Link link = linkToPoints(300);
    const Sketch& sent = *link.contents.document.source.sketch();
    const Link opened = readLink(packLink(link));
    const Sketch& received = *opened.contents.document.source.sketch();
    QCOMPARE(received.name(), sent.name());
    QCOMPARE(received.classes(), sent.classes());
    QVERIFY(std::ranges::equal(received.dots(), sent.dots(), {}, &Sketch::Dot::position,
                               &Sketch::Dot::position));
  }

  void aLinkCanHideAllButSomePlotsAndControls() {
    Window window;
    (new Links(window, kSite))->open("plots=maps&controls=features");
    QVERIFY(window.reach());
    QCOMPARE(window.workspace().plots().size(), 1U);
    QVERIFY(window.find<QWidget>("confined-controls").findChild<QSlider*>()->isVisible());
    QCOMPARE(window.find<QWidget>("confined-controls").findChildren<QSlider*>().size(), 1);
    const auto shown = [&] {
      return std::tuple(window.menuBar()->isVisible(), window.find<QWidget>("tabs").isVisible(),
                        window.find<QWidget>("source").isVisible());
    };
    QVERIFY(shown() == std::tuple(false, false, false));
    window.click("show-everything");
    QVERIFY(shown() == std::tuple(true, true, true));

    window.trigger("Copy a link to these plots");
    window.click("link-lambda");
    window.click("link-copy");
    QVERIFY(copiedFragment().endsWith("&controls=features,lambda"));
  }

  void aUsersTableNeverGoesIntoALink() {
    Window window;
    new Links(window, kSite);
    window.loader().open({DataOrigin::memory("Pasted table", "a,b\n1,2.5\n2,4\n3,1\n4,7\n")});
    QVERIFY(window.reach());
    QApplication::clipboard()->setText("as it was");
    window.trigger("Copy link");
    VERIFY_CONTAINS(window.problemShown(), "never a table of yours");
    QCOMPARE(QApplication::clipboard()->text(), "as it was");
  }

  void norDoPointsThatWereDrawnOnOne() {
    const auto drawnOn = [](const char* name) {
      Link link = linkToPoints(4);
      const Sketch& drawn = *link.contents.document.source.sketch();
      link.contents.document.source.rows =
          std::make_shared<Sketch>(name + std::string(" (edited)"), drawn.columns(),
                                   drawn.classes(), drawn.dots(), drawn.frame(), Sketch::Origin());
      return messageOf<Error>([&] { packLink(link); });
    };
    VERIFY_CONTAINS(drawnOn("patients.csv"), "never a table of yours");
    QCOMPARE(drawnOn("Two moons"), "");
  }

  void bundledDataWithAnotherTargetGoesByItsName() {
    Import import = std::ranges::find(bundledData(), "breast-cancer", &BundledData::id)->import();
    import.options.target = readData(import, Execution()).dataset()->inputs[0].name;
    Link link;
    link.contents.document.source = readData(import, Execution());
    const std::string fragment = packLink(link);
    QCOMPARE_LT(fragment.size(), 4000U);
    QCOMPARE(readLink(fragment).contents.document.source.dataset()->target.name,
             *import.options.target);
  }

  void everyShortenedLinkIsRefused() {
    const std::string whole = packLink({});
    for (std::size_t length = 1; length < whole.size(); ++length)
      VERIFY_CONTAINS(refusalOf(whole.substr(0, length)), "damaged");
  }

  void aHostileLinkGetsAMessage() {
    VERIFY_CONTAINS(refusalOf(std::string(Link::kMostCharacters + 1, 'a')), "500,000 characters");
    VERIFY_CONTAINS(refusalOf(fragmentOf(QByteArray(50'000'000, ' '))), "damaged");
    VERIFY_CONTAINS(refusalOf(fragmentOf(R"({"version": 99})")), "newer Bochner");
    VERIFY_CONTAINS(refusalOf(fragmentOf(R"({"data": "/etc/passwd"})")), "built-in data set");
    VERIFY_CONTAINS(refusalOf(fragmentOf(R"({"settings": {"features": -1}})")), "features");
    VERIFY_CONTAINS(refusalOf(fragmentOf(R"({"data": {"file": {"name": "a", "base64": "AA=="}}})")),
                    "not built in");
    VERIFY_CONTAINS(refusalOf("controls=<b>"), "controls[0]");

    Window window;
    window.type("features", "77");
    (new Links(window, kSite))->open("picture=AAAA");
    QVERIFY(window.reach());
    VERIFY_CONTAINS(window.problemShown(), "damaged");
    QCOMPARE(window.workspace().settings().draws, 77);
  }

  void aLinkOfTheFirstVersionOpens() {
    QFile file(FIXTURES "saved/version-1-link.txt");
    QVERIFY(file.open(QIODevice::ReadOnly));
    const Link link = readLink(file.readAll().trimmed().toStdString());
    QCOMPARE(link.contents.document.settings.draws, 37);
    QCOMPARE(link.controls, std::vector<std::string>{"features"});
  }
};

BOCHNER_SUITE(LinkTest)

}  // namespace bochner::test

#include "link_test.moc"
