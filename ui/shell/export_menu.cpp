#include "ui/shell/export_menu.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMouseEvent>
#include <QPoint>
#include <QProgressDialog>

#include "core/analyses/overview.h"
#include "core/figures/captions.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/models/final_model.h"
#include "core/io/models/model_export.h"
#include "core/io/reports/figure_csv.h"
#include "core/io/reports/shell_command.h"
#include "core/platform/shell.h"
#include "ui/dialogs/animation_export.h"
#include "ui/dialogs/apply_dialog.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/plot/plot_view.h"
#include "ui/plot/report_pdf.h"
#include "ui/state/workspace.h"
#include "ui/state/workspace_store.h"
#include "ui/widgets/file_dialogs.h"

namespace bochner {
namespace {

std::string captionOf(const WorkspaceContents& contents, const Setup* shown) {
  if (contents.view.tab != &kCompareTab) return shown != nullptr ? describeSettings(*shown) : "";
  if (contents.view.appearance.compare.page != CompareView::Page::Sweep || !contents.sweep)
    return {};
  const SweepRequest& request = contents.sweep->table.request();
  return describeSettings(request.source, request.settings, request.axes);
}

/// Fits that wait for Train, and sweeps that were not made, are left out.
ExportDialog::GatherAll everySheet(const WorkspaceContents& contents,
                                   const std::shared_ptr<const Overview>& overview) {
  return [=](const Execution& execution) {
    FigureCatalogue catalogue(
        contents, {.sweeps = false, .timeLimit = kOverviewTab.timeLimit, .overview = overview},
        execution);
    std::vector<NamedSheet> all;
    for (const std::string& name : catalogue.names()) all.push_back(catalogue.namedSheet(name));
    std::erase_if(all, [](const NamedSheet& named) { return named.sheet.empty(); });
    return all;
  };
}

}  // namespace

ExportMenu::ExportMenu(Workspace& workspace, const WorkspaceStore& store, QTabWidget& tabs,
                       QWidget& window)
    : QMenu(tr("E&xport"), &window), workspace_(workspace), store_(store), tabs_(tabs) {
  addAction(tr("Export &plots…"), Qt::CTRL | Qt::Key_E, this, [this] { showDialog(nullptr); });
  addAction(tr("Export &all…"), this, [this] {
    if (ExportDialog* dialog = showDialog(nullptr)) dialog->exportAll();
  });
  addAction(tr("Export &report…"), Qt::CTRL | Qt::Key_R, this, &ExportMenu::exportReport);
  workspace.jobs().add(reporter_, tr("Writing the report"));
  connect(&reporter_, &JobRunner::failed, &workspace, &Workspace::setProblem);
  connect(&reporter_, &JobRunner::abandoned, this,
          [this] { workspace_.setProblem(tr("The report was cancelled, and was not written.")); });
  addAction(tr("Copy the tab as an &image"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this, [this] {
    if (const std::vector<NamedSheet> sheets = sheetsInSight(); !sheets.empty())
      copyImage(sheets[0]);
  });
  addAction(tr("Export Animate D as a &GIF…"), this, [this] {
    const QString path = chooseFileToWrite(parentWidget(), tr("Export the animation"),
                                           tr("animation"), {{"GIF", ".gif"}});
    if (!path.isEmpty()) present(new AnimationExport(workspace_, path, parentWidget()));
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
    applyModel(chooseFile(parentWidget(), tr("The model to apply"),
                          {{toQt(kModelFormats[0].name), kModelBundle.ending}}));
  });
  addSeparator();
  addAction(tr("Copy &command line"), this, &ExportMenu::copyCommandLine);

  QCoreApplication::instance()->installEventFilter(this);
}

// Plots come and go with dialogs, so their right clicks are caught on the way.
bool ExportMenu::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::MouseButtonPress ||
      static_cast<QMouseEvent*>(event)->button() != Qt::RightButton)
    return false;
  auto* plot = qobject_cast<PlotView*>(watched->parent());
  if (plot == nullptr || plot->figure().x.label.empty() ||
      !parentWidget()->findChildren<PlotView*>().contains(plot))
    return false;
  showPlotMenu(*plot, static_cast<QMouseEvent*>(event)->globalPosition().toPoint());
  return true;
}

ExportMenu::~ExportMenu() {
  delete dialog_;
}

std::vector<NamedSheet> ExportMenu::sheetsInSight() const {
  const std::string caption = captionOf(store_.contents(), workspace_.result().get());
  std::vector<NamedSheet> sheets{
      {std::string(workspace_.tab().id), sheetInSight(*tabs_.currentWidget()), caption}};
  for (const PlotView* plot : plotsInSight(*tabs_.currentWidget()))
    sheets.push_back({plot->objectName().toStdString(), {{plot->figureToTake()}}, caption});
  if (sheets.size() > 1) return sheets;
  workspace_.setProblem(tr("This tab has no plot to export yet."));
  return {};
}

ExportDialog* ExportMenu::showDialog(const PlotView* chosen) {
  std::vector<NamedSheet> sheets = sheetsInSight();
  if (sheets.empty()) return nullptr;
  const auto overview = workspace_.resultAs<Overview>();
  const bool atHand =
      overview && workspace_.resultIsCurrent() && overview->stage == Overview::Stage::Done;
  auto* dialog = new ExportDialog(
      std::move(sheets), static_cast<int>(plotsInSight(*tabs_.currentWidget()).indexOf(chosen)) + 1,
      everySheet(store_.contents(), atHand ? overview : nullptr), workspace_.jobs(),
      parentWidget());
  present(dialog);
  return dialog;
}

void ExportMenu::present(QDialog* dialog) {
  delete dialog_;
  dialog_ = dialog;
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->open();
}

void ExportMenu::showPlotMenu(PlotView& plot, QPoint position) {
  const qsizetype place = plotsInSight(*tabs_.currentWidget()).indexOf(&plot);
  const NamedSheet named =
      place >= 0 ? sheetsInSight().at(place + 1) : NamedSheet{"plot", {{plot.figureToTake()}}};
  auto* menu = new QMenu(plot.window());
  menu->setObjectName("plot-menu");
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction(tr("&Export…"), &plot, [this, &plot, named, place] {
    if (place >= 0) return void(showDialog(&plot));
    present(new ExportDialog({named}, 0, everySheet(store_.contents(), nullptr), workspace_.jobs(),
                             plot.window()));
  });
  menu->addAction(tr("Copy &image"), this, [this, named] { copyImage(named); });
  menu->addAction(tr("Copy &numbers"), this, [this, named] {
    QApplication::clipboard()->setText(toQt(sheetAsCsv(named.sheet)));
    emit workspace_.announced(tr("Copied the numbers, as CSV."));
  });
  menu->popup(position);
}

void ExportMenu::copyImage(const NamedSheet& named) {
  PageStyle style = kPageSizes.back().style;
  style.dark = workspace_.appearance().dark;
  QApplication::clipboard()->setImage(pageImage(named, style));
  emit workspace_.announced(tr("Copied an image, the size of a slide."));
}

void ExportMenu::listModels(QMenu& menu) {
  menu.clear();
  const auto fits = workspace_.resultIsCurrent() ? workspace_.resultAs<Fits>() : nullptr;
  for (std::size_t m = 0; fits && m < fits->trained.size(); ++m) {
    const Method& method = *fits->trained[m].method;
    menu.addAction(toQt(titleOf(method, fits->settings)) + "…", this, [this, fits, m, &method] {
      std::vector<FileType> types(kModelFormats.size());
      std::transform(kModelFormats.begin(), kModelFormats.end(), types.begin(),
                     [](const ModelFormat& format) {
                       return FileType{toQt(format.name), format.ending};
                     });
      const QString name = QFileInfo(toQt(fits->data->name)).baseName() + '-' + toQt(method.id);
      const std::filesystem::path path =
          toPath(chooseFileToWrite(parentWidget(), tr("Save the model"), name, types));
      if (!path.empty()) save(fits, method, path);
    });
  }
  if (menu.isEmpty())
    return menu.addAction(tr("None is trained: see the Overview"))->setEnabled(false);
  if (fits->data->test.rows() == 0 || fits->source.testDataset) return;
  menu.addSeparator();
  QAction* asTested = menu.addAction(tr("As tested, without training on the test rows"), this,
                                     [this](bool checked) { savesAsTested_ = checked; });
  asTested->setCheckable(true);
  asTested->setChecked(savesAsTested_);
}

// The dialog is modal, so that neither another save nor closing the window can drop this one.
void ExportMenu::save(const std::shared_ptr<const Fits>& fits, const Method& method,
                      const std::filesystem::path& path) {
  auto* progress =
      new QProgressDialog(tr("Training the model to save…"), tr("Cancel"), 0, 0, parentWidget());
  progress->setWindowModality(Qt::WindowModal);
  progress->show();
  connect(progress, &QProgressDialog::canceled, &saver_, &JobRunner::abandon);
  connect(&saver_, &JobRunner::busyChanged, progress, [this, progress] {
    if (!saver_.busy()) progress->deleteLater();
  });
  const SavingChoices choices{savesAsTested_, fits->find(method)->posterior != nullptr};
  saver_.submit([this, fits, &method, path, choices](const JobRunner::Channel& channel) {
    requireWritable(path);
    channel.post([this, path, saved = finalModelOf(*fits, method, choices, channel.execution())] {
      write(saved, path);
    });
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
  const QString dataFile =
      modelFile.isEmpty() ? QString() : chooseFile(parentWidget(), tr("The rows to predict"));
  if (!dataFile.isEmpty())
    present(new ApplyDialog(modelFile, dataFile, workspace_.jobs(), parentWidget()));
}

/// Methods that wait for Train are left out, unless they all do.
void ExportMenu::exportReport() {
  WorkspaceContents contents{.document = workspace_.document(), .view = workspace_.view()};
  const QString name = QFileInfo(toQt(nameOf(contents.document.source))).baseName() + tr("-report");
  const std::filesystem::path path =
      toPath(chooseFileToWrite(parentWidget(), tr("Export the report"), name, {{"PDF", ".pdf"}}));
  if (path.empty()) return;
  if (const auto fits = workspace_.resultAs<Fits>();
      fits && workspace_.resultIsCurrent() && !fits->trained.empty())
    std::erase_if(contents.document.settings.methods,
                  [&](const Method* method) { return fits->refusalOf(*method) != nullptr; });
  reporter_.submit([this, contents, path, saved = savedPath()](const JobRunner::Channel& channel) {
    requireWritable(path);
    channel.post(
        [this, path,
         report = makeReport(contents, saved, channel.execution().within("Writing the report"))] {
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

void ExportMenu::copyCommandLine() {
  const std::optional<std::vector<std::string>> words = commandFor(
      workspace_.document(),
      workspace_.shows(kUnlabelledTab) ? workspace_.view().unlabelled : LearningMode::Supervised,
      savedPath());
  if (!words)
    return workspace_.setProblem(tr(
        "This data has no file of its own. Save the workspace, and the command will name that."));
  const QString command = toQt(platform::commandLine(*words));
  QApplication::clipboard()->setText(command);
  emit workspace_.announced(tr("Copied: %1").arg(command));
}

}  // namespace bochner
