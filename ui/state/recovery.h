#pragma once

#include <QDir>
#include <QLockFile>
#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

#include "ui/state/job_runner.h"
#include "ui/state/workspace_store.h"

namespace bochner {

/// Keeps a copy of unsaved work in a folder, and removes it on an orderly end. Each window has its
/// own copy and holds a lock beside it, so a copy that no one has locked is what a crash left.
class Recovery : public QObject {
  Q_OBJECT

 public:
  Recovery(WorkspaceStore& store, const QString& folder);
  ~Recovery() override;

  /// The newest copy that a crash left. It is removed once it has been opened.
  std::optional<WorkspaceStore::Opening> abandoned() const;
  static void discard(const QString& copy);

 signals:
  void failed(const QString& message);

 private:
  void update();

  WorkspaceStore& store_;
  QDir folder_;
  QString copy_;
  QLockFile lock_;
  QTimer due_;
  bool warned_ = false;
  std::unique_ptr<JobRunner> runner_ = std::make_unique<JobRunner>(JobRunner::Priority::Background);
};

}  // namespace bochner
