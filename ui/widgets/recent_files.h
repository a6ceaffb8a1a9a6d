#pragma once

#include <QString>
#include <QStringList>

namespace bochner {

/// The folder in which file dialogs start.
QString lastFolder();
void rememberFolderOf(const QString& path);

/// The newest first.
QStringList recentFiles();
void addRecentFile(const QString& path);

}  // namespace bochner
