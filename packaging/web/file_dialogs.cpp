// A page cannot reach the user's folders. It is given copies of files, and saves by downloading.

#include "ui/widgets/file_dialogs.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>

#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/files/zip_file.h"
#include "packaging/web/web_page.h"
#include "ui/widgets/questions.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

void choose(WebPage::Choice choice, QWidget* parent, const QString& title,
            const QStringList& endings, const OnPath& then) {
  // A browser's dialog that was cancelled has left its connection behind.
  QObject::disconnect(&WebPage::instance(), &WebPage::chosen, nullptr, nullptr);
  QObject::connect(&WebPage::instance(), &WebPage::chosen, parent, then, Qt::QueuedConnection);
  if (WebPage::choose(choice, endings)) return;
  ask(parent, title + '.',
      {{QObject::tr("Choose…"), [choice, endings] { WebPage::choose(choice, endings); }},
       cancelReply()});
}

QString download(QString name) {
  return QDir(WebPage::kDownloads).filePath(name.replace('/', '-'));
}

}  // namespace

void chooseFile(QWidget* parent, const QString& title, const std::vector<FileType>& types,
                const OnPath& then) {
  QStringList endings;
  for (const FileType& type : types) endings << toQt(type.ending);
  choose(WebPage::Choice::File, parent, title, endings, then);
}

void chooseFolder(QWidget* parent, const QString& title, const OnPath& then) {
  choose(WebPage::Choice::Folder, parent, title, {}, then);
}

void chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggestedName,
                       const std::vector<FileType>& types, const OnPath& then) {
  auto* dialog = new QDialog(parent);
  dialog->setWindowTitle(title);
  auto* name = new QLineEdit(suggestedName);
  name->setObjectName("download-name");
  name->selectAll();
  name->setMinimumWidth(40 * name->fontMetrics().averageCharWidth());
  auto* kind = new QComboBox;
  kind->setObjectName("download-type");
  for (const FileType& type : types)
    kind->addItem(QString("%1 (%2)").arg(type.name, toQt(type.ending)));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* save = buttons->addButton(QObject::tr("Download"), QDialogButtonBox::AcceptRole);
  save->setDefault(true);
  auto* form = new QFormLayout(dialog);
  form->addRow(QObject::tr("&Name"), name);
  form->addRow(QObject::tr("&Type"), kind);
  form->addRow(buttons);
  QObject::connect(name, &QLineEdit::textChanged, save,
                   [save](const QString& text) { save->setEnabled(!text.trimmed().isEmpty()); });
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, parent, [=] {
    const QString typed = name->text().trimmed();
    then(download(hasEndingOf(types, typed) ? typed
                                            : typed + toQt(types.at(kind->currentIndex()).ending)));
  });
  openOnce(dialog);
}

void chooseFolderToWrite(QWidget* /*parent*/, const QString& /*title*/, const OnPath& then) {
  QDir folder(QDir::temp().filePath("figures"));
  folder.removeRecursively();
  folder.mkpath(".");
  then(folder.path());
}

QString deliverFolder(const QString& folder) {
  ZipEntries entries;
  for (const QFileInfo& each : QDir(folder).entryInfoList(QDir::Files)) {
    if (QFile file(each.filePath()); file.open(QIODevice::ReadOnly))
      entries[each.fileName().toStdString()] = file.readAll().toStdString();
  }
  const QString zip = download(QDir(folder).dirName() + ".zip");
  saveAtomically(toPath(zip), packZip(entries, true));
  return zip;
}

}  // namespace bochner
