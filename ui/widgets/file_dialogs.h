#pragma once

#include <QString>
#include <algorithm>
#include <functional>
#include <string_view>
#include <vector>

class QWidget;

namespace bochner {

/// Each asks for a path, from the folder that was last used, and returns at once. It calls back
/// only if the user gives one.

using OnPath = std::function<void(const QString&)>;

struct FileType {
  QString name;
  std::string_view ending;
};

inline bool hasEndingOf(const std::vector<FileType>& types, const QString& path) {
  return std::ranges::any_of(
      types, [&](const FileType& type) { return path.toStdString().ends_with(type.ending); });
}

/// With no types, nothing is filtered out: UCI's and LIBSVM's files have any ending or none.
void chooseFile(QWidget* parent, const QString& title, const std::vector<FileType>& types,
                const OnPath& then);

void chooseFolder(QWidget* parent, const QString& title, const OnPath& then);

/// The path has the ending of one of the types.
void chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggestedName,
                       const std::vector<FileType>& types, const OnPath& then);

/// Once the folder has been filled, pass it to deliverFolder().
void chooseFolderToWrite(QWidget* parent, const QString& title, const OnPath& then);

/// Returns where the user will find the folder's files. A browser downloads them now, as one zip.
QString deliverFolder(const QString& folder);

}  // namespace bochner
