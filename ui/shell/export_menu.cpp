#include "ui/shell/export_menu.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QProgressDialog>

#include "core/figures/captions.h"
#include "core/figures/layout.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/models/final_model.h"
#include "core/io/models/model_export.h"
#include "core/io/reports/figure_csv.h"
#include "core/io/reports/shell_command.h"
#include "core/platform/shell.h"
#include "ui/dialogs/animation_export.h"
#include "ui/dialogs/apply_dialog.h"
#include "ui/plot/plot_view.h"
#include "ui/plot/report_pdf.h"
#include "ui/state/advisor.h"
#include "ui/state/workspace.h"
#include "ui/state/workspace_store.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/questions.h"

namespace bochner {
namespace {

/// Fits that wait for Train, and sweeps that were not made, are left out.
ExportDialog::GatherAll everySheet(const WorkspaceContents& contents) {
  return [=](const Execution& execution) {
    Stages stages;
    FigureCatalogue catalogue(contents, {.sweeps = false, .timeLimits = true}, stages, execution);
    std::vector<NamedSheet> all;
    for (const std::string& name : catalogue.names()) all.push_back(catalogue.namedSheet(name));
    std::erase_if(all, [](const NamedSheet& named) { return named.sheet.empty(); });
    return all;
  };
}

LearningMode learningModeInSight(const Workspace& workspace) {
  if (workspace.resultOf(analyses::kSemiSupervised)) return LearningMode::SemiSupervised;
  if (workspace.resultOf(analyses::kClusters)) return LearningMode::Clusters;
  return workspace.resultOf(analyses::kComponents) ? LearningMode::Components
                                                   : LearningMode::Supervised;
}

}  // namespace

ExportMenu::ExportMenu(Workspace& workspace, const WorkspaceStore& store, const Advisor& advisor,
                       const PlotBoard& board, QAction& exportPage, QWidget& window)
    : QMenu(tr("E&xport"), &window),
      workspace_(workspace),
      store_(store),
      advisor_(advisor),
      board_(board) {
  addAction(&exportPage);
  connect(&exportPage, &QAction::triggered, this, [this] { showDialog(choicesInSight()); });
  addAction(tr("Export &all…"), this, [this] {
    if (ExportDialog* dialog = showDialog(choicesInSight())) dialog->exportAll();
  });
  addAction(tr("Export &report…"), Qt::CTRL | Qt::Key_R, this, [this] {
    chooseFileToWrite(parentWidget(), tr("Export the report"), dataName() + tr("-report"),
                      {{"PDF", ".pdf"}},
                      [this](const QString& path) { exportReport(toPath(path)); });
  });
  workspace.jobs().add(reporter_, tr("Writing the report"));
  connect(&reporter_, &JobRunner::failed, &workspace, &Workspace::setProblem);
  connect(&reporter_, &JobRunner::abandoned, this,
          [this] { workspace_.setProblem(tr("The report was cancelled, and was not written.")); });
  addAction(tr("Copy the page as an &image"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this, [this] {
    if (const auto choices = choicesInSight(); !choices.empty()) copyImage(choices[0].named);
  });
  addAction(tr("Export Animate D as a &GIF…"), this, [this] {
    chooseFileToWrite(parentWidget(), tr("Export the animation"), tr("animation"),
                      {{"GIF", ".gif"}}, [this](const QString& path) {
                        present(new AnimationExport(workspace_, path, parentWidget()));
                      });
  });
  addSeparator();
  QMenu* models = addMenu(tr("Save &model"));
  models->setObjectName("models");
  connect(models, &QMenu::aboutToShow, this, [this, models] { listModels(*models); });
  workspace.jobs().add(saver_, tr("Saving the model"));
  connect(&saver_, &JobRunner::failed, &workspace, &Workspace::setProblem);
  connect(&saver_, &JobRunner::abandoned, this, [this] {
    workspace_.setProblem(tr("Saving was cancelled, and the model was not written."));
  });
  addAction(tr("Apply m&odel…"), this, [this] {
    chooseFile(parentWidget(), tr("The model to apply"),
               {{toQt(kModelFormats[0].name), kModelBundle.ending}},
               [this](const QString& path) { applyModel(path); });
  });
  addSeparator();
  addAction(tr("Copy &command line"), this, &ExportMenu::copyCommandLine);
}

ExportMenu::~ExportMenu() {
  delete dialog_;
}

NamedSheet ExportMenu::sheetOf(const PlotView& plot) const {
  const bool onPage = board_.placeOf(&plot) != nullptr;
  return {onPage ? plot.objectName().toStdString() : "plot",
          {{plot.figureToTake()}},
          onPage ? board_.caption() : ""};
}

std::vector<ExportDialog::Choice> ExportMenu::choicesInSight() const {
  const QList<const PlotView*> views = plotsInSight(board_);
  if (views.isEmpty()) {
    workspace_.setProblem(tr("This page has no plot to export yet."));
    return {};
  }
  const std::string caption = board_.caption();
  std::vector<ExportDialog::Choice> choices{
      {tr("The whole page"), {std::string(workspace_.page().id), sheetInSight(board_), caption}}};
  for (const Plot* plot : workspace_.plots()) {
    std::vector<Figure> figures;
    for (const PlotView* view : views) {
      if (board_.placeOf(view)->plot == plot) figures.push_back(view->figureToTake());
    }
    if (figures.size() > 1 && std::ssize(figures) < views.size())
      choices.push_back({toQt(plot->title), {plot->id, arranged({figures}, 2), caption}});
  }
  for (const PlotView* view : views) choices.push_back({view->accessibleName(), sheetOf(*view)});
  return choices;
}

void ExportMenu::exportPlot(const PlotView& plot) {
  if (board_.placeOf(&plot) == nullptr)
    return present(new ExportDialog({{plot.accessibleName(), sheetOf(plot)}}, 0,
                                    everySheet(store_.contents()), workspace_.jobs(),
                                    plot.window()));
  const std::vector<ExportDialog::Choice> choices = choicesInSight();
  const QList<const PlotView*> views = plotsInSight(board_);
  showDialog(choices, std::ssize(choices) - views.size() + views.indexOf(&plot));
}

ExportDialog* ExportMenu::showDialog(const std::vector<ExportDialog::Choice>& choices,
                                     Index chosen) {
  if (choices.empty()) return nullptr;
  auto* dialog = new ExportDialog(choices, static_cast<int>(chosen), everySheet(store_.contents()),
                                  workspace_.jobs(), parentWidget());
  present(dialog);
  return dialog;
}

void ExportMenu::present(QDialog* dialog) {
  delete dialog_;
  dialog_ = dialog;
  openOnce(dialog);
}

void ExportMenu::copyImage(const NamedSheet& named) {
  PageStyle style = kPageSizes.back().style;
  style.dark = workspace_.appearance().dark;
  QApplication::clipboard()->setImage(pageImage(named, style));
  emit workspace_.announced(tr("Copied an image, the size of a slide."));
}

void ExportMenu::listModels(QMenu& menu) {
  menu.clear();
  const Subject subject = workspace_.subject();
  std::vector<FileType> types(kModelFormats.size());
  std::ranges::transform(kModelFormats, types.begin(), [](const ModelFormat& format) {
    return FileType{toQt(format.name), format.ending};
  });
  for (const Method* method : subject.settings.methods) {
    if (!subject.hasTarget || !method->canUse(subject.settings.kernel)) continue;
    menu.addAction(toQt(titleOf(*method, subject.settings)) + "…", this, [this, method, types] {
      chooseFileToWrite(parentWidget(), tr("Save the model"), dataName() + '-' + toQt(method->id),
                        types,
                        [this, method](const QString& path) { save(*method, toPath(path)); });
    });
  }
  if (menu.isEmpty())
    return menu.addAction(tr("No method can predict this data"))->setEnabled(false);
  if (!subject.tested || workspace_.document().source.testDataset) return;
  menu.addSeparator();
  QAction* asTested = menu.addAction(tr("As tested, without training on the test rows"), this,
                                     [this](bool checked) { savesAsTested_ = checked; });
  asTested->setCheckable(true);
  asTested->setChecked(savesAsTested_);
}

// The dialog is modal, so that neither another save nor closing the window can drop this one.
void ExportMenu::save(const Method& method, const std::filesystem::path& path) {
  auto* progress =
      new QProgressDialog(tr("Training the model to save…"), tr("Cancel"), 0, 0, parentWidget());
  progress->setWindowModality(Qt::WindowModal);
  progress->show();
  connect(progress, &QProgressDialog::canceled, &saver_, &JobRunner::abandon);
  connect(&saver_, &JobRunner::busyChanged, progress, [this, progress] {
    if (!saver_.busy()) progress->deleteLater();
  });
  const auto known = workspace_.currentResult<Fits>();
  const MethodFit* fit = known ? known->find(method) : nullptr;
  const SavingChoices choices{savesAsTested_, fit != nullptr && fit->posterior != nullptr};
  Document document = workspace_.document();
  document.settings.methods = {&method};
  saver_.submit([this, fits = fit != nullptr ? known : nullptr, document, &method, path,
                 choices](const JobRunner::Channel& channel) {
    requireWritable(path);
    const Execution& execution = channel.execution();
    channel.post([this, path,
                  saved = finalModelOf(fits ? *fits : train(document, execution), method, choices,
                                       execution)] { write(saved, path); });
  });
}

void ExportMenu::write(const SavedModel& saved, const std::filesystem::path& path) {
  try {
    const std::optional<std::string> shortfall = float32Shortfall(saved, path);
    saveModel(saved, path, shortfall ? OnnxInput::Float64 : OnnxInput::Float32);
    if (shortfall)
      workspace_.setProblem(
          tr("%1 So %2 takes float64.").arg(toQt(*shortfall), pathToQt(path.filename())));
    emit workspace_.announced(tr("Saved %1").arg(pathToQt(path)));
  } catch (const std::exception& error) {
    workspace_.setProblem(toQt(error.what()));
  }
}

void ExportMenu::applyModel(const QString& modelFile) {
  chooseFile(parentWidget(), tr("The rows to predict"), {},
             [this, modelFile](const QString& dataFile) {
               present(new ApplyDialog(modelFile, dataFile, workspace_.jobs(), parentWidget()));
             });
}

/// Methods that wait for Train are left out, unless they all do.
void ExportMenu::exportReport(const std::filesystem::path& path) {
  WorkspaceContents contents{.document = workspace_.document(), .view = workspace_.view()};
  if (const auto fits = workspace_.currentResult<Fits>(); fits && !fits->trained.empty())
    std::erase_if(contents.document.settings.methods,
                  [&](const Method* method) { return fits->refusalOf(*method) != nullptr; });
  const bool searched = advisor_.board().winner() != nullptr && advisor_.isInUse(0);
  reporter_.submit([this, contents, path, saved = savedPath(),
                    board = searched ? advisor_.board()
                                     : Leaderboard()](const JobRunner::Channel& channel) {
    requireWritable(path);
    channel.post([this, path,
                  report = makeReport(contents, saved,
                                      channel.execution().within("Writing the report"), board)] {
      try {
        saveAtomically(path, reportPdf(report));
        emit workspace_.announced(tr("Saved %1").arg(pathToQt(path)));
      } catch (const Error& error) {
        workspace_.setProblem(toQt(error.what()));
      }
    });
  });
}

std::filesystem::path ExportMenu::savedPath() const {
  return toPath(store_.modified() || store_.workIsAside() ? QString() : store_.path());
}

QString ExportMenu::dataName() const {
  return QFileInfo(toQt(nameOf(workspace_.document().source))).baseName();
}

void ExportMenu::copyCommandLine() {
  const std::optional<std::vector<std::string>> words =
      commandFor(workspace_.document(), learningModeInSight(workspace_), savedPath());
  if (!words)
    return workspace_.setProblem(tr(
        "This data has no file of its own. Save the workspace, and the command will name that."));
  const QString command = toQt(platform::commandLine(*words));
  QApplication::clipboard()->setText(command);
  emit workspace_.announced(tr("Copied: %1").arg(command));
}

}  // namespace bochner
