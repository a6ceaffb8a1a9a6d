#include "ui/dialogs/save_prompts.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>
#include <QMessageBox>
#include <QPushButton>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/workspace_file.h"
#include "ui/state/recovery.h"
#include "ui/widgets/file_dialogs.h"

namespace bochner {
namespace {

class Question : public QMessageBox {
 public:
  Question(QWidget* window, const QString& text, StandardButtons buttons)
      : QMessageBox(QMessageBox::Question, "Bochner", text, buttons, window) {
    setTextFormat(Qt::PlainText);
  }
};

/// Asks what is to become of data that is too large to go in unasked. False if the user cancels.
bool settleLargeFiles(WorkspaceStore& store, QWidget* window) {
  const std::vector<std::string> names = largeFilesOf(store.contents());
  if (names.empty() || store.largeFiles()) return true;
  Question question(
      window,
      QObject::tr("The data, %1, is over %2. Unless it is included, the workspace will open only "
                  "where that file is at hand, and not for someone to whom you send it.")
          .arg(toQt(quotedList(names)), toQt(formatBytes(Fingerprint::kMostContentBytes))),
      QMessageBox::Cancel);
  QPushButton* include =
      question.addButton(QObject::tr("Include the data"), QMessageBox::AcceptRole);
  question.addButton(QObject::tr("Refer to the file"), QMessageBox::AcceptRole);
  question.setDefaultButton(include);
  if (question.exec() == QMessageBox::Cancel) return false;
  store.setLargeFiles(question.clickedButton() == include ? LargeFiles::Include
                                                          : LargeFiles::ReferTo);
  return true;
}

}  // namespace

SaveConflict askAboutConflict(QWidget* window, const QString& path) {
  Question question(window,
                    QObject::tr("%1 has been changed by another window or program. Replacing it "
                                "would lose those changes.")
                        .arg(path),
                    QMessageBox::Cancel);
  QPushButton* beside =
      question.addButton(QObject::tr("Save under another name…"), QMessageBox::AcceptRole);
  question.addButton(QObject::tr("Replace it"), QMessageBox::DestructiveRole);
  question.setDefaultButton(beside);
  if (question.exec() == QMessageBox::Cancel) return SaveConflict::Cancel;
  return question.clickedButton() == beside ? SaveConflict::SaveAs : SaveConflict::Replace;
}

bool saveWorkspace(WorkspaceStore& store, QWidget* window, bool askForPath) {
  QString path = store.path();
  askForPath = askForPath || path.isEmpty() || store.workIsAside();
  if (!askForPath && store.savedElsewhere()) {
    const SaveConflict answer = askAboutConflict(window, path);
    if (answer == SaveConflict::Cancel) return false;
    askForPath = answer == SaveConflict::SaveAs;
  }
  if (askForPath) {
    const QString name = path.isEmpty() || store.workIsAside() ? QObject::tr("workspace")
                                                               : QFileInfo(path).completeBaseName();
    path = chooseFileToWrite(window, QObject::tr("Save the workspace"), name,
                             {{QObject::tr("Bochner workspace"), kWorkspaceBundle.ending}});
  }
  return !path.isEmpty() && settleLargeFiles(store, window) && store.save(path);
}

bool mayDiscardWork(WorkspaceStore& store, QWidget* window) {
  const auto mayDiscard = [&](const QString& text, bool ownWork) {
    Question question(window, text, QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    if (answer != QMessageBox::Save) return answer == QMessageBox::Discard;
    if (ownWork) store.bringWorkBack();
    return saveWorkspace(store, window, false);
  };
  if (store.hasNewData() &&
      !mayDiscard(QObject::tr("Save what you have drawn or pasted in this lesson, as a workspace?"),
                  false))
    return false;
  return !store.modified() ||
         mayDiscard(
             store.workIsAside()
                 ? QObject::tr(
                       "Save your work from before the lesson? It has changes that would be lost.")
                 : QObject::tr("Save the workspace first? It has changes that would be lost."),
             true);
}

void askForData(WorkspaceStore& store, QWidget* window, WorkspaceStore::Opening opening,
                const MisplacedData& fault) {
  Question question(window, toQt(fault.what()), QMessageBox::Cancel);
  const QPushButton* find =
      question.addButton(QObject::tr("Find the file…"), QMessageBox::AcceptRole);
  const QPushButton* use =
      fault.changedFile
          ? question.addButton(QObject::tr("Use it as it is now"), QMessageBox::DestructiveRole)
          : nullptr;
  question.exec();
  if (fault.changedFile && question.clickedButton() == use) {
    opening.relocations[fault.sha256] = {*fault.changedFile, true};
  } else {
    const QString path = question.clickedButton() == find
                             ? chooseFile(window, QObject::tr("Find the workspace's data"))
                             : QString();
    if (path.isEmpty()) return;
    opening.relocations[fault.sha256] = {toPath(path)};
  }
  store.open(opening);
}

bool offerRecovery(WorkspaceStore& store, const Recovery& recovery, QWidget* window) {
  const std::optional<WorkspaceStore::Opening> left = recovery.abandoned();
  if (!left) return false;
  const QString when =
      QLocale().toString(QFileInfo(left->file).lastModified(), QLocale::ShortFormat);
  Question question(
      window,
      QObject::tr("Bochner did not close properly. Recover the unsaved work of %1?").arg(when),
      QMessageBox::Discard);
  QPushButton* recover = question.addButton(QObject::tr("Recover"), QMessageBox::AcceptRole);
  question.addButton(QObject::tr("Ask next time"), QMessageBox::RejectRole);
  question.setDefaultButton(recover);
  if (question.exec() == QMessageBox::Discard) Recovery::discard(left->file);
  if (question.clickedButton() != recover) return false;
  store.open(*left);
  return true;
}

}  // namespace bochner
