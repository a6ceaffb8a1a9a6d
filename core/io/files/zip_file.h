#pragma once

#include <map>

#include "core/io/files/byte_stream.h"

namespace bochner {

/// The contents of a zip's files, by name.
using ZipEntries = std::map<std::string, std::string>;

/// A zip to read: a packed table, a workbook, a model or a workspace. Throws DataError if it is
/// damaged, encrypted, packed in a way that is not read, or over the limit on unpacked size.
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

  /// Every file. Throws DataError if they do not fit in memory.
  ZipEntries entries(const Execution& execution) const;

 private:
  std::unique_ptr<ByteStream> open(const std::string& entry) const;

  DataOrigin origin_;
  std::multimap<std::string, std::int64_t> sizes_;
};

/// Every file of a zip, which may be a pipe. Throws DataError as ZipFile does, and if it is no zip
/// at all. `noun` is what the file was taken for, such as "model".
ZipEntries unpackZip(const DataOrigin& given, const std::string& noun, const Execution& execution);

/// The bytes of a zip of those files. The same entries always give the same bytes.
std::string packZip(const ZipEntries& entries, bool compress);

}  // namespace bochner
