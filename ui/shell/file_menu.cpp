#include "ui/shell/file_menu.h"

#include <QFileInfo>
#include <QKeySequence>

#include "core/io/files/qt_text.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/dialogs/save_prompts.h"
#include "ui/shell/recent_imports.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/questions.h"
#include "ui/widgets/recent_files.h"

namespace bochner {
FileMenu::FileMenu(Workspace& workspace, Loader& loader, WorkspaceStore& store, QWidget& window)
    : QMenu(tr("&File"), &window), workspace_(workspace), loader_(loader), store_(store) {
  addAction(tr("&New"), QKeySequence::New, this, [this] {
    beforeDiscardingWork(store_, parentWidget(), [this] { store_.startAfresh(); });
  });
  open_ = addAction(tr("&Open…"), QKeySequence::Open, this, [this] {
    chooseFile(parentWidget(), tr("Open data or a workspace"), {},
               [this](const QString& path) { loader_.open(path); });
  });
  open_->setToolTip(
      tr("Learn from a CSV, LIBSVM or ARFF file. You can also drop one on the window."));
  QMenu* recent = addMenu(tr("Open &recent"));
  recent->setObjectName("recent");
  connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });
  openTest_ = addAction(tr("Open &test file…"), this, &FileMenu::openTestFile);
  options_ = addAction(tr("&Import options…"), Qt::CTRL | Qt::Key_I, this, [this] {
    showOptions(*workspace_.document().source.import(), workspace_.settings().data);
  });
  options_->setToolTip(
      tr("See how the file was read, and choose the target and each column's role."));
  addSeparator();
  addSaving();
  addSeparator();
  addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, &window, &QWidget::close)->setObjectName("quit");

  connect(&loader, &Loader::ambiguous, this, &FileMenu::showOptions);
  connect(&workspace, &Workspace::documentChanged, this, &FileMenu::followDocument);
  followDocument();
}

FileMenu::~FileMenu() {
  delete dialog_;
}

void FileMenu::addSaving() {
  addAction(tr("&Save workspace"), QKeySequence::Save, this,
            [this] { saveWorkspace(store_, parentWidget(), false); });
  addAction(tr("Save workspace &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this,
            [this] { saveWorkspace(store_, parentWidget(), true); });
  connect(&loader_, &Loader::workspaceChosen, this, [this](const QString& path) {
    beforeDiscardingWork(store_, parentWidget(), [this, path] { store_.open({path}); });
  });
  connect(&store_, &WorkspaceStore::misplaced, this,
          [this](const WorkspaceStore::Opening& opening, const MisplacedData& fault) {
            askForData(store_, parentWidget(), opening, fault);
          });
  connect(&store_, &WorkspaceStore::changed, this, [this, listed = QString()]() mutable {
    const QString& path = store_.path();
    if (std::exchange(listed, path) != path && !path.isEmpty()) addRecentFile(path);
    parentWidget()->setWindowTitle(path.isEmpty() ? "Bochner[*]"
                                                  : QFileInfo(path).fileName() + "[*] – Bochner");
    parentWidget()->setWindowModified(store_.modified());
  });
}

void FileMenu::openTestFile() {
  chooseFile(parentWidget(), tr("Open test data"), {},
             [this, import = *workspace_.document().source.import()](const QString& path) mutable {
               import.test = DataOrigin::file(toPath(path));
               loader_.open(import, workspace_.settings().data);
             });
}

void FileMenu::showOptions(const Import& import, const DataSettings& settings) {
  delete dialog_;
  auto* dialog = new ImportDialog(workspace_, import, settings, parentWidget());
  dialog_ = dialog;
  openOnce(dialog);
}

void FileMenu::listRecentFiles(QMenu& menu) {
  menu.clear();
  for (const QString& path : recentFiles()) {
    menu.addAction(QString(path).replace('&', "&&"), this, [this, path] {
      const std::optional<RecentImport> recent = recentImport(path);
      recent ? loader_.open(recent->import, recent->settings) : loader_.open(path);
    });
  }
  if (menu.isEmpty()) menu.addAction(tr("None yet"))->setEnabled(false);
}

void FileMenu::followDocument() {
  const std::shared_ptr<const Import> import = workspace_.document().source.import();
  openTest_->setEnabled(import != nullptr && !import->options.noTarget);
  options_->setEnabled(import != nullptr);
  if (!import || import->data.bytes || import == remembered_.lock()) return;
  remembered_ = import;
  rememberImport(*import, workspace_.settings().data);
}

}  // namespace bochner
