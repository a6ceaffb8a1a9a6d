#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>
#include <algorithm>

#include "core/io/files/qt_text.h"
#include "ui/widgets/questions.h"
#include "ui/widgets/recent_files.h"

namespace bochner {
namespace {

QStringList filtersOf(const std::vector<FileType>& types) {
  QStringList filters;
  for (const FileType& type : types)
    filters << QString("%1 (*%2)").arg(type.name, toQt(type.ending));
  return filters;
}

void openFileDialog(QFileDialog* dialog, const OnPath& then) {
  QObject::connect(dialog, &QDialog::accepted, dialog->parentWidget(), [dialog, then] {
    const QString path = dialog->selectedFiles().value(0);
    rememberFolderOf(path);
    then(path);
  });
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
    if (hasEndingOf(types, path)) return then(path);
    // The dialog has asked about the name without its ending.
    path += toQt(
        types.at(std::max<qsizetype>(filtersOf(types).indexOf(dialog->selectedNameFilter()), 0))
            .ending);
    if (!QFileInfo::exists(path)) return then(path);
    ask(parent, QObject::tr("%1 exists. Replace it?").arg(path),
        {cancelReply(), {QObject::tr("Replace it"), [then, path] { then(path); }}});
  });
}

void chooseFolderToWrite(QWidget* parent, const QString& title, const OnPath& then) {
  chooseFolder(parent, title, then);
}

QString deliverFolder(const QString& folder) {
  return folder;
}

}  // namespace bochner
