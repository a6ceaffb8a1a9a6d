#pragma once

#include <QString>
#include <string>
#include <string_view>

#include "core/io/files/input_claim.h"

namespace bochner {

/// The file of a workspace or a lesson that is being edited, as it was when last opened or saved.
/// Only a new version of the same document may replace the file.
class DocumentFile {
 public:
  /// A document that has never been saved.
  DocumentFile() = default;
  explicit DocumentFile(const QString& path);

  /// Empty if the document has never been saved.
  const QString& path() const { return path_; }

  /// Whether another window or program has written the file since.
  bool changedElsewhere() const;

  /// Writes a version of the document to its own file or another, and returns the file written.
  /// Throws Error, also if `path` is an input other than the document itself.
  [[nodiscard]] DocumentFile saveTo(const QString& path, std::string_view bytes) const;

 private:
  QString path_;
  std::string checksum_;
  InputClaim claim_;
};

}  // namespace bochner
