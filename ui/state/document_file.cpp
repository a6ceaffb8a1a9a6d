#include "ui/state/document_file.h"

#include "core/io/files/atomic_file.h"
#include "core/io/files/data_origin.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

/// Empty if there is no such file.
std::string checksumOf(const QString& path) {
  DataOrigin origin = DataOrigin::file(toPath(path));
  takeFingerprint(origin, Execution(), 0);
  return origin.fingerprint.sha256;
}

}  // namespace

DocumentFile::DocumentFile(const QString& path)
    : path_(path), checksum_(checksumOf(path)), claim_(toPath(path)) {}

bool DocumentFile::changedElsewhere() const {
  const std::string checksum = checksumOf(path_);
  return !checksum.empty() && checksum != checksum_;
}

DocumentFile DocumentFile::saveTo(const QString& path, std::string_view bytes) const {
  saveAtomically(toPath(path), bytes, toPath(path_));
  return DocumentFile(pathToQt(absolute(toPath(path)).lexically_normal()));
}

}  // namespace bochner
