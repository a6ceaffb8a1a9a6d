#pragma once

#include <QFile>
#include <QFileInfo>
#include <QStringList>
#include <filesystem>

#include "core/io/files/qt_text.h"

namespace bochner::test {

inline QByteArray bytesIn(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Paths with the given ending that lead to the file: a hard link, a symbolic link where the system
/// allows one and, if the file itself has that ending, three spellings of its own name.
inline QStringList aliasesOf(const QString& file, const QString& ending) {
  namespace fs = std::filesystem;
  static int made = 0;
  const QFileInfo info(file);
  const QString folder = info.path() + "/links-" + QString::number(++made);
  fs::create_directory(toPath(folder));
  QStringList aliases{folder + "/hard" + ending};
  fs::create_hard_link(toPath(file), toPath(aliases[0]));
  std::error_code unsupported;
  fs::create_symlink(toPath(file), toPath(folder + "/soft" + ending), unsupported);
  if (!unsupported) aliases << folder + "/soft" + ending;
  if (file.endsWith(ending))
    aliases << file << info.path() + "/./" + info.fileName() << folder + "/../" + info.fileName();
  return aliases;
}

}  // namespace bochner::test
