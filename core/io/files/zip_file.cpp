#include "core/io/files/zip_file.h"

#include <archive.h>
#include <archive_entry.h>

#include "core/base/errors.h"
#include "core/base/memory_shortage.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/files/unpacking.h"
#include "core/platform/paths.h"

namespace bochner {
namespace {

std::string entryKey(std::string_view name) {
  return toQt(name).toLower().replace('\\', '/').toStdString();
}

/// Steps through a zip's files, and gives the bytes of the one that it is at.
class ZipCursor final : public ByteStream {
 public:
  explicit ZipCursor(const DataOrigin& origin) : origin_(origin) {
    archive_read_support_format_zip_seekable(archive_.get());
    if (!origin.bytes) file_ = openFile(origin);
    const int status =
        origin.bytes
            ? archive_read_open_memory(archive_.get(), origin.bytes->data(), origin.bytes->size())
            : archive_read_open_fd(archive_.get(), file_->descriptor(), kChunkBytes / 4);
    if (status != ARCHIVE_OK) refuseDamaged(origin.name, "its list of files is missing");
  }

  bool nextFile() {
    for (archive_entry* entry = nullptr;;) {
      const int status = archive_read_next_header(archive_.get(), &entry);
      if (status == ARCHIVE_EOF) return false;
      if (status < ARCHIVE_WARN) refuseDamaged(origin_.name, archive_error_string(archive_.get()));
      if (archive_entry_is_encrypted(entry) != 0)
        throw DataError(
            origin_.name +
            " is encrypted. Unpack it with its password, and open the file with the data.");
      const char* name = archive_entry_pathname(entry);
      entry_ = name != nullptr ? name : "";
      size_ = std::max<std::int64_t>(archive_entry_size(entry), 0);
      given_ = 0;
      if (archive_entry_filetype(entry) == AE_IFREG && (name == nullptr || !isMacClutter(name)))
        return true;
    }
  }

  const std::string& entry() const { return entry_; }
  std::int64_t size() const { return size_; }

  double fraction() const override {
    return given_ < size_ ? static_cast<double>(given_) / static_cast<double>(size_) : 1;
  }

 private:
  std::string_view nextChunk() override {
    const la_ssize_t count = archive_read_data(archive_.get(), buffer_.data(), buffer_.size());
    if (count < 0) fail();
    given_ += count;
    if (given_ > size_ || (count == 0 && given_ < size_))
      refuseDamaged(origin_.name, "a size is wrong");
    return {buffer_.data(), static_cast<std::size_t>(count)};
  }

  [[noreturn]] void fail() const {
    const char* reason = archive_error_string(archive_.get());
    const std::string_view text = reason != nullptr ? reason : "";
    if (!text.starts_with("Unsupported ZIP compression")) refuseDamaged(origin_.name, reason);
    throw DataError(origin_.name + " is packed with " +
                    (text.find("64") != std::string_view::npos ? "Deflate64" : "a method") +
                    ", which cannot be read here. Unpack it first.");
  }

  DataOrigin origin_;
  std::unique_ptr<platform::InputFile> file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  std::string buffer_ = std::string(kChunkBytes, 0);
  std::string entry_;
  std::int64_t size_ = 0;
  std::int64_t given_ = 0;
};

std::string wholeOf(ByteStream& bytes, std::int64_t size, const Execution& execution) {
  std::string whole;
  whole.reserve(static_cast<std::size_t>(size));
  for (std::string_view chunk; !(chunk = bytes.read()).empty(); whole += chunk) {
    execution.checkStop();
    execution.report(bytes.fraction());
  }
  return whole;
}

}  // namespace

ZipFile::ZipFile(DataOrigin origin) : origin_(std::move(origin)) {
  double total = 0;
  for (ZipCursor cursor(origin_); cursor.nextFile();) {
    sizes_.emplace(entryKey(cursor.entry()), cursor.size());
    total += static_cast<double>(cursor.size());
  }
  requireUnpackedSize(name(), total);
}

bool ZipFile::has(const std::string& entry) const {
  return sizes_.contains(entryKey(entry));
}

std::unique_ptr<ByteStream> ZipFile::open(const std::string& entry) const {
  auto cursor = std::make_unique<ZipCursor>(origin_);
  while (cursor->nextFile()) {
    if (entryKey(cursor->entry()) == entryKey(entry)) return cursor;
  }
  refuseDamaged(name(), ("it lacks " + inQuotes(entry)).c_str());
}

std::unique_ptr<ByteStream> ZipFile::openOnlyFile() const {
  if (sizes_.size() != 1)
    throw DataError(name() + " holds " + counted(std::ssize(sizes_), "file") +
                    ". Unpack it, and open the one with the data.");
  return open(sizes_.begin()->first);
}

std::string ZipFile::content(const std::string& entry, const Execution& execution) const {
  const std::unique_ptr<ByteStream> bytes = open(entry);
  const std::int64_t size = sizes_.find(entryKey(entry))->second;
  if (const auto shortage = memoryShortage("Unpacking " + name(), 2 * static_cast<double>(size)))
    throw DataError(*shortage);
  return wholeOf(*bytes, size, execution);
}

ZipEntries ZipFile::entries(const Execution& execution) const {
  constexpr double kCopies = 3;  // The bytes, the arrays, and what is built from them.
  double bytes = 0;
  for (const auto& [entry, size] : sizes_) bytes += static_cast<double>(size);
  if (const auto shortage = memoryShortage("Opening " + name(), kCopies * bytes))
    throw DataError(*shortage);
  ZipEntries all;
  for (ZipCursor cursor(origin_); cursor.nextFile();)
    all[cursor.entry()] = wholeOf(cursor, cursor.size(), execution.quiet());
  return all;
}

ZipEntries unpackZip(const DataOrigin& given, const std::string& noun, const Execution& execution) {
  const std::unique_ptr<ByteStream> bytes = openBytes(given, execution);
  if (!ZipFile::starts(bytes->peek()))
    throw DataError(given.name + " is not a Bochner " + noun + ".");
  return ZipFile(rereadable(given, *bytes)).entries(execution);
}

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
    for (std::size_t done = 0; done < bytes.size(); done += ByteStream::kChunkBytes)
      require(archive_write_data(writer.get(), &bytes[done],
                                 std::min(ByteStream::kChunkBytes, bytes.size() - done)) > 0);
  }
  require(archive_write_close(writer.get()) == ARCHIVE_OK);
  return packed;
}

}  // namespace bochner
