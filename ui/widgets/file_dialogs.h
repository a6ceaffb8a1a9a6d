#pragma once

#include <QString>
#include <QStringList>
#include <string_view>
#include <vector>

class QWidget;

namespace bochner {

/// Each asks for a path, from the folder that was last used; empty if the user gives none.

struct FileType {
  QString name;
  std::string_view ending;
};

/// With no types, nothing is filtered out: UCI's and LIBSVM's files have any ending or none.
QString chooseFile(QWidget* parent, const QString& title, const std::vector<FileType>& types = {});
QString chooseFolder(QWidget* parent, const QString& title);
/// The path has the ending of one of the types.
QString chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggestedName,
                          const std::vector<FileType>& types);

/// The newest first.
QStringList recentFiles();
void addRecentFile(const QString& path);

}  // namespace bochner
