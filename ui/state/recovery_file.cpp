#include "ui/state/recovery_file.h"

#include <QUuid>

namespace bochner {
namespace {

QString lockOf(const QString& copy) {
  return copy + ".lock";
}

}  // namespace

RecoveryFile::RecoveryFile(const QString& folder, const QString& prefix, const QString& ending)
    : folder_(folder),
      pattern_(prefix + '*' + ending),
      path_(folder_.filePath(prefix + QUuid::createUuid().toString(QUuid::Id128) + ending)),
      lock_(lockOf(path_)) {
  folder_.mkpath(".");
  lock_.tryLock();
}

QStringList RecoveryFile::abandoned() const {
  QStringList copies;
  for (const QString& name : folder_.entryList({pattern_}, QDir::Files, QDir::Time)) {
    QLockFile lock(lockOf(folder_.filePath(name)));
    lock.setStaleLockTime(0);  // A lock is stale only if its process has gone.
    if (lock.tryLock()) copies << folder_.filePath(name);
  }
  return copies;
}

}  // namespace bochner
