#include "core/io/files/zip_archive.h"

#include <cerrno>
#include <cstring>

#include <archive.h>
#include <archive_entry.h>

#include "core/base/memory_shortage.h"
#include "core/base/text.h"
#include "core/io/files/byte_stream.h"
#include "core/platform/paths.h"

namespace bochner {
namespace {

constexpr std::size_t kZipChunkBytes = 1 << 20;

class ZipReader {
 public:
  ZipReader(const DataOrigin& origin, const std::string& noun) : origin_(origin), noun_(noun) {
    // It goes by the directory at the end, so a file that was cut short is refused.
    archive_read_support_format_zip_seekable(archive_.get());
    if (!origin.bytes) file_ = openFile(origin);
    const int status =
        origin.bytes
            ? archive_read_open_memory(archive_.get(), origin.bytes->data(), origin.bytes->size())
            : archive_read_open_fd(archive_.get(), file_->descriptor(), kZipChunkBytes / 16);
    if (status == ARCHIVE_OK) return;
    const int number = archive_errno(archive_.get());
    if (number > 0 && number != EILSEQ) refuseUnreadable(origin, std::strerror(number));
    throw DataError(origin.name + " is not a Bochner " + noun + ", or has been cut short.");
  }

  /// Null at the end.
  archive_entry* next() {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return nullptr;
    if (status != ARCHIVE_OK || archive_entry_pathname(entry) == nullptr ||
        archive_entry_size(entry) < 0)
      fail();
    return entry;
  }

  std::string content(std::size_t size, const Execution& execution) {
    std::string bytes;
    std::string chunk(std::min(size + 1, kZipChunkBytes), 0);
    // The checksum is tested by the read that finds the end.
    while (const la_ssize_t count = archive_read_data(archive_.get(), chunk.data(), chunk.size())) {
      execution.checkStop();
      if (count < 0 || bytes.size() + count > size) fail();
      bytes.append(chunk.data(), count);
    }
    if (bytes.size() != size) fail();
    return bytes;
  }

 private:
  std::unique_ptr<platform::InputFile> file_;
  [[noreturn]] void fail() const {
    const char* reason = archive_error_string(archive_.get());
    throw DataError("The " + noun_ + " " + origin_.name + " is damaged (" +
                    std::string(trimmed(reason != nullptr ? reason : "a size is wrong")) + ").");
  }

  const DataOrigin& origin_;
  const std::string& noun_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
};

}  // namespace

std::string packZip(const ZipEntries& entries, bool compress) {
  std::string packed;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto require = [&](bool done) {
    if (!done) throw Error("Memory ran out while packing the file.");
  };
  const auto append = [](archive*, void* to, const void* bytes, std::size_t size) -> la_ssize_t {
    try {
      static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
      return static_cast<la_ssize_t>(size);
    } catch (const std::bad_alloc&) {
      return -1;
    }
  };
  archive_write_set_format_zip(writer.get());
  archive_write_set_options(writer.get(), compress ? "compression-level=1" : "compression=store");
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  require(archive_write_open(writer.get(), &packed, nullptr, append, nullptr) == ARCHIVE_OK);
  for (const auto& [name, bytes] : entries) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), std::ssize(bytes));
    require(archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK);
    for (std::size_t done = 0; done < bytes.size(); done += kZipChunkBytes)
      require(archive_write_data(writer.get(), &bytes[done],
                                 std::min(kZipChunkBytes, bytes.size() - done)) > 0);
  }
  require(archive_write_close(writer.get()) == ARCHIVE_OK);
  return packed;
}

ZipEntries unpackZip(const DataOrigin& given, const std::string& noun, const Execution& execution) {
  const DataOrigin origin = rereadable(given, execution);
  constexpr int kMostEntries = 10'000;
  constexpr double kCopies = 3;  // The bytes, the arrays, and what is built from them.
  double bytes = 0;
  int count = 0;
  for (ZipReader survey(origin, noun); archive_entry* entry = survey.next();) {
    bytes += static_cast<double>(archive_entry_size(entry));
    if (++count > kMostEntries)
      throw DataError(origin.name + " holds too many files to be a Bochner " + noun + ".");
  }
  if (const auto shortage = memoryShortage("Opening " + origin.name, kCopies * bytes))
    throw DataError(*shortage);

  ZipEntries entries;
  for (ZipReader reader(origin, noun); archive_entry* entry = reader.next();) {
    const std::string name = archive_entry_pathname(entry);
    entries[name] = reader.content(archive_entry_size(entry), execution);
  }
  return entries;
}

}  // namespace bochner
