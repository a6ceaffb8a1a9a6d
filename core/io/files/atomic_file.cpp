#include "core/io/files/atomic_file.h"

#include <QSaveFile>

#include "core/base/errors.h"
#include "core/io/files/qt_text.h"

namespace bochner {

void requireFolderOf(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!path.has_parent_path() || is_directory(path.parent_path(), unknown)) return;
  throw Error("Cannot write " + path.string() + ": there is no folder " +
              path.parent_path().string() + ".");
}

void saveAtomically(const std::filesystem::path& path, std::string_view bytes) {
  requireFolderOf(path);
  QSaveFile file(toQt(path.string()));
  // Qt 6.4's commit() does not notice a buffer that could not be flushed.
  if (file.open(QIODevice::WriteOnly) &&
      file.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes) && file.flush() &&
      file.commit())
    return;
  throw Error("Cannot write " + path.string() + ": " + file.errorString().toStdString() + ".");
}

}  // namespace bochner
