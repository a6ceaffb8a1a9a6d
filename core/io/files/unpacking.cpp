#include "core/io/files/unpacking.h"

#include <array>
#include <exception>

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include "core/base/errors.h"

namespace bochner {
namespace {

using namespace std::string_view_literals;

/// libarchive ignores gzip's checksum, and would read a damaged file as other numbers.
class GzipBytes final : public ByteStream {
 public:
  GzipBytes(std::unique_ptr<ByteStream> packed, std::string name)
      : packed_(std::move(packed)), name_(std::move(name)) {
    constexpr int kExpectGzip = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kExpectGzip) != Z_OK) throw std::bad_alloc();
  }
  ~GzipBytes() override { inflateEnd(&stream_); }
  GzipBytes(const GzipBytes&) = delete;
  GzipBytes& operator=(const GzipBytes&) = delete;

  double fraction() const override {
    return packed_->fraction() * (1 - static_cast<double>(input_.size()) / (received_ + 1));
  }

 private:
  std::string_view nextChunk() override {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    stream_.avail_out = kChunkBytes;
    while (stream_.avail_out > 0 && hasInput()) {
      // Several streams may follow each other, with zeros to pad the last.
      if (!inStream_ && input_[0] == 0) {
        input_.remove_prefix(1);
        continue;
      }
      stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input_.data()));
      stream_.avail_in = input_.size();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) refuseDamaged(name_, stream_.msg);
      input_.remove_prefix(input_.size() - stream_.avail_in);
      inStream_ = status == Z_OK;
      if (!inStream_) inflateReset(&stream_);
    }
    if (stream_.avail_out > 0 && inStream_) refuseDamaged(name_, "it ends early");
    return {buffer_.data(), kChunkBytes - stream_.avail_out};
  }

  bool hasInput() {
    if (input_.empty()) {
      input_ = packed_->read();
      received_ += static_cast<double>(input_.size());
    }
    return !input_.empty();
  }

  std::unique_ptr<ByteStream> packed_;
  std::string name_;
  std::string_view input_;
  std::string buffer_ = std::string(kChunkBytes, 0);
  z_stream stream_{};
  double received_ = 0;
  bool inStream_ = false;
};

/// One layer that libarchive takes off: a kind of compression, or a tar of one file.
class ArchiveBytes final : public ByteStream {
 public:
  using Support = int (*)(archive*);

  ArchiveBytes(std::unique_ptr<ByteStream> packed, std::string name, Support support)
      : packed_(std::move(packed)), name_(std::move(name)) {
    support(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    if (archive_read_open(archive_.get(), this, nullptr, supply, nullptr) != ARCHIVE_OK) fail();
    ended_ = !nextFile();
  }

  double fraction() const override {
    return packed_->fraction() *
           (1 - static_cast<double>(unused()) / static_cast<double>(supplied_ + 1));
  }

 private:
  static la_ssize_t supply(archive* /*reader*/, void* stream, const void** chunk) {
    auto& self = *static_cast<ArchiveBytes*>(stream);
    try {
      const std::string_view bytes = self.packed_->read();
      *chunk = bytes.data();
      self.supplied_ += std::ssize(bytes);
      return std::ssize(bytes);
    } catch (...) {
      self.failure_ = std::current_exception();  // It must not pass through C.
      return ARCHIVE_FATAL;
    }
  }

  Index unused() const {
    return static_cast<Index>(supplied_ - archive_filter_bytes(archive_.get(), -1));
  }

  bool nextFile() {
    for (archive_entry* entry = nullptr;;) {
      const int status = archive_read_next_header(archive_.get(), &entry);
      if (status == ARCHIVE_EOF) return false;
      if (status < ARCHIVE_WARN) fail();
      const char* name = archive_entry_pathname(entry);
      if (archive_entry_filetype(entry) == AE_IFREG && !isMacClutter(name != nullptr ? name : ""))
        return true;
    }
  }

  std::string_view nextChunk() override {
    if (ended_) return {};
    const la_ssize_t size = archive_read_data(archive_.get(), buffer_.data(), buffer_.size());
    if (size < 0) fail();
    ended_ = size == 0;
    if (ended_) requireEnd();
    return {buffer_.data(), static_cast<std::size_t>(size)};
  }

  void requireEnd() {
    if (failure_) fail();
    if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW) {
      // libarchive stops without a word at a later stream whose header is damaged.
      if (unused() > 0) refuseDamaged(name_, "its last part is not whole");
    } else if (nextFile()) {
      throw DataError(name_ + " holds several files. Unpack it, and open the one with the data.");
    }
    // An outer layer's checksum is at its end.
    while (!packed_->read().empty()) {
    }
  }

  [[noreturn]] void fail() const {
    if (failure_) std::rethrow_exception(failure_);
    refuseDamaged(name_, archive_error_string(archive_.get()));
  }

  std::unique_ptr<ByteStream> packed_;
  std::string name_;
  std::exception_ptr failure_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  std::string buffer_ = std::string(kChunkBytes, 0);
  Index supplied_ = 0;
  bool ended_ = false;
};

/// Null unless libarchive should take a layer off a file that starts so.
ArchiveBytes::Support supportFor(std::string_view start) {
  constexpr std::size_t kTarSignatureAt = 257;
  if (start.starts_with("BZh") && start.size() > 3 && start[3] > '0' && start[3] <= '9')
    return archive_read_support_filter_bzip2;
  if (start.starts_with("\xFD\x37\x7A\x58\x5A")) return archive_read_support_filter_xz;
  // A zstd file may begin with a frame that is to be skipped, as those from pzstd do.
  const bool skippable =
      start.size() > 4 && (start[0] & 0xF0) == 0x50 && start.substr(1, 3) == "\x2A\x4D\x18";
  if (skippable || start.starts_with("\x28\xB5\x2F\xFD")) return archive_read_support_filter_zstd;
  const std::string_view signature = start.substr(std::min(start.size(), kTarSignatureAt));
  if (signature.starts_with("ustar\0"sv) || signature.starts_with("ustar  \0"sv))
    return archive_read_support_format_tar;
  return nullptr;
}

void refuseForeignFile(std::string_view start, const std::string& name) {
  struct Foreign {
    std::string_view signature;
    const char* advice;
  };
  constexpr std::array kForeign{
      Foreign{"\xD0\xCF\x11\xE0",
              "an old .xls workbook, or one that is encrypted with a password. Open it in a "
              "spreadsheet program, and save it as .xlsx or CSV without a password."},
      Foreign{"PK\3\4", "a zip or a workbook inside another archive. Unpack it first."},
      Foreign{"7z\xBC\xAF", "a 7z archive. Unpack it first."},
      Foreign{"Rar!\x1A", "a RAR archive. Unpack it first."},
      Foreign{"PAR1\x15", "a Parquet file. Save its table as CSV."},
      Foreign{"SQLite format 3", "an SQLite database. Save one of its tables as CSV."},
      Foreign{"%PDF-", "a PDF document. Copy its table, and paste that into the window."},
      Foreign{"<?xml",
              "an XML document. Open it in a spreadsheet program, and save it as .xlsx or CSV."}};
  for (const Foreign& foreign : kForeign) {
    if (start.starts_with(foreign.signature)) throw DataError(name + " is " + foreign.advice);
  }
}

}  // namespace

std::unique_ptr<ByteStream> unpacked(std::unique_ptr<ByteStream> bytes, const std::string& name) {
  constexpr int kMostLayers = 3;
  for (int layer = 0; layer < kMostLayers; ++layer) {
    if (bytes->peek().starts_with("\x1F\x8B")) {
      bytes = std::make_unique<GzipBytes>(std::move(bytes), name);
    } else if (const ArchiveBytes::Support support = supportFor(bytes->peek())) {
      bytes = std::make_unique<ArchiveBytes>(std::move(bytes), name, support);
    }
  }
  refuseForeignFile(bytes->peek(), name);
  return bytes;
}

bool isMacClutter(std::string_view entry) {
  const std::string_view file = entry.substr(entry.rfind('/') + 1);
  return entry.starts_with("__MACOSX/") || file == ".DS_Store" || file.starts_with("._");
}

}  // namespace bochner
