#include "ui/dialogs/save_prompts.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/workspace_file.h"
#include "ui/state/recovery.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/questions.h"

namespace bochner {
namespace {

/// Asks what is to become of data that is too large to go in unasked, and then saves.
void saveTo(const QString& path, WorkspaceStore& store, QWidget* window, const Then& then) {
  const auto save = [&store, path, then](std::optional<LargeFiles> choice) {
    if (choice) store.setLargeFiles(*choice);
    if (store.save(path) && then) then();
  };
  std::vector<std::string> names;
  for (const std::filesystem::path& file : largeFilesOf(store.contents()))
    names.push_back(platform::textOf(file.filename()));
  if (names.empty() || store.largeFiles()) return save({});
  ask(window,
      QObject::tr("The data, %1, is over %2. Unless it is included, the workspace will open only "
                  "where that file is at hand, and not for someone to whom you send it.")
          .arg(toQt(quotedList(names)), toQt(formatBytes(Fingerprint::kMostContentBytes))),
      {{QObject::tr("Include the data"), [save] { save(LargeFiles::Include); }},
       {QObject::tr("Refer to the file"), [save] { save(LargeFiles::ReferTo); }},
       cancelReply()});
}

}  // namespace

void askAboutConflict(QWidget* window, const QString& path, const Then& saveAs,
                      const Then& replace) {
  ask(window,
      QObject::tr("%1 has been changed by another window or program. Replacing it would lose those "
                  "changes.")
          .arg(path),
      {{QObject::tr("Save under another name…"), saveAs},
       {QObject::tr("Replace it"), replace, QMessageBox::DestructiveRole},
       cancelReply()});
}

void saveWorkspace(WorkspaceStore& store, QWidget* window, bool askForPath, const Then& then) {
  const QString path = store.workIsAside() ? QString() : store.path();
  const auto saveAs = [&store, window, path, then] {
    chooseFileToWrite(
        window, QObject::tr("Save the workspace"),
        path.isEmpty() ? QObject::tr("workspace") : QFileInfo(path).completeBaseName(),
        {{QObject::tr("Bochner workspace"), kWorkspaceBundle.ending}},
        [&store, window, then](const QString& chosen) { saveTo(chosen, store, window, then); });
  };
  const auto replace = [&store, window, path, then] { saveTo(path, store, window, then); };
  if (askForPath || path.isEmpty()) return saveAs();
  store.savedElsewhere() ? askAboutConflict(window, path, saveAs, replace) : replace();
}

void beforeDiscardingWork(WorkspaceStore& store, QWidget* window, const Then& then) {
  const auto offerToSave = [window](const QString& text, const Then& save, const Then& discard) {
    ask(window, text,
        {{QObject::tr("Save"), save},
         {QObject::tr("Discard"), discard, QMessageBox::DestructiveRole},
         cancelReply()});
  };
  const auto settleOwnWork = [=, &store] {
    if (!store.modified()) return then();
    const auto save = [=, &store] {
      store.bringWorkBack();
      saveWorkspace(store, window, false, then);
    };
    offerToSave(
        store.workIsAside()
            ? QObject::tr(
                  "Save your work from before the lesson? It has changes that would be lost.")
            : QObject::tr("Save the workspace first? It has changes that would be lost."),
        save, then);
  };
  if (!store.hasNewData()) return settleOwnWork();
  offerToSave(
      QObject::tr("Save what you have drawn or pasted in this lesson, as a workspace?"),
      [=, &store] { saveWorkspace(store, window, false, settleOwnWork); }, settleOwnWork);
}

void askForData(WorkspaceStore& store, QWidget* window, const WorkspaceStore::Opening& opening,
                const MisplacedData& fault) {
  const auto openWith = [&store, opening,
                         sha256 = fault.sha256](const Relocations::mapped_type& relocation) {
    WorkspaceStore::Opening again = opening;
    again.relocations[sha256] = relocation;
    store.open(again);
  };
  const auto find = [window, openWith] {
    chooseFile(window, QObject::tr("Find the workspace's data"), {},
               [openWith](const QString& path) { openWith({toPath(path)}); });
  };
  std::vector<Reply> replies{{QObject::tr("Find the file…"), find}, cancelReply()};
  if (fault.changedFile)
    replies.push_back({QObject::tr("Use it as it is now"),
                       [openWith, file = *fault.changedFile] {
                         openWith({file, true});
                       },
                       QMessageBox::DestructiveRole});
  ask(window, toQt(fault.what()), replies);
}

void offerRecovery(WorkspaceStore& store, const Recovery& recovery, QWidget* window,
                   const Then& otherwise) {
  const std::vector<WorkspaceStore::Opening> copies = recovery.abandoned();
  const auto left = std::ranges::find(copies, false, &WorkspaceStore::Opening::wasSaved);
  if (left == copies.end()) return otherwise();
  const QString when =
      QLocale().toString(QFileInfo(left->file).lastModified(), QLocale::ShortFormat);
  const auto discard = [file = left->file, otherwise] {
    Recovery::discard(file);
    otherwise();
  };
  ask(window, QObject::tr("Bochner ended with unsaved work. Recover the work of %1?").arg(when),
      {{QObject::tr("Recover"), [&store, opening = *left] { store.open(opening); }},
       {QObject::tr("Discard"), discard, QMessageBox::DestructiveRole},
       {QObject::tr("Ask next time"), otherwise, QMessageBox::RejectRole}});
}

}  // namespace bochner
