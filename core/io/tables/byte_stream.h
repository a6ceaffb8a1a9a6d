#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/io/files/data_origin.h"
#include "core/platform/paths.h"

struct archive;
struct gzFile_s;

namespace bochner {

/// A file's bytes, unpacked if it is gz, bz2, xz or an archive of one file.
class ByteStream {
 public:
  /// Throws DataError here and below, naming the file and the cause.
  explicit ByteStream(DataOrigin origin);

  /// The next bytes, valid until the next call; empty at the end.
  std::string_view read();

  /// How much of the file has been read; 1 if its size is unknown.
  double fraction() const;

 private:
  void open();
  bool nextFile();
  void requireOneFile();
  std::string_view unpack();
  [[noreturn]] void fail() const;
  [[noreturn]] void failToUnpack(const char* reason) const;

  DataOrigin origin_;
  std::unique_ptr<platform::InputFile> file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)>
      gzip_;  ///< If set, it reads in the archive's place.
  std::string entryName_;
  std::string buffer_;
  double packedBytes_ = 0;
  double unpackedBytes_ = 0;
  bool ended_ = false;
};

}  // namespace bochner
