#include <QAction>
#include <QPlainTextEdit>
#include <QTemporaryDir>
#include <QTextDocument>

#include "core/analyses/decision_maps.h"
#include "core/base/text.h"
#include "core/io/workspaces/lesson_file.h"
#include "core/views/workspace_contents.h"
#include "tests/support/data.h"
#include "tests/support/dialogs.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "tests/ui/lessons/lesson_claims.h"
#include "ui/state/sweeper.h"

namespace bochner::test {

class LessonTest : public QObject {
  Q_OBJECT

  static constexpr const char* kSameNumbers = "The release build checks the lessons' numbers.";

  std::unique_ptr<Window> window_;

  [[nodiscard]] bool open(const DataOrigin& origin) {
    window_->lessonPlayer().open(origin);
    return QTest::qWaitFor([&] { return !window_->loader().runner().busy(); }, Window::kPatience) &&
           window_->lessonPlayer().lesson() != nullptr;
  }

  /// No claim rests on the curves of test error or of scale, which are slow.
  static bool isClaimed(const Analysis& analysis) {
    return &analysis != &analyses::kTestErrors && &analysis != &analyses::kTimes &&
           &analysis != &analyses::kScale;
  }

  std::optional<Seen> see() {
    const Workspace& workspace = window_->workspace();
    const auto done = [&] {
      const Sweeper& sweeper = window_->sweeper();
      if (workspace.shows("compare") && (!sweeper.isCurrent() || sweeper.runner().busy()))
        return false;
      return !window_->problemShown().isEmpty() ||
             std::ranges::all_of(workspace.requests(), [&](const AnalysisRequest& request) {
               return !isClaimed(*request.analysis) || workspace.isAnswered(*request.analysis);
             });
    };
    if (!QTest::qWaitFor(done, Window::kPatience) || !window_->problemShown().isEmpty())
      return std::nullopt;
    Seen seen{{}, window_->sweeper().kept()};
    for (const AnalysisRequest& request : workspace.requests())
      seen.results.push_back(workspace.resultOf(*request.analysis));
    return seen;
  }

  static Seen seenWith(std::uint32_t seed, Slide slide, Stages& stages) {
    slide.document.settings.seed = slide.document.settings.data.splitSeed = seed;
    Seen seen;
    for (const AnalysisRequest& request :
         requestsOf(listOf(*slide.view.page, slide.view), slide.document, slide.view)) {
      if (isClaimed(*request.analysis) && request.analysis != &analyses::kKernelErrors)
        seen.results.push_back(request.analysis->run(request, {stages, Execution()}));
    }
    return seen;
  }

  static QString wordsOf(const LessonStep& step) {
    std::vector<std::string> parts{step.before.text, step.question, join(step.choices, " "),
                                   step.answer->text};
    for (const Slide* slide : {&step.before, &*step.answer}) {
      for (const std::vector<std::string>& row : slide->table) parts.push_back(join(row, " "));
    }
    return toQt(join(parts, "\n"));
  }

  /// Leaves out "D = 64" and its like, where a slide really has that setting.
  static QString withoutSettings(QString words, const LessonStep& step) {
    for (const Slide* slide : {&step.before, &*step.answer}) {
      for (const auto& [symbol, field] : {std::pair{"D", &fields::kDraws},
                                          {"ℓ", &fields::kLengthScale},
                                          {"λ", &fields::kLambda},
                                          {"γ", &fields::kSmoothness}}) {
        const QString value = toQt(formatExact(field->get(slide->document.settings).value_or(NAN)));
        words.remove(QRegularExpression(
            QString("%1 = %2(?!\\.?\\d)").arg(symbol, QRegularExpression::escape(value))));
      }
    }
    return words;
  }

  static QString faultIn(const std::string& steps) {
    return messageOf<DataError>([&] {
      readLesson(DataOrigin::memory(
          "mine",
          R"({"format": "bochner-lesson", "version": 1, "title": "t", "steps": [)" + steps + "]}"));
    });
  }

 private slots:
  void init() { window_ = std::make_unique<Window>(); }
  void cleanup() { window_.reset(); }

  void everyStepBearsOutItsText_data() {
    QTest::addColumn<QString>("id");
    QCOMPARE_GE(bundledLessons().size(), 21U);
    for (const BundledLesson& lesson : bundledLessons())
      QTest::newRow(lesson.id.c_str()) << toQt(lesson.id);
  }

  void everyStepBearsOutItsText() {
    QFETCH(QString, id);
    if (SANITIZED != 0 && id != toQt(bundledLessons()[0].id)) QSKIP(kSameNumbers);
    QVERIFY(open(lessonNamed(id.toStdString())));
    QStringList faults;
    while (window_->lessonPlayer().lesson() != nullptr) {
      const LessonStep step = window_->lessonPlayer().step();
      const std::optional<Seen> before = see();
      window_->click(QString("lesson-choice-%1").arg(step.rightChoice.value() + 1));
      const std::optional<Seen> after = see();
      QVERIFY2(before && after, step.title.c_str());
      VERIFY_CONTAINS(window_->find<QLabel>("lesson-verdict").text(), "Right: ");

      // The numbers in a formula are no measurements.
      QString unchecked = wordsOf(step).remove(QRegularExpression(R"(\$\$?[^$]+\$\$?)"));
      if (!texProblemOf(step).empty()) faults << toQt(texProblemOf(step));
      if (step.before.view.changedPages.empty()) faults << toQt(step.title) + ": names no plots";
      bool answerChecked = false;
      for (const Claim& claim : claimsOf(step.title, *before, *after)) {
        if (!claim.holds || !wordsOf(step).contains(claim.words))
          faults << toQt(step.title) + ": " + claim.words;
        answerChecked |= claim.words.contains(toQt(step.choices[*step.rightChoice]));
        unchecked.remove(claim.words);
      }
      if (!answerChecked) faults << toQt(step.title) + ": the answer is not checked";
      const auto number =
          QRegularExpression(".{0,20}\\d.{0,10}").match(withoutSettings(unchecked, step));
      if (number.hasMatch())
        faults << toQt(step.title) + ": unchecked number in " + number.captured();
      window_->click("lesson-forward");
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
  }

  void leavingRestoresTheWork() {
    window_->type("features", "7");
    window_->workspace().changeView([](View& view) { view.maps.window = {{0, 1}, {0, 1}}; });
    const WorkspaceContents own = window_->store().contents();
    QVERIFY(open(lessonNamed("binning")));
    window_->type("features", "9");
    QCOMPARE(window_->workspace().settings().draws, 9);
    QCOMPARE(window_->store().ownWork().document.settings.draws, 7);
    QVERIFY(open(lessonNamed("10")));
    window_->click("lesson-leave");
    QVERIFY(!window_->find<QWidget>("lesson").isVisible());
    QVERIFY(window_->workspace().document() == own.document);
    QVERIFY(window_->workspace().view() == own.view);
    QVERIFY(window_->store().modified());
  }

  void whatIsMadeInALessonIsNotLost() {
    QVERIFY(open(lessonNamed("four-lines")) && window_->reach());
    QVERIFY(!window_->store().modified());
    window_->trigger("Pin this run");
    window_->loader().open({DataOrigin::memory("Pasted table", "x,y\n1,2.5\n2,4\n3,1\n4,7\n")});
    QVERIFY(window_->reach());
    const Answers answers({press("Cancel", "in this lesson")});
    QVERIFY(!window_->close() && answers.allGiven() && window_->lessonPlayer().lesson() != nullptr);
    window_->click("lesson-leave");
    QCOMPARE(window_->store().contents().pins.size(), 2U);
    QVERIFY(window_->store().modified());
  }

  void aTeachersStepsTravelWithTheirData() {
    const QTemporaryDir folder;
    const QString data = writeFile("class.csv", "x,y\n1,2.5\n2,4\n3,1\n4,7\n");
    const Answers answers({choosePath(folder.filePath("Week 1"))});
    window_->loader().open(data);
    for (int step = 0; step < 2; ++step) {
      QVERIFY(window_->reach());
      window_->trigger("Save as a step");
      window_->find<QLineEdit>("editor-title").setText("Week 1");
      window_->find<QLineEdit>("step-title").setText("<b>x");
      window_->find<QPlainTextEdit>("step-answer").setPlainText("Because.");
      QTest::keyClick(&window_->find<QLineEdit>("step-title"), Qt::Key_S, Qt::ControlModifier);
      QVERIFY(answers.allGiven());
      window_->workspace().edit({}, [](Settings& settings) { settings.draws = 5; });
    }
    QVERIFY(QFile::remove(data));

    window_ = std::make_unique<Window>();
    QVERIFY(open(DataOrigin::file(folder.filePath("Week 1.bochner-lesson").toStdString())));
    QCOMPARE(window_->lessonPlayer().lesson()->title, "Week 1");
    QCOMPARE(window_->find<QLabel>("lesson-title").textFormat(), Qt::PlainText);
    QCOMPARE(window_->workspace().document().source.dataset()->target.values[0], 2.5);
    window_->click("lesson-forward");
    window_->click("lesson-forward");
    QCOMPARE(window_->workspace().settings().draws, 5);
  }

  void aFaultIsGivenWithItsPlace() {
    VERIFY_CONTAINS(faultIn("{\n\"title\": \"a\",,}"), "line 2");
    VERIFY_CONTAINS(faultIn(R"({"title": "a"}, {"text": "b"})"), "steps[1].title is missing");
    VERIFY_CONTAINS(faultIn(R"({"title": "a", "settings": {"features": 0}})"),
                    "steps[0].settings.features");
    VERIFY_CONTAINS(faultIn(R"({"title": "a", "answer": {"txet": ""}})"),
                    "steps[0].answer.txet is none of");
    VERIFY_CONTAINS(faultIn(R"({"title": "a", "data": "moon"})"), "steps[0].data");
    VERIFY_CONTAINS(faultIn(R"({"title": "a", "choices": ["x", "y"], "right": 3})"),
                    "steps[0].right");
  }

  void version1Opens() {
    const Lesson lesson = readLesson(DataOrigin::file(FIXTURES "saved/version-1.bochner-lesson"));
    QCOMPARE(lesson.steps.size(), 4U);
    QCOMPARE(lesson.steps[0].answer.value().document.settings.lengthScale, 0.05);
    QCOMPARE(lesson.steps[3].before.view.sweepPlan.at(1).steps, 7);
  }

  void theLaterLessonsHoldForOtherSeeds() {
    if (SANITIZED != 0) QSKIP(kSameNumbers);
    QStringList faults;
    std::size_t judged = 0;
    for (const BundledLesson& bundled : bundledLessons()) {
      for (const LessonStep& step : readLesson(bundled.origin).steps) {
        judged += laterJudges().count(step.title);
        for (std::uint32_t seed = 1; seed <= 2 && laterJudges().contains(step.title); ++seed) {
          Stages stages;
          for (const Claim& claim : claimsOf(step.title, seenWith(seed, step.before, stages),
                                             seenWith(seed, step.answer.value(), stages))) {
            if (!claim.holds)
              faults << toQt(step.title) + ", seed " + QString::number(seed) + ": " + claim.words;
          }
        }
      }
    }
    QCOMPARE(judged, laterJudges().size());
    QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
  }

  void theEarlierPlotStaysBesideTheAnswer() {
    QVERIFY(open(lessonNamed("wide-network")) && window_->reach());
    const Figure before = window_->figure("map-neurons");
    window_->click("lesson-forward");
    QVERIFY(window_->reach());
    QVERIFY(window_->figure("lesson-earlier").heat == before.heat);
    QVERIFY(window_->figure("neurons-map").heat != before.heat);
  }

  void version1TextIsNotTakenForMarkdown() {
    QVERIFY(open(DataOrigin::memory(
        "old", R"({"format": "bochner-lesson", "version": 1, "title": "t", "steps": [
        {"title": "a", "text": "1. a*b*c <b>_x_</b> # [y](z) ."}, {"title": "Only a title"}]})")));
    QTextDocument shown;
    shown.setHtml(window_->find<QLabel>("lesson-text").text());
    QCOMPARE(shown.toPlainText(), "1. a*b*c <b>_x_</b> # [y](z) .");
    window_->click("lesson-forward");
    QCOMPARE(window_->lessonPlayer().step().title, "Only a title");
  }

  void everyLessonIsReadBackAsItIsWritten() {
    for (const BundledLesson& bundled : bundledLessons()) {
      const std::string packed = packLesson(readLesson(bundled.origin));
      QCOMPARE(packLesson(readLesson(DataOrigin::memory("copy", packed))), packed);
    }
  }

  void version2Opens() {
    const Lesson lesson = readLesson(DataOrigin::file(FIXTURES "saved/version-2.bochner-lesson"));
    QVERIFY(lesson.steps.at(0).written &&
            lesson.steps[0].controls == std::vector<std::string>{"features"});
    QCOMPARE(lesson.steps[0].before.pins.at(0).map.setup.settings.draws, 4);
    const Marks marks = markWork(DataOrigin::memory("lesson", packLesson(lesson)),
                                 std::filesystem::relative(FIXTURES "saved"));
    VERIFY_CONTAINS(toQt(marks.csv), "version-1-work.json,A student,1,1,Yes,1,It settles.,0");
  }
};

BOCHNER_SUITE(LessonTest)

}  // namespace bochner::test

#include "lesson_test.moc"
