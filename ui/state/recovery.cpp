#include "ui/state/recovery.h"

#include <QFile>
#include <QFileInfo>
#include <QGuiApplication>
#include <QIODevice>
#include <QStandardPaths>

#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/workspace_file.h"
#include "core/platform/session.h"

namespace bochner {
namespace {

// Beside a copy, one file holds the path at which the work was last saved. Another, which is empty,
// is there if the work had no unsaved changes.
constexpr const char* kPathEnding = ".path";
constexpr const char* kSavedEnding = ".saved";
constexpr std::array kEndings{kPathEnding, kSavedEnding, ""};

}  // namespace

Recovery::Recovery(WorkspaceStore& store, const QString& folder)
    : store_(store), copy_(folder, {}, toQt(kWorkspaceBundle.ending)) {
  due_.setSingleShot(true);
  due_.setInterval(1500);
  connect(&due_, &QTimer::timeout, this, [this] {
    runner_->submit([work = copyingJob()](const JobRunner::Channel&) { work(); });
  });
  connect(qGuiApp, &QGuiApplication::applicationStateChanged, this,
          [this](Qt::ApplicationState state) {
            if (state == Qt::ApplicationSuspended) copyAtOnce();
          });
  connect(&store, &WorkspaceStore::changed, this, [this] {
    if (!due_.isActive()) due_.start();
  });
  connect(&store, &WorkspaceStore::replaced, this, [this](const QString& file) {
    if (file.isEmpty() || QFileInfo(file).dir() != QFileInfo(copy_.path()).dir()) return;
    discard(copy_.path());
    for (const char* ending : kEndings) QFile::rename(file + ending, copy_.path() + ending);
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

std::function<void()> Recovery::copyingJob() const {
  const bool saved = !store_.modified();
  const QString copy = copy_.path();
  if (saved && platform::filesOutlastProgram()) return [copy] { discard(copy); };
  return [copy, saved, contents = store_.ownWork(), path = store_.path()] {
    if (!saved) QFile::remove(copy + kSavedEnding);
    saveAtomically(toPath(copy + kPathEnding), path.toStdString());
    saveAtomically(toPath(copy), packWorkspace(contents, toPath(copy)));
    if (saved) saveAtomically(toPath(copy + kSavedEnding), {});
  };
}

// A change of the view alone starts no timer, so the copy is written even if none is due.
void Recovery::copyAtOnce() {
  try {
    copyingJob()();
  } catch (const std::exception&) {
    due_.start();  // If the program lives on, the worker tries again and reports the fault.
  }
}

std::vector<WorkspaceStore::Opening> Recovery::abandoned() const {
  std::vector<WorkspaceStore::Opening> openings;
  for (const QString& copy : copy_.abandoned()) {
    QFile path(copy + kPathEnding);
    openings.push_back(
        {.file = copy,
         .recoveredFor = path.open(QIODevice::ReadOnly) ? QString(path.readAll()) : QString(),
         .wasSaved = QFile::exists(copy + kSavedEnding)});
  }
  return openings;
}

void Recovery::discard(const QString& copy) {
  for (const char* ending : kEndings) QFile::remove(copy + ending);
}

}  // namespace bochner
