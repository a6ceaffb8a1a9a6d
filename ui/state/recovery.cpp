#include "ui/state/recovery.h"

#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QUuid>

#include "core/experiments/paper.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/workspace_file.h"

namespace bochner {
namespace {

QString lockOf(const QString& copy) {
  return copy + ".lock";
}
/// It holds the path at which the work was last saved.
QString labelOf(const QString& copy) {
  return copy + ".path";
}

}  // namespace

Recovery::Recovery(WorkspaceStore& store, const QString& folder)
    : store_(store),
      folder_(folder),
      copy_(folder_.filePath(QUuid::createUuid().toString(QUuid::Id128) +
                             toQt(kWorkspaceBundle.ending))),
      lock_(lockOf(copy_)) {
  folder_.mkpath(".");
  lock_.tryLock();
  due_.setSingleShot(true);
  due_.setInterval(1500);
  connect(&due_, &QTimer::timeout, this, &Recovery::update);
  connect(&store, &WorkspaceStore::changed, this, [this] {
    if (!due_.isActive()) due_.start();
  });
  connect(&store, &WorkspaceStore::replaced, this, [this](const QString& file) {
    if (file.isEmpty() || QFileInfo(file).dir() != folder_) return;
    discard(copy_);
    QFile::rename(labelOf(file), labelOf(copy_));
    QFile::rename(file, copy_);
  });
  connect(runner_.get(), &JobRunner::failed, this, [this](const QString& message) {
    if (!std::exchange(warned_, true))
      emit failed(tr("Unsaved work could not be recovered after a crash. %1").arg(message));
  });
}

Recovery::~Recovery() {
  runner_.reset();  // It may be writing the copy.
  discard(copy_);
}

void Recovery::update() {
  if (!store_.modified())
    return runner_->submit([copy = copy_](const JobRunner::Channel&) { discard(copy); });
  runner_->submit(
      [copy = copy_, contents = store_.ownWork(), path = store_.path()](const JobRunner::Channel&) {
        saveAtomically(toPath(labelOf(copy)), path.toStdString());
        saveAtomically(toPath(copy), packWorkspace(contents, toPath(copy)));
      });
}

std::optional<WorkspaceStore::Opening> Recovery::abandoned() const {
  for (const QString& name :
       folder_.entryList({"*" + toQt(kWorkspaceBundle.ending)}, QDir::Files, QDir::Time)) {
    const QString copy = folder_.filePath(name);
    QLockFile lock(lockOf(copy));
    lock.setStaleLockTime(0);  // A lock is stale only if its process has gone.
    if (!lock.tryLock()) continue;
    QFile label(labelOf(copy));
    return WorkspaceStore::Opening{
        copy, label.open(QIODevice::ReadOnly) ? QString(label.readAll()) : QString()};
  }
  return std::nullopt;
}

void Recovery::discard(const QString& copy) {
  QFile::remove(copy);
  QFile::remove(labelOf(copy));
}

}  // namespace bochner
