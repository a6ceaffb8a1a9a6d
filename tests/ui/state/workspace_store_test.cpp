#include <QMenu>
#include <QTemporaryDir>

#include "core/figures/compare.h"
#include "core/io/files/atomic_file.h"
#include "core/io/workspaces/workspace_file.h"
#include "tests/support/data.h"
#include "tests/support/dialogs.h"
#include "tests/support/window.h"
#include "ui/dialogs/save_prompts.h"
#include "ui/state/recovery.h"

namespace bochner::test {

class WorkspaceStoreTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Window> window_;
  std::unique_ptr<QTemporaryDir> folder_;

  QString at(const QString& name) const { return folder_->filePath(name); }

  [[nodiscard]] bool reopen(const QString& path) {
    window_ = std::make_unique<Window>();
    window_->loader().open(path);
    return QTest::qWaitFor([&] { return window_->store().path() == path; }, Window::kPatience);
  }

  /// Too large to be embedded.
  void writeLargeFile(const QString& name, char firstLabel) const {
    QFile file(at(name));
    QVERIFY(file.open(QIODevice::WriteOnly));
    file.write(QByteArray("x,y,class\n0,0,") + firstLabel + '\n');
    for (int i = 0; i < 30; ++i)
      file.write(QString("%1,%2,%3%4\n")
                     .arg(i)
                     .arg(i % 7)
                     .arg(i % 2 == 0 ? 'a' : 'b')
                     .arg(QString(70'000, ' '))
                     .toUtf8());
  }

  [[nodiscard]] bool saveLargeWork() {
    writeLargeFile("large.csv", 'a');
    window_->loader().open(at("large.csv"));
    if (!window_->reach()) return false;
    window_->pins().pinPresentRun();
    return window_->store().save(at("w.bochner"));
  }

 private slots:
  void init() {
    folder_ = std::make_unique<QTemporaryDir>();
    window_ = std::make_unique<Window>();
  }

  void cleanup() { window_.reset(); }

  void everythingComesBack() {
    Sketch sketch = Sketch::blank(Task::Classification);
    const Matrix x = randomMatrix(40, 2, 1);
    for (Index i = 0; i < x.rows(); ++i) sketch.add({{x(i, 0), x(i, 1)}, x(i, 0) > 0 ? 1 : 0});
    Workspace& workspace = window_->workspace();
    workspace.setSketch("Draw", sketch);
    window_->type("lambda", "0.3");
    workspace.changeView([](View& view) { view.maps.window = {{-1, 0.5}, {-2, 2}}; });
    window_->choosePlots("Eigenvalues");
    workspace.takeInHand(fields::kLambda);
    QVERIFY(window_->reach(AnalysisResult::Stage::Done));
    window_->pins().pinPresentRun();
    window_->pins().rename({"", {1}}, "<b>\"mine\"");
    window_->pins().choose({1});
    window_->planSweep(
        {{&fields::kLengthScale, Interval{0.1, 10}, 2}, {&fields::kLambda, Interval{0.01, 1}, 2}});
    workspace.showPage(pageOf("sweep"));
    QTRY_VERIFY_WITH_TIMEOUT(window_->sweeper().isCurrent() && !window_->sweeper().runner().busy(),
                             Window::kPatience);
    const WorkspaceContents before = window_->store().contents();
    QVERIFY(window_->isWindowModified());
    QVERIFY(window_->store().save(at("w.bochner")));
    QVERIFY(!window_->isWindowModified());

    QVERIFY(reopen(at("w.bochner")));
    const WorkspaceContents after = window_->store().contents();
    QVERIFY(!window_->store().modified());
    QVERIFY(*after.document.source.sketch() == sketch);
    QVERIFY(after.document.settings == before.document.settings);
    QVERIFY(after.view == before.view);
    QCOMPARE(after.chosenPins, before.chosenPins);
    QCOMPARE(after.pins.size(), 3U);
    QVERIFY(pinnedMaps(after.pins, {}, nullptr) == pinnedMaps(before.pins, {}, nullptr));
    QVERIFY(pinnedTradeOffs(after.pins) == pinnedTradeOffs(before.pins));
    QVERIFY(window_->sweeper().isCurrent());
    QVERIFY(sweepFigures(after.sweep->table, Measure::Time) ==
            sweepFigures(before.sweep->table, Measure::Time));
    QVERIFY(sweepMaps(after.sweep->table) == sweepMaps(before.sweep->table));
    QTRY_COMPARE(window_->figure("compare").regions.size(), 4U);
  }

  void aSmallFileIsEmbedded() {
    const QString file = writeFile("small.csv", "x;y\n1,5;2\n2,5;4,5\n3;1\n4;7\n");
    window_->loader().open(file);
    QVERIFY(window_->reach());
    QVERIFY(!window_->store().modified());
    QVERIFY(window_->store().save(at("w.bochner")));
    QVERIFY(QFile::remove(file));
    QVERIFY(reopen(at("w.bochner")));
    QCOMPARE(window_->workspace().document().source.dataset()->inputs[0].values[1], 2.5);
  }

  void aLargeFileMovesWithItsFolderOrIsAskedFor() {
    QVERIFY(saveLargeWork());
    VERIFY_BELOW(QFileInfo(at("w.bochner")).size(), 1e6);
    QVERIFY(QDir(at("")).mkdir("moved"));
    for (const QString name : {"w.bochner", "large.csv"})
      QVERIFY(QFile::rename(at(name), at("moved/" + name)));
    QVERIFY(reopen(at("moved/w.bochner")));

    QVERIFY(QFile::rename(at("moved/large.csv"), at("other.csv")));
    const Answers answers({press("Find", "no longer at"), choosePath(at("other.csv"))});
    QVERIFY(reopen(at("moved/w.bochner")));
    QVERIFY(answers.allGiven());
    QCOMPARE(window_->pins().pins().size(), 3U);
  }

  void aChangedFileIsUsedOnlyIfTheUserSaysSo() {
    QVERIFY(saveLargeWork());
    writeLargeFile("large.csv", 'b');
    const Answers answers({press("Use it", "not the same")});
    QVERIFY(reopen(at("w.bochner")));
    QVERIFY(answers.allGiven());
    QVERIFY(window_->pins().pins().empty());
    VERIFY_CONTAINS(window_->problemShown(), "has changed");
  }

  void aBadFileOrFolderLosesNothing() {
    window_->type("features", "7");
    QVERIFY(!window_->store().save(at("no/w.bochner")));
    VERIFY_CONTAINS(window_->problemShown(), "no folder");
    window_->store().open({writeFile("bad.bochner", "PK")});
    QTRY_VERIFY(window_->problemShown().contains("not a Bochner workspace"));
    QCOMPARE(window_->workspace().settings().draws, 7);
    QVERIFY(window_->store().modified());
  }

  void closingAsksAboutUnsavedWork() {
    window_->type("features", "7");
    const Answers answers({press("Cancel"), press("Save"), choosePath(at("kept"))});
    QVERIFY(!window_->close() && answers.allGiven(2) && window_->isVisible());
    QVERIFY(!window_->close() && answers.allGiven());
    QTRY_VERIFY(!window_->isVisible());
    QCOMPARE(readWorkspace(at("kept.bochner").toStdString()).contents.document.settings.draws, 7);
  }

  void workSurvivesACrashButNotAnOrderlyEnd() {
    const auto copies = [&] { return QDir(at("")).entryList({"*.bochner"}); };
    {
      const Recovery recovery(window_->store(), folder_->path());
      window_->type("features", "7");
      QTRY_COMPARE_WITH_TIMEOUT(copies().size(), 1, Window::kPatience);
      QVERIFY(recovery.abandoned().empty());
      QVERIFY(QFile::copy(at(copies().at(0)), at("left.bochner")));
    }
    QCOMPARE(copies(), {"left.bochner"});

    window_ = std::make_unique<Window>();
    const Recovery recovery(window_->store(), folder_->path());
    const Answers answers({press("Recover")});
    offerRecovery(window_->store(), recovery, window_.get(),
                  [] { QFAIL("The work was not recovered."); });
    QTRY_COMPARE(window_->workspace().settings().draws, 7);
    QVERIFY(window_->store().modified() && window_->store().path().isEmpty());
    QVERIFY(recovery.abandoned().empty());
  }

  void version1Opens() {
    const WorkspaceContents contents = readWorkspace(FIXTURES "saved/version-1.bochner").contents;
    QCOMPARE(contents.document.source.sketch()->dots().size(), 40U);
    QCOMPARE(contents.document.settings.lambda, 0.3);
    QCOMPARE(contents.view.page->id, "sweep");
    QCOMPARE(contents.pins.at(0).name, "");
    QCOMPARE(contents.view.maps.window.value().x, (Interval{-1, 0.5}));
    QCOMPARE(contents.pins.at(1).name, "<b>\"mine\"");
    QCOMPARE(contents.pins.at(2).map.surface->scores.size(), 12 * 12);
    QVERIFY(contents.sweep.value().table.summary(2, 3, Measure::Validation));
  }

  void aKernelsParameterIsSetSweptAndSaved() {
    QVERIFY(window_->findChild<QWidget*>("alpha") == nullptr);
    window_->type("points", "60");
    window_->choose("kernel", "Rational quadratic");
    window_->type("alpha", "2");
    QVERIFY(window_->box("alpha").isVisible());
    window_->planSweep({{fields::findNumber("alpha"), Interval{1, 9}, 3}});
    window_->showPage("sweep");
    QTRY_VERIFY_WITH_TIMEOUT(window_->sweeper().isCurrent() && !window_->sweeper().runner().busy(),
                             Window::kPatience);
    QVERIFY(window_->store().save(at("w.bochner")));

    QVERIFY(reopen(at("w.bochner")));
    QCOMPARE(window_->box("alpha").text(), "2");
    VERIFY_NEAR(
        window_->sweeper().table()->request().settingsOf(1).kernel.parameter("alpha").value(), 3,
        1e-9);
  }

  void aSaveAsksBeforeErasingAnotherWindows() {
    QVERIFY(window_->store().save(at("w.bochner")));
    int saves = 0;
    saveWorkspace(window_->store(), window_.get(), false, [&] { ++saves; });
    const std::unique_ptr<Window> first = std::move(window_);
    QVERIFY(reopen(at("w.bochner")));
    window_->type("features", "7");
    saveWorkspace(window_->store(), window_.get(), false, [&] { ++saves; });
    const Answers answers({press("Cancel", "another window")});
    saveWorkspace(first->store(), first.get(), false, [&] { ++saves; });
    QVERIFY(answers.allGiven() && saves == 2);
    QCOMPARE(readWorkspace(toPath(at("w.bochner"))).contents.document.settings.draws, 7);
  }

  void largeDataIsIncludedIfTheUserSaysSo() {
    QVERIFY(saveLargeWork());
    const Answers answers({press("Include", "large.csv")});
    saveWorkspace(window_->store(), window_.get(), false);
    QVERIFY(answers.allGiven() && QFile::remove(at("large.csv")));
    QVERIFY(reopen(at("w.bochner")));
    QCOMPARE(window_->pins().pins().size(), 3U);
  }

  void aHalfFinishedSweepGoesOn() {
    WorkspaceContents contents = readWorkspace(FIXTURES "saved/version-1.bochner").contents;
    SweepTable half(contents.sweep.value().table.request());
    SweepEntry marked = contents.sweep->table.entries().at(0).value();
    marked.trials.at(0).warnings = {"from the file"};
    half.add(marked);
    contents.sweep->table = half;
    saveAtomically(toPath(at("w.bochner")), packWorkspace(contents, toPath(at("w.bochner"))));
    QVERIFY(reopen(at("w.bochner")));
    QTRY_COMPARE_WITH_TIMEOUT(window_->sweeper().table()->runsLeft(), 0, Window::kPatience);
    QCOMPARE(window_->sweeper().table()->trial(0, 0)->warnings, marked.trials[0].warnings);
  }

  void aRecentFileKeepsItsOptions() {
    const QString file = writeFile("recent.csv", "a,b,c\n1,2.5,3\n2,4,1\n3,1,7\n4,7,2\n");
    window_->loader().open({DataOrigin::file(toPath(file)), {}, {.target = "b"}});
    QVERIFY(window_->reach());
    window_ = std::make_unique<Window>();
    emit window_->find<QMenu>("recent").aboutToShow();
    window_->trigger(file);
    QVERIFY(window_->reach());
    QCOMPARE(window_->result().data->outcome().name, "b");
  }
};

BOCHNER_SUITE(WorkspaceStoreTest)

}  // namespace bochner::test

#include "workspace_store_test.moc"
