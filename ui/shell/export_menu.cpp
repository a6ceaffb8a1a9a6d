#include "ui/shell/export_menu.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QPoint>

#include "core/analyses/overview.h"
#include "core/figures/captions.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/models/model_export.h"
#include "core/io/reports/figure_csv.h"
#include "core/io/reports/shell_command.h"
#include "ui/dialogs/animation_export.h"
#include "ui/dialogs/apply_dialog.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/plot/plot_view.h"
#include "ui/state/workspace.h"
#include "ui/state/workspace_store.h"
#include "ui/widgets/file_dialogs.h"

namespace bochner {
namespace {

std::string captionOf(const WorkspaceContents& contents, const Setup* shown) {
  if (contents.view.tab != &kCompareTab) return shown != nullptr ? describeSettings(*shown) : "";
  if (contents.view.appearance.compare.pins || !contents.sweep) return {};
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
  addAction(tr("Apply m&odel…"), this, [this] {
    applyModel(chooseFile(parentWidget(), tr("The model to apply"),
                          {{toQt(kModelFormats[0].name), kModelBundle.ending}}));
  });
  addSeparator();
  addAction(tr("Copy &command line"), this, &ExportMenu::copyCommandLine);

  for (PlotView* plot : tabs.findChildren<PlotView*>()) {
    connect(plot, &QWidget::customContextMenuRequested, this,
            [this, plot](QPoint position) { showPlotMenu(*plot, position); });
  }
  connect(&runner_, &JobRunner::failed, &workspace, &Workspace::setProblem);
}

ExportMenu::~ExportMenu() {
  delete dialog_;
}

std::vector<NamedSheet> ExportMenu::sheetsInSight() const {
  const std::string caption = captionOf(store_.contents(), workspace_.result().get());
  std::vector<NamedSheet> sheets{{std::string(workspace_.tab().id), {}, caption}};
  int rowEnd = INT_MIN;
  for (const PlotView* plot : plotsInSight(*tabs_.currentWidget())) {
    Figure figure = plot->figure();
    if (plot->isStale()) figure.caveats.emplace_back("out of date");
    const int top = plot->mapTo(&tabs_, QPoint()).y();
    if (top >= rowEnd) sheets[0].sheet.emplace_back();
    rowEnd = top + plot->height() / 2;
    sheets[0].sheet.back().push_back(figure);
    sheets.push_back({plot->objectName().toStdString(), {{figure}}, caption});
  }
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

void ExportMenu::showPlotMenu(const PlotView& plot, QPoint position) {
  const qsizetype place = plotsInSight(*tabs_.currentWidget()).indexOf(&plot);
  if (place < 0) return;
  const NamedSheet named = sheetsInSight().at(place + 1);
  QMenu menu(parentWidget());
  menu.addAction(tr("&Export…"), this, [&] { showDialog(&plot); });
  menu.addAction(tr("Copy &image"), this, [&] { copyImage(named); });
  menu.addAction(tr("Copy &numbers"), this, [&] {
    QApplication::clipboard()->setText(toQt(sheetAsCsv(named.sheet)));
    emit workspace_.announced(tr("Copied the numbers, as CSV."));
  });
  menu.exec(plot.mapToGlobal(position));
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
      if (path.empty()) return;
      runner_.submit([this, fits, m, path](const JobRunner::Channel& channel) {
        saveAtomically(path, modelFormatOf(path).bytes(savedModelOf(*fits, fits->trained[m])));
        channel.post(
            [this, path] { emit workspace_.announced(tr("Saved %1").arg(pathToQt(path))); });
      });
    });
  }
  if (menu.isEmpty()) menu.addAction(tr("None is trained: see the Overview"))->setEnabled(false);
}

void ExportMenu::applyModel(const QString& modelFile) {
  const QString dataFile =
      modelFile.isEmpty() ? QString() : chooseFile(parentWidget(), tr("The rows to predict"));
  if (!dataFile.isEmpty())
    present(new ApplyDialog(modelFile, dataFile, workspace_.jobs(), parentWidget()));
}

void ExportMenu::copyCommandLine() {
  const QString saved = store_.modified() || store_.workIsAside() ? QString() : store_.path();
  const std::optional<std::string> command = commandFor(
      workspace_.document(),
      workspace_.shows(kUnlabelledTab) ? workspace_.view().unlabelled : LearningMode::Supervised,
      toPath(saved));
  if (!command)
    return workspace_.setProblem(tr(
        "This data has no file of its own. Save the workspace, and the command will name that."));
  QApplication::clipboard()->setText(toQt(*command));
  emit workspace_.announced(tr("Copied: %1").arg(toQt(*command)));
}

}  // namespace bochner
