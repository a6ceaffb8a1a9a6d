#pragma once

#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

#include "ui/state/job_runner.h"
#include "ui/state/recovery_file.h"
#include "ui/state/workspace_store.h"

namespace bochner {

/// Keeps a copy of unsaved work in a folder, and removes it on an orderly end. Where the program
/// cannot open its files again, as in a browser, it keeps a copy of saved work too.
class Recovery : public QObject {
  Q_OBJECT

 public:
  explicit Recovery(WorkspaceStore& store, const QString& folder = usualFolder());
  ~Recovery() override;

  /// The copies that other runs of the program have left, the newest first. A copy is removed once
  /// it has been opened.
  std::vector<WorkspaceStore::Opening> abandoned() const;
  static void discard(const QString& copy);

 signals:
  void failed(const QString& message);

 private:
  static QString usualFolder();

  /// Work for any thread, which brings the copy up to date with the window as it is now.
  std::function<void()> copyingJob() const;
  void copyAtOnce();

  WorkspaceStore& store_;
  RecoveryFile copy_;
  QTimer due_;
  bool warned_ = false;
  std::unique_ptr<JobRunner> runner_ = std::make_unique<JobRunner>(JobRunner::Priority::Background);
};

}  // namespace bochner
