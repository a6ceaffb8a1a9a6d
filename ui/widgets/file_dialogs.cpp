#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>
#include <algorithm>

#include "core/io/files/qt_text.h"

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

}  // namespace

QString chooseFile(QWidget* parent, const QString& title, const std::vector<FileType>& types) {
  const QStringList filters = filtersOf(types) << QObject::tr("All files (*)");
  return remembered(QFileDialog::getOpenFileName(parent, title, lastFolder(), filters.join(";;")));
}

QString chooseFolder(QWidget* parent, const QString& title) {
  return remembered(QFileDialog::getExistingDirectory(parent, title, lastFolder()));
}

QString chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggestedName,
                          const std::vector<FileType>& types) {
  const QStringList filters = filtersOf(types);
  QString filter = filters.first();
  const QString stem = QString(suggestedName).replace('/', '-');
  QString path = remembered(QFileDialog::getSaveFileName(
      parent, title, QDir(lastFolder()).filePath(stem + toQt(types.front().ending)),
      filters.join(";;"), &filter));
  const auto isItsType = [&](const FileType& type) { return path.endsWith(toQt(type.ending)); };
  if (path.isEmpty() || std::any_of(types.begin(), types.end(), isItsType)) return path;

  // The dialog has asked about the name without its ending.
  path += toQt(types.at(std::max<qsizetype>(filters.indexOf(filter), 0)).ending);
  QMessageBox question(QMessageBox::Question, title,
                       QObject::tr("%1 exists. Replace it?").arg(path),
                       QMessageBox::Yes | QMessageBox::No, parent);
  question.setTextFormat(Qt::PlainText);
  return !QFileInfo::exists(path) || question.exec() == QMessageBox::Yes ? path : QString();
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
