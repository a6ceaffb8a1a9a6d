#pragma once

#include <QDir>
#include <QLockFile>
#include <QStringList>

namespace bochner {

/// The place of one window's copy of unsaved work, in a folder that all windows share. The window
/// holds a lock beside its copy, so a copy without a live lock was left by a crash.
class RecoveryFile {
 public:
  /// The copies' names are `prefix`, a unique part and `ending`.
  RecoveryFile(const QString& folder, const QString& prefix, const QString& ending);

  const QString& path() const { return path_; }

  /// The copies that crashes left, the newest first.
  QStringList abandoned() const;

 private:
  QDir folder_;
  QString pattern_;
  QString path_;
  QLockFile lock_;
};

}  // namespace bochner
