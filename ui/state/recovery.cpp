#include "ui/state/recovery.h"

#include <QFile>
#include <QFileInfo>
#include <QGuiApplication>
#include <QIODevice>
#include <QStandardPaths>

#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/workspace_file.h"

namespace bochner {
namespace {

/// It holds the path at which the work was last saved.
QString labelOf(const QString& copy) {
  return copy + ".path";
}

}  // namespace

Recovery::Recovery(WorkspaceStore& store, const QString& folder)
    : store_(store), copy_(folder, {}, toQt(kWorkspaceBundle.ending)) {
  due_.setSingleShot(true);
  due_.setInterval(1500);
  connect(&due_, &QTimer::timeout, this,
          [this] { runner_->submit([work = update()](const JobRunner::Channel&) { work(); }); });
  connect(qGuiApp, &QGuiApplication::applicationStateChanged, this,
          [this](Qt::ApplicationState state) {
            if (state == Qt::ApplicationSuspended) updateAtOnce();
          });
  connect(&store, &WorkspaceStore::changed, this, [this] {
    if (!due_.isActive()) due_.start();
  });
  connect(&store, &WorkspaceStore::replaced, this, [this](const QString& file) {
    if (file.isEmpty() || QFileInfo(file).dir() != QFileInfo(copy_.path()).dir()) return;
    discard(copy_.path());
    QFile::rename(labelOf(file), labelOf(copy_.path()));
    QFile::rename(file, copy_.path());
  });
  connect(runner_.get(), &JobRunner::failed, this, [this](const QString& message) {
    if (!std::exchange(warned_, true))
      emit failed(tr("Unsaved work could not be recovered after a crash. %1").arg(message));
  });
}

Recovery::~Recovery() {
  runner_.reset();  // It may be writing the copy.
  discard(copy_.path());
}

QString Recovery::usualFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery";
}

std::function<void()> Recovery::update() const {
  if (!store_.modified()) return [copy = copy_.path()] { discard(copy); };
  return [copy = copy_.path(), contents = store_.ownWork(), path = store_.path()] {
    saveAtomically(toPath(labelOf(copy)), path.toStdString());
    saveAtomically(toPath(copy), packWorkspace(contents, toPath(copy)));
  };
}

// A change of the view alone starts no timer, so the copy is written even if none is due.
void Recovery::updateAtOnce() {
  try {
    update()();
  } catch (const std::exception&) {
    due_.start();  // If the program lives on, the worker tries again and reports the fault.
  }
}

std::optional<WorkspaceStore::Opening> Recovery::abandoned() const {
  const QStringList copies = copy_.abandoned();
  if (copies.isEmpty()) return std::nullopt;
  QFile label(labelOf(copies.first()));
  return WorkspaceStore::Opening{
      copies.first(), label.open(QIODevice::ReadOnly) ? QString(label.readAll()) : QString()};
}

void Recovery::discard(const QString& copy) {
  QFile::remove(copy);
  QFile::remove(labelOf(copy));
}

}  // namespace bochner
