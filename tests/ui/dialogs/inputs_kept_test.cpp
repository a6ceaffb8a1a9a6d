#include <QMenu>
#include <QTemporaryDir>

#include "core/io/files/atomic_file.h"
#include "core/io/workspaces/student_work.h"
#include "tests/support/aliases.h"
#include "tests/support/data.h"
#include "tests/support/dialogs.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/dialogs/animation_dialog.h"
#include "ui/dialogs/apply_dialog.h"
#include "ui/dialogs/export_dialog.h"

namespace bochner::test {

/// No dialog replaces a file that the window is using.
class InputsKeptTest : public QObject {
  Q_OBJECT

  using Start = std::function<void()>;

  std::unique_ptr<Window> window_;
  QStringList inputs_;
  QString workspace_ = writeFile("w.bochner", {});
  QString lesson_ = writeLesson("played");
  QString edited_ = writeLesson("edited");

  static QString writeLesson(const QString& name) {
    return writeFile(name + ".bochner-lesson",
                     R"({"format": "bochner-lesson", "version": 2, "title": "Lab",
                         "steps": [{"title": "Waves", "settings": {"points": 40}}]})");
  }

  static QString writeTable(const QString& name) {
    return writeFile(name, "x,y\n0,1.5\n1,2\n2,0.5\n3,-1\n4,2.5\n5,0\n6,1\n7,3\n8,2\n9,1.5\n");
  }

  void open(const Import& import) {
    window_->loader().open(import);
    QVERIFY(window_->reach(AnalysisResult::Stage::Done));
  }

  /// The file dialog may or may not tidy a path such as a/./b.
  bool refuses(const QString& path) {
    return QTest::qWaitFor(
        [&] {
          return std::ranges::any_of(window_->findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->text().contains("would be lost") &&
                   (label->text().contains("Cannot write " + path) ||
                    label->text().contains("Cannot write " + QDir::cleanPath(path)));
          });
        },
        Window::kPatience);
  }

  /// Starts a save to each alias of each input, and agrees to replace the file. `before` answers
  /// the dialogs that come first.
  void verifyRefused(const QStringList& inputs, const QString& ending, const Start& start,
                     const std::deque<Answer>& before = {}) {
    for (const QString& input : inputs) {
      const QByteArray content = bytesIn(input);
      for (const QString& alias : aliasesOf(input, ending).mid(0, 3)) {
        std::deque<Answer> all = before;
        all.insert(all.end(), {choosePath(alias), press("Yes")});
        const Answers answers(all);
        start();
        QVERIFY2(answers.allGiven(), qPrintable(alias));
        QVERIFY2(refuses(alias), qPrintable(input + " as " + alias));
        QVERIFY(bytesIn(input) == content && bytesIn(alias) == content);
      }
    }
  }

  Start triggering(const QString& action) {
    return [this, action] { window_->trigger(action); };
  }

  Start clicking(const QString& button) {
    return [this, button] { window_->click(button); };
  }

  QStringList inputsBut(const QString& own) const {
    QStringList others = inputs_;
    others.removeAll(own);
    return others;
  }

 private slots:
  /// The sweep, the pins and the present run each have data of their own.
  void initTestCase() {
    window_ = std::make_unique<Window>();
    inputs_ = {writeTable("swept.csv"),
               writeTable("pinned.csv"),
               writeTable("open.csv"),
               writeTable("test.csv"),
               workspace_,
               edited_};
    const auto origin = [&](int position) { return DataOrigin::file(toPath(inputs_[position])); };
    open({origin(0)});
    window_->planSweep({{&fields::kLambda, Interval{0.01, 1}, 2}});
    window_->sweeper().start();
    QTRY_VERIFY_WITH_TIMEOUT(window_->sweeper().isCurrent() && !window_->sweeper().runner().busy(),
                             Window::kPatience);
    open({origin(1)});
    window_->trigger("Pin this run");
    open({origin(2), origin(3)});
    QVERIFY(window_->store().save(workspace_));
    window_->trigger("Write a lesson");
    const Answers answers({choosePath(edited_)});
    window_->click("editor-open");
    QTRY_COMPARE(window_->find<QLineEdit>("editor-title").text(), "Lab");
  }

  void cleanupTestCase() { window_.reset(); }

  void figuresAndTheirNumbers() {
    window_->trigger("Export plots");
    verifyRefused(inputs_, ".png", clicking("export-save"));
    verifyRefused(inputs_, ".csv", clicking("export-save"));
    for (const QString& input : inputs_) {
      const QTemporaryDir folder;
      std::filesystem::create_hard_link(toPath(input), toPath(folder.filePath("kernel-error.csv")));
      const Answers answers({choosePath(folder.path())});
      window_->click("export-all");
      QVERIFY(refuses(folder.filePath("kernel-error.csv")));
      QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 1);
    }
    delete window_->findChild<ExportDialog*>();
  }

  void reportsModelsAndAnimations() {
    verifyRefused(inputs_, ".pdf", triggering("Export report"));
    emit window_->find<QMenu>("models").aboutToShow();
    verifyRefused(inputs_, ".py", triggering("Binning, D = 64"));
    verifyRefused(inputs_, ".gif", triggering("Export Animate D"));
    window_->trigger("Animate a setting");
    verifyRefused(inputs_, ".gif", clicking("animation-save"));
    delete window_->findChild<AnimationDialog*>();
  }

  void predictions() {
    const QString model = writeFile("m", {}) + ".bochner-model";
    const QString rows = writeTable("rows.csv");
    {
      const Answers answers({choosePath(model), choosePath(rows)});
      window_->trigger("Binning, D = 64");
      QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(model) && !QApplication::activeModalWidget(),
                               Window::kPatience);
      window_->loader().open(model);
      QTRY_VERIFY(window_->findChild<ApplyDialog*>());
      QTRY_VERIFY(window_->find<QPushButton>("apply-save").isEnabled());
    }
    verifyRefused(inputs_ + QStringList{model, rows}, ".csv", clicking("apply-save"));
    delete window_->findChild<ApplyDialog*>();
    QTRY_COMPARE(messageOf<Error>([&] { requireWritable(toPath(model)); }), "");
  }

  void aDocumentReplacesOnlyItself() {
    verifyRefused(inputsBut(workspace_), ".bochner", triggering("Save workspace as"));
    verifyRefused(inputsBut(edited_), ".bochner-lesson", clicking("editor-save-as"));
    verifyRefused(inputs_, ".bochner-lesson", clicking("editor-student"));
    QVERIFY(window_->store().save(workspace_));
    window_->find<QLineEdit>("step-title").setText("Retitled");
    window_->click("editor-save");
    VERIFY_CONTAINS(bytesIn(edited_), "Retitled");
  }

  void marks() {
    const QTemporaryDir folder;
    const QString work = folder.filePath("ann.json");
    saveAtomically(toPath(work), packWork({"Lab", "Ann"}));
    // The links are made outside the folder, where they would count as students' files.
    const QString link = writeFile("ann", {}) + ".link";
    std::filesystem::create_hard_link(toPath(work), toPath(link));
    verifyRefused(inputs_ + QStringList{lesson_, link}, ".csv", triggering("Mark a folder"),
                  {choosePath(lesson_), choosePath(folder.path())});
  }

  void homeworkAndTheOpenLesson() {
    window_->lessonPlayer().open(DataOrigin::file(toPath(lesson_)));
    QVERIFY(window_->reach());
    verifyRefused(inputs_ + QStringList{lesson_}, ".pdf", triggering("Hand in"),
                  {giveStudent("Ann")});
    verifyRefused({lesson_, workspace_}, ".bochner", triggering("Save workspace as"));
    verifyRefused({lesson_}, ".bochner-lesson", clicking("editor-save-as"));

    window_->lessonPlayer().leave();
    QCOMPARE(messageOf<Error>([&] { requireWritable(toPath(lesson_)); }), "");
  }
};

BOCHNER_SUITE(InputsKeptTest)

}  // namespace bochner::test

#include "inputs_kept_test.moc"
