#include <QListWidget>
#include <QPlainTextEdit>
#include <QStandardPaths>

#include "core/io/files/atomic_file.h"
#include "tests/support/aliases.h"
#include "tests/support/data.h"
#include "tests/support/dialogs.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"

namespace bochner::test {

/// Two windows share nothing but files, as two processes do.
class TwoWindowsTest : public QObject {
  Q_OBJECT

  static QDir dataFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)};
  }

  static QStringList drafts() { return dataFolder().entryList({"draft*.bochner-lesson"}); }

  static Lesson lab(const std::string& title) {
    return {title, {{.title = "Waves", .written = true}, {.title = "Bins", .written = true}}, true};
  }

  static void startDraft(Window& window, const QString& title) {
    window.trigger("Save as a step");
    window.find<QLineEdit>("editor-title").setText(title);
    QMetaObject::invokeMethod(&window.find<QTimer>("draft-timer"), "timeout");
  }

  /// Each edit is made before either window has written, and so before either has seen the other's.
  static StudentWork afterBothEdit(const Lesson& lesson,
                                   const std::function<void(StudentWork&)>& first,
                                   const std::function<void(StudentWork&)>& second) {
    Workspace workspace;
    {
      Homework closesLast(workspace);
      Homework closesFirst(workspace);
      closesFirst.open(lesson);
      closesLast.open(lesson);
      closesFirst.change(first);
      closesLast.change(second);
    }
    Homework later(workspace);
    later.open(lesson);
    return later.work();
  }

 private slots:
  void neitherWindowErasesTheOthersAnswers() {
    const StudentWork work = afterBothEdit(
        lab("Merged"),
        [](StudentWork& own) {
          own = {own.lesson, "Ann", {{"Waves", {"Yes"}}, {"Bins", {"", "First", {"one"}}}}};
        },
        [](StudentWork& own) {
          own.replies = {{"Waves", {"", "Why"}}, {"Bins", {"No", "Second", {"two"}}}};
        });
    const StudentWork both{
        "Merged",
        "Ann",
        {{"Waves", {"Yes", "Why"}}, {"Bins", {"No", "Second\n\nFirst", {"two", "one"}}}}};
    QCOMPARE(packWork(work), packWork(both));

    const StudentWork cleared = afterBothEdit(
        lab("Merged"), [](StudentWork& own) { own = {own.lesson}; },
        [](StudentWork& own) { own.replies["Waves"].text = "New"; });
    QCOMPARE(packWork(cleared), packWork({"Merged", "", {{"Waves", {"", "New"}}}}));
  }

  void eachWindowShowsTheOthersAnswer() {
    Window first;
    Window second;
    for (Window* window : {&first, &second}) {
      window->lessonPlayer().open(DataOrigin::memory("lab", packLesson(lab("Shown"))));
      QVERIFY(window->reach());
    }
    first.find<QPlainTextEdit>("lesson-reply").setPlainText("One");
    QTRY_COMPARE(second.find<QPlainTextEdit>("lesson-reply").toPlainText(), "One");
    second.find<QPlainTextEdit>("lesson-reply").appendPlainText("Two");
    QTRY_COMPARE(first.find<QPlainTextEdit>("lesson-reply").toPlainText(), "One\nTwo");
  }

  void aDraftBelongsToItsWindow() {
    {
      Window first;
      Window second;
      startDraft(first, "First");
      startDraft(second, "Second");
      QCOMPARE(second.find<QListWidget>("editor-steps").count(), 1);
      QCOMPARE(drafts().size(), 2);
      const Answers answers({press("Discard")});
      second.click("editor-new");
      QVERIFY(answers.allGiven());
      QCOMPARE(drafts().size(), 1);
    }
    // Destroying a window without closing it leaves its draft, as a crash does.
    Window later;
    later.trigger("Write a lesson");
    QCOMPARE(later.find<QLineEdit>("editor-title").text(), "First");
    QCOMPARE(drafts().size(), 1);
    QVERIFY(dataFolder().remove(drafts()[0]));
  }

  void anEarlierReleasesDraftIsRecovered() {
    QVERIFY(dataFolder().mkpath("."));
    saveAtomically(toPath(dataFolder().filePath("draft.bochner-lesson")), packLesson(lab("Old")));
    Window window;
    window.trigger("Write a lesson");
    QCOMPARE(window.find<QLineEdit>("editor-title").text(), "Old");
    QVERIFY(dataFolder().remove(drafts().value(0)));
  }

  void aDamagedDraftIsSetAside() {
    QVERIFY(dataFolder().mkpath("."));
    saveAtomically(toPath(dataFolder().filePath("draft.bochner-lesson")), "{");
    Window window;
    window.trigger("Write a lesson");
    VERIFY_CONTAINS(window.find<QLabel>("editor-message").text(), "draft.bochner-lesson.unread");
    QCOMPARE(bytesIn(dataFolder().filePath("draft.bochner-lesson.unread")), "{");
    QVERIFY(drafts().isEmpty());
  }

  void aSaveAsksBeforeErasingAnotherWindowsLesson() {
    const QString file =
        writeFile("lab.bochner-lesson", QByteArray::fromStdString(packLesson(lab("Shared"))));
    Window first;
    Window second;
    for (Window* window : {&first, &second}) {
      window->trigger("Write a lesson");
      const Answers answers({choosePath(file)});
      window->click("editor-open");
      QTRY_COMPARE(window->find<QLineEdit>("editor-title").text(), "Shared");
    }
    first.find<QLineEdit>("step-title").setText("From the first");
    first.click("editor-save");
    const Answers answers({press("Cancel", "changed by another window")});
    second.click("editor-save");
    QVERIFY(answers.allGiven());
    VERIFY_CONTAINS(bytesIn(file), "From the first");
  }
};

BOCHNER_SUITE(TwoWindowsTest)

}  // namespace bochner::test

#include "two_windows_test.moc"
