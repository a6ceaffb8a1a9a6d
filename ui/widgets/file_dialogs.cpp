#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>
#include <QSettings>
#include <algorithm>

#include "core/io/files/qt_text.h"
#include "ui/widgets/questions.h"

namespace bochner {
namespace {

constexpr const char* kRecentKey = "recent-files";
constexpr const char* kFolderKey = "folder";

QString lastFolder() {
  return QSettings().value(kFolderKey).toString();
}

QString remembered(const QString& path) {
  if (!path.isEmpty()) QSettings().setValue(kFolderKey, QFileInfo(path).path());
  return path;
}

QStringList filtersOf(const std::vector<FileType>& types) {
  QStringList filters;
  for (const FileType& type : types)
    filters << QString("%1 (*%2)").arg(type.name, toQt(type.ending));
  return filters;
}

void openFileDialog(QFileDialog* dialog, const OnPath& then) {
  QObject::connect(dialog, &QDialog::accepted, dialog->parentWidget(),
                   [dialog, then] { then(remembered(dialog->selectedFiles().value(0))); });
  openOnce(dialog);
}

}  // namespace

void chooseFile(QWidget* parent, const QString& title, const std::vector<FileType>& types,
                const OnPath& then) {
  auto* dialog = new QFileDialog(parent, title, lastFolder());
  dialog->setNameFilters(filtersOf(types) << QObject::tr("All files (*)"));
  dialog->setFileMode(QFileDialog::ExistingFile);
  openFileDialog(dialog, then);
}

void chooseFolder(QWidget* parent, const QString& title, const OnPath& then) {
  auto* dialog = new QFileDialog(parent, title, lastFolder());
  dialog->setFileMode(QFileDialog::Directory);
  dialog->setOption(QFileDialog::ShowDirsOnly);
  openFileDialog(dialog, then);
}

void chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggestedName,
                       const std::vector<FileType>& types, const OnPath& then) {
  const QString name = QString(suggestedName).replace('/', '-') + toQt(types.front().ending);
  auto* dialog = new QFileDialog(parent, title, QDir(lastFolder()).filePath(name));
  dialog->setNameFilters(filtersOf(types));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  openFileDialog(dialog, [=](QString path) {
    const auto isItsType = [&](const FileType& type) { return path.endsWith(toQt(type.ending)); };
    if (std::ranges::any_of(types, isItsType)) return then(path);
    // The dialog has asked about the name without its ending.
    path += toQt(
        types.at(std::max<qsizetype>(filtersOf(types).indexOf(dialog->selectedNameFilter()), 0))
            .ending);
    if (!QFileInfo::exists(path)) return then(path);
    ask(parent, QObject::tr("%1 exists. Replace it?").arg(path),
        {cancelReply(), {QObject::tr("Replace it"), [then, path] { then(path); }}});
  });
}

QStringList recentFiles() {
  return QSettings().value(kRecentKey).toStringList();
}

void addRecentFile(const QString& path) {
  constexpr qsizetype kMostRecent = 10;
  QStringList paths = recentFiles();
  paths.prepend(remembered(path));
  paths.removeDuplicates();
  QSettings().setValue(kRecentKey, paths.mid(0, kMostRecent));
}

}  // namespace bochner
