#include "ui/panels/file_menu.h"

#include <QFileDialog>
#include <QSettings>

#include "core/io/qt_text.h"
#include "ui/panels/import_dialog.h"

namespace bochner {
namespace {

constexpr const char* kRecentKey = "recent-files";
constexpr qsizetype kMostRecent = 10;

QStringList recentFiles() {
  return QSettings().value(kRecentKey).toStringList();
}

}  // namespace

QString chooseDataFile(QWidget* parent, const QString& title) {
  // UCI's and LIBSVM's files have any ending or none, so nothing is filtered out.
  return QFileDialog::getOpenFileName(parent, title, QFileInfo(recentFiles().value(0)).path());
}

FileMenu::FileMenu(Workspace& workspace, Loader& loader, QWidget& window)
    : QMenu(tr("&File"), &window), workspace_(workspace), loader_(loader) {
  open_ = addAction(tr("&Open…"), QKeySequence::Open, this, [this] {
    const QString path = chooseDataFile(parentWidget(), tr("Open data"));
    if (!path.isEmpty()) loader_.open(path);
  });
  open_->setToolTip(
      tr("Learn from a CSV, LIBSVM or ARFF file. You can also drop one on the window."));
  QMenu* recent = addMenu(tr("Open &recent"));
  recent->setObjectName("recent");
  connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });
  openTest_ = addAction(tr("Open &test file…"), this, &FileMenu::openTestFile);
  options_ = addAction(tr("&Import options…"), Qt::CTRL | Qt::Key_I, this, [this] {
    showOptions(*workspace_.document().source.import, workspace_.settings().data);
  });
  options_->setToolTip(
      tr("See how the file was read, and choose the target and each column's role."));
  addSeparator();
  addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);

  connect(&loader, &Loader::ambiguous, this, &FileMenu::showOptions);
  connect(&workspace, &Workspace::documentChanged, this, &FileMenu::followDocument);
  followDocument();
}

FileMenu::~FileMenu() {
  delete dialog_;
}

void FileMenu::openTestFile() {
  Import import = *workspace_.document().source.import;
  const QString path = chooseDataFile(parentWidget(), tr("Open test data"));
  if (path.isEmpty()) return;
  import.test = DataOrigin::file(path.toStdString());
  loader_.open(import, workspace_.settings().data);
}

void FileMenu::showOptions(const Import& import, const DataSettings& settings) {
  delete dialog_;
  auto* dialog = new ImportDialog(workspace_, import, settings, parentWidget());
  dialog_ = dialog;
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->open();
}

void FileMenu::listRecentFiles(QMenu& menu) {
  menu.clear();
  for (const QString& path : recentFiles()) {
    menu.addAction(QString(path).replace('&', "&&"), this, [this, path] { loader_.open(path); });
  }
  if (menu.isEmpty()) menu.addAction(tr("None yet"))->setEnabled(false);
}

void FileMenu::followDocument() {
  const std::shared_ptr<const Import>& import = workspace_.document().source.import;
  openTest_->setEnabled(import != nullptr);
  options_->setEnabled(import != nullptr);
  if (!import || import->data.bytes || import == remembered_.lock()) return;
  remembered_ = import;
  QStringList paths = recentFiles();
  paths.prepend(toQt(import->data.path.string()));
  paths.removeDuplicates();
  QSettings().setValue(kRecentKey, paths.mid(0, kMostRecent));
}

}  // namespace bochner
