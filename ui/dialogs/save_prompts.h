#pragma once

#include <functional>

#include "ui/state/workspace_store.h"

namespace bochner {

class Recovery;

/// The questions that stand between the user and lost work. Each returns at once, and calls `then`
/// only if the user goes on.

using Then = std::function<void()>;

/// Asks what to do about a file that another window or program has changed since it was opened.
void askAboutConflict(QWidget* window, const QString& path, const Then& saveAs,
                      const Then& replace);

/// Asks for a path if there is none, or if told to. Calls `then` once the workspace is saved.
void saveWorkspace(WorkspaceStore& store, QWidget* window, bool askForPath, const Then& then = {});

/// Offers to save unsaved work first. If there is none, it calls `then` before it returns.
void beforeDiscardingWork(WorkspaceStore& store, QWidget* window, const Then& then);

/// Asks for a data file that has moved or changed, and tries again with the answer.
void askForData(WorkspaceStore& store, QWidget* window, const WorkspaceStore::Opening& opening,
                const MisplacedData& fault);

/// If a crash left work behind, offers it. Calls `otherwise` unless that work is opened.
void offerRecovery(WorkspaceStore& store, const Recovery& recovery, QWidget* window,
                   const Then& otherwise);

}  // namespace bochner
