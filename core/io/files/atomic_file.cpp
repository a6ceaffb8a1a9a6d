#include "core/io/files/atomic_file.h"

#include <QIODevice>
#include <QSaveFile>

#include "core/base/errors.h"
#include "core/io/files/qt_text.h"
#include "core/platform/paths.h"

namespace bochner {

void requireFolderOf(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!path.has_parent_path() || is_directory(path.parent_path(), unknown)) return;
  throw Error("Cannot write " + platform::textOf(path) + ": there is no folder " +
              platform::textOf(path.parent_path()) + ".");
}

void saveAtomically(const std::filesystem::path& path, std::string_view bytes) {
  requireFolderOf(path);
  QSaveFile file(pathToQt(path));
  // Qt 6.4's commit() does not notice a buffer that could not be flushed.
  if (file.open(QIODevice::WriteOnly) &&
      file.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes) && file.flush() &&
      file.commit())
    return;
  throw Error("Cannot write " + platform::textOf(path) + ": " + file.errorString().toStdString() +
              ".");
}

}  // namespace bochner
