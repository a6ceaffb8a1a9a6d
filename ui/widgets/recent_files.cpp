#include "ui/widgets/recent_files.h"

#include <QFileInfo>
#include <QSettings>

#include "core/platform/session.h"

namespace bochner {
namespace {

constexpr const char* kRecentKey = "recent-files";
constexpr const char* kFolderKey = "folder";

}  // namespace

QString lastFolder() {
  return QSettings().value(kFolderKey).toString();
}

void rememberFolderOf(const QString& path) {
  if (!path.isEmpty()) QSettings().setValue(kFolderKey, QFileInfo(path).path());
}

QStringList recentFiles() {
  QStringList paths = QSettings().value(kRecentKey).toStringList();
  if (!platform::filesOutlastProgram())
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
  return paths;
}

void addRecentFile(const QString& path) {
  constexpr qsizetype kMostRecent = 10;
  rememberFolderOf(path);
  QStringList paths = recentFiles();
  paths.prepend(path);
  paths.removeDuplicates();
  QSettings().setValue(kRecentKey, paths.mid(0, kMostRecent));
}

}  // namespace bochner
