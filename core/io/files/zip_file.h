#pragma once

#include <map>

#include "core/io/files/byte_stream.h"

namespace bochner {

/// A user's zip: a packed table, or a workbook. Throws DataError if it is damaged, encrypted,
/// packed in a way that is not read, or over the limit on unpacked size.
class ZipFile {
 public:
  /// The origin must not be a pipe.
  explicit ZipFile(DataOrigin origin);

  static bool starts(std::string_view bytes) { return bytes.starts_with("PK\3\4"); }

  const std::string& name() const { return origin_.name; }
  /// Entries are named in any case, as the parts of a workbook are.
  bool has(const std::string& entry) const;

  /// Throws DataError if it holds several files.
  std::unique_ptr<ByteStream> openOnlyFile() const;

  /// Throws DataError if the entry is not there, or does not fit in memory.
  std::string content(const std::string& entry, const Execution& execution) const;

 private:
  std::unique_ptr<ByteStream> open(const std::string& entry) const;

  DataOrigin origin_;
  std::multimap<std::string, Index> sizes_;
};

}  // namespace bochner
