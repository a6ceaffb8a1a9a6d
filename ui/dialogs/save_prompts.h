#pragma once

#include "ui/state/workspace_store.h"

class QWidget;

namespace bochner {

class Recovery;

/// The questions that stand between the user and lost work.

enum class SaveConflict { SaveAs, Replace, Cancel };

/// Asks what to do about a file that another window or program has changed since it was opened.
SaveConflict askAboutConflict(QWidget* window, const QString& path);
/// Asks for a path if there is none, or if told to. False if nothing was saved.
bool saveWorkspace(WorkspaceStore& store, QWidget* window, bool askForPath);
/// Offers to save unsaved work. False if the user would rather not go on.
bool mayDiscardWork(WorkspaceStore& store, QWidget* window);
/// Asks for a data file that has moved or changed, and tries again with the answer.
void askForData(WorkspaceStore& store, QWidget* window, WorkspaceStore::Opening opening,
                const MisplacedData& fault);
/// If a crash left work behind, offers it. True if it is being opened.
bool offerRecovery(WorkspaceStore& store, const Recovery& recovery, QWidget* window);

}  // namespace bochner
