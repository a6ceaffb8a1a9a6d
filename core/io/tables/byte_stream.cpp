#include "core/io/tables/byte_stream.h"

#include <cstring>

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/tables/import_options.h"
#include "core/platform/paths.h"

namespace bochner {
namespace {

constexpr std::size_t kChunkBytes = 1 << 18;

[[noreturn]] void refuseWorkbook(const std::string& name) {
  throw DataError(name +
                  " is a spreadsheet workbook. Save the sheet as CSV, or copy its cells and paste "
                  "them into the window.");
}

}  // namespace

ByteStream::ByteStream(DataOrigin origin)
    : origin_(std::move(origin)),
      archive_(nullptr, archive_read_free),
      gzip_(nullptr, gzclose),
      buffer_(kChunkBytes, 0) {
  std::error_code unknown;
  if (!origin_.bytes && std::filesystem::is_directory(origin_.path, unknown)) {
    throw DataError(platform::textOf(origin_.path) + " is a folder, not a file.");
  }
  const auto size = origin_.bytes ? origin_.bytes->size() : file_size(origin_.path, unknown);
  packedBytes_ = unknown ? 0 : static_cast<double>(size);

  open();
  ended_ = !nextFile();
  if (ended_) return;
  if (archive_format(archive_.get()) != ARCHIVE_FORMAT_RAW) {
    requireOneFile();
  } else if (!origin_.bytes && !unknown && archive_filter_count(archive_.get()) == 2 &&
             archive_filter_code(archive_.get(), 0) == ARCHIVE_FILTER_GZIP) {
    // libarchive ignores gzip's checksum, and would read a damaged file as other numbers.
    gzip_.reset(gzdopen(file_->rewoundCopy(), "rb"));
  }
}

void ByteStream::open() {
  archive_.reset(archive_read_new());
  if (!origin_.bytes) file_ = openFile(origin_);
  archive* reader = archive_.get();
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_format_zip,
                             archive_read_support_format_raw, archive_read_support_format_empty}) {
    support(reader);
  }
  const int status =
      origin_.bytes ? archive_read_open_memory(reader, origin_.bytes->data(), origin_.bytes->size())
                    : archive_read_open_fd(reader, file_->descriptor(), kChunkBytes / 4);
  if (status != ARCHIVE_OK) fail();
}

/// Passes over folders, and the hidden files that macOS adds to an archive.
bool ByteStream::nextFile() {
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return false;
    if (status < ARCHIVE_WARN) fail();
    const char* name = archive_entry_pathname(entry);
    entryName_ = name != nullptr ? name : "";
    const bool hidden = entryName_.starts_with("__MACOSX/") || entryName_.ends_with(".DS_Store");
    if (archive_entry_filetype(entry) == AE_IFREG && !hidden) return true;
  }
}

void ByteStream::requireOneFile() {
  Index files = 0;
  do {
    if (entryName_.starts_with("xl/") || entryName_ == "content.xml") refuseWorkbook(origin_.name);
    ++files;
  } while (nextFile());
  if (files > 1) {
    throw DataError(origin_.name + " holds " + counted(files, "file") +
                    ". Unpack it, and open the one with the data.");
  }
  open();
  nextFile();
}

std::string_view ByteStream::unpack() {
  if (!gzip_) {
    const la_ssize_t size = archive_read_data(archive_.get(), buffer_.data(), buffer_.size());
    if (size < 0) fail();
    return {buffer_.data(), static_cast<std::size_t>(size)};
  }
  const std::size_t size = gzfread(buffer_.data(), 1, buffer_.size(), gzip_.get());
  int status = Z_OK;
  gzerror(gzip_.get(), &status);
  if (status != Z_OK) failToUnpack(status == Z_BUF_ERROR ? "it ends early" : zError(status));
  return {buffer_.data(), size};
}

std::string_view ByteStream::read() {
  if (ended_) return {};
  const std::string_view bytes = unpack();
  if (unpackedBytes_ == 0 && bytes.starts_with("\xD0\xCF\x11\xE0")) refuseWorkbook(origin_.name);
  ended_ = bytes.empty();
  unpackedBytes_ += static_cast<double>(bytes.size());

  // Once enough has been seen to judge by, the rest is taken to unpack at the same ratio.
  constexpr double kEnoughToJudge = 32e6;
  const double projected = unpackedBytes_ / fraction();
  if (unpackedBytes_ > kEnoughToJudge && projected > limits::kUnpackedBytes) {
    throw DataError(origin_.name + " unpacks to about " + formatBytes(projected) +
                    "; the limit is " + formatBytes(limits::kUnpackedBytes) + ".");
  }
  return bytes;
}

double ByteStream::fraction() const {
  const bool plain = archive_filter_count(archive_.get()) == 1 &&
                     archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW;
  const double consumed =
      plain ? unpackedBytes_
            : static_cast<double>(gzip_ ? gzoffset(gzip_.get())
                                        : archive_filter_bytes(archive_.get(), -1));
  return ended_ || consumed <= 0 || consumed >= packedBytes_ ? 1 : consumed / packedBytes_;
}

void ByteStream::fail() const {
  const int number = archive_errno(archive_.get());
  const char* description = archive_error_string(archive_.get());
  if (number > 0 && number != EILSEQ) {
    refuseUnreadable(origin_, std::strerror(number));
  }
  failToUnpack(description != nullptr ? description : "no reason given");
}

void ByteStream::failToUnpack(const char* reason) const {
  throw DataError("Cannot unpack " + origin_.name + ", which may be damaged or cut short (" +
                  reason + ").");
}

}  // namespace bochner
