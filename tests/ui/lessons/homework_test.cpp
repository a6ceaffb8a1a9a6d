#include <QPlainTextEdit>

#include "core/io/workspaces/marking.h"
#include "tests/support/data.h"
#include "tests/support/dialogs.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/lessons/lesson_player.h"
#include "ui/state/pinboard.h"
#include "ui/state/workspace_store.h"

namespace bochner::test {

class HomeworkTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  DataOrigin originOf(const char* name) const {
    return DataOrigin::file(toPath(folder_.filePath(name) + ".bochner-lesson"));
  }

  void take(Window& window) const {
    window.lessonPlayer().open(originOf("student"));
    QTRY_VERIFY_WITH_TIMEOUT(window.lessonPlayer().lesson() != nullptr, Window::kPatience);
    QVERIFY(window.reach());
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }

  /// The second step that is written ends up first.
  void writeLab() const {
    Window window;
    const Answers answers(
        {choosePath(folder_.filePath("own")), choosePath(folder_.filePath("student"))});
    window.trigger("Save as a step");
    QVERIFY(window.reach());
    window.trigger("Pin this run");
    window.click("step-add");
    window.find<QLineEdit>("editor-title").setText("Lab");
    window.find<QLineEdit>("step-title").setText("Waves");
    window.find<QPlainTextEdit>("step-choices").setPlainText("No\nYes");
    window.choose("step-right", "Yes");
    window.find<QPlainTextEdit>("step-choices").setPlainText("Yes\nNo\nPerhaps");
    window.find<QPlainTextEdit>("step-answer").setPlainText("A secret.");
    window.click("step-written");

    window.type("features", "777");
    for (const char* button : {"step-take-answer", "step-up", "editor-save"}) window.click(button);
    QVERIFY(answers.allGiven(1));
    window.click("editor-student");
    QVERIFY(answers.allGiven());
  }

 private slots:
  void aLabIsWrittenTakenAndMarked() {
    writeLab();
    const Lesson own = readLesson(originOf("own"));
    QCOMPARE(own.steps.at(0).rightChoice, 0);
    QCOMPARE(own.steps[0].answer.value().document.settings.draws, 777);
    QFile copy(folder_.filePath("student.bochner-lesson"));
    QVERIFY(copy.open(QIODevice::ReadOnly));
    QVERIFY(!QString(copy.readAll())
                 .contains(QRegularExpression(R"(secret|\b777\b|"right"|"answer")")));
    {
      Window window;
      take(window);
      QVERIFY(!window.find<QWidget>("source").isVisible() &&
              window.find<QWidget>("lesson").findChild<QWidget*>("quick-features")->isVisible());
      QCOMPARE(window.store().contents().pins.size(), 3U);
      QVERIFY(window.store().ownWork().pins.empty());
      window.find<QPlainTextEdit>("lesson-reply").setPlainText("=1+1, <b>so</b>");
      window.click("lesson-keep");
      QTRY_VERIFY(window.find<QWidget>("lesson-thumbnails").isVisible());
      window.click("lesson-choice-1");
    }
    Window window;
    take(window);
    QCOMPARE(window.find<QPlainTextEdit>("lesson-reply").toPlainText(), "=1+1, <b>so</b>");
    const Answers answers({giveStudent("=student", "007"), choosePath(folder_.filePath("mine"))});
    window.click("lesson-hand-in");
    QVERIFY(answers.allGiven());
    QVERIFY(QFileInfo(folder_.filePath("mine.pdf")).size() > 20'000);
    window.click("lesson-leave");
    QVERIFY(window.store().contents().pins.empty() && window.find<QWidget>("source").isVisible());

    QVERIFY(QFile::copy(writeFile("other.json", "{}"), folder_.filePath("other.json")));
    const Marks marks = markWork(originOf("own"), toPath(folder_.path()));
    QCOMPARE(marks.csv,
             "file,student,student number,right,out of,1. Waves: choice,1. Waves: right,1. Waves: "
             "text,figures,"
             "not marked\n"
             "mine.pdf,'=student,007,1,1,Yes,1,\"'=1+1, <b>so</b>\",1,\n");
    QCOMPARE(marks.unmarked.size(), 2U);  // The other JSON file, and the student's copy.
  }

  void blanksAreNamedAndTheWorkResumes() {
    const QTemporaryDir folder;
    const DataOrigin own = DataOrigin::memory(
        "own", R"({"format": "bochner-lesson", "version": 4, "title": "Sums", "steps": [
        {"title": "Pick", "choices": ["a", "b"], "right": 1},
        {"title": "Count", "number": {"value": 12.5, "tolerance": 0.5}}]})");
    const DataOrigin copy = DataOrigin::memory("copy", packLesson(studentCopyOf(readLesson(own))));
    QVERIFY(copy.bytes->find("12.5") == std::string::npos);
    for (const bool again : {false, true}) {
      Window window;
      window.lessonPlayer().open(copy);
      QTRY_VERIFY_WITH_TIMEOUT(window.lessonPlayer().lesson() != nullptr, Window::kPatience);
      QCOMPARE(window.lessonPlayer().position(), again ? 1U : 0U);
      window.lessonPlayer().forward();
      window.find<QLineEdit>("lesson-number").setText("12,9");
      if (!again) continue;
      window.click("lesson-hand-in");
      QCOMPARE(window.find<QLabel>("blanks").text(), "Step 1 is not fully answered.");
      const Answers answers({giveStudent("Bo", "1"), choosePath(folder.filePath("bo"))});
      QVERIFY(answers.allGiven());
    }
    QVERIFY(QFile::copy(folder.filePath("bo.pdf"), folder.filePath("bo2.pdf")));
    const Marks marks = markWork(own, toPath(folder.path()));
    VERIFY_CONTAINS(toQt(marks.csv), "\nbo.pdf,Bo,1,1,2,,0,\"12,9\",1,0,\n");
    VERIFY_CONTAINS(toQt(marks.unmarked.at(0)), "the same student number as bo.pdf");
  }

  void version2OfTheWorkOpens() {
    const StudentWork work =
        readWork(DataOrigin::file(FIXTURES "saved/with-data/version-2-work.pdf"));
    QVERIFY(work.studentNumber == "1" && work.position == 1 &&
            work.replyTo("Count").number == "12,9");
  }
};

BOCHNER_SUITE(HomeworkTest)

}  // namespace bochner::test

#include "homework_test.moc"
