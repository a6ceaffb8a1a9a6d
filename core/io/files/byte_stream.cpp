#include "core/io/files/byte_stream.h"

#include "core/base/errors.h"
#include "core/base/memory_shortage.h"
#include "core/base/text.h"
#include "core/platform/paths.h"

namespace bochner {
namespace {

class MemoryBytes final : public ByteStream {
 public:
  explicit MemoryBytes(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)) {}

  double fraction() const override {
    return bytes_->empty() ? 1 : static_cast<double>(given_) / static_cast<double>(bytes_->size());
  }

 private:
  std::string_view nextChunk() override {
    const std::string_view chunk = std::string_view(*bytes_).substr(given_, kChunkBytes);
    given_ += chunk.size();
    return chunk;
  }

  std::shared_ptr<const std::string> bytes_;
  std::size_t given_ = 0;
};

class FileBytes final : public ByteStream {
 public:
  FileBytes(const DataOrigin& origin, Execution execution)
      : origin_(origin), execution_(std::move(execution)), file_(openFile(origin)) {
    std::error_code unknown;
    const auto size = file_size(origin.path, unknown);
    size_ = unknown ? 0 : static_cast<double>(size);
  }

  double fraction() const override { return given_ < size_ ? given_ / size_ : 1; }

 private:
  /// A pipe's small writes are gathered, so that a chunk shows what kind of file it starts.
  std::string_view nextChunk() override {
    std::size_t filled = 0;
    while (!ended_ && filled < buffer_.size()) {
      execution_.checkStop();
      if (!file_->waitUntilReady()) continue;
      try {
        const std::size_t size = file_->read(std::span(buffer_).subspan(filled));
        ended_ = size == 0;
        filled += size;
      } catch (const std::system_error& error) {
        refuseUnreadable(origin_, error.code().message());
      }
    }
    given_ += static_cast<double>(filled);
    return {buffer_.data(), filled};
  }

  DataOrigin origin_;
  Execution execution_;
  std::unique_ptr<platform::InputFile> file_;
  std::string buffer_ = std::string(kChunkBytes, 0);
  double size_ = 0;
  double given_ = 0;
  bool ended_ = false;
};

bool isPipe(const DataOrigin& origin) {
  return !origin.bytes && platform::isStream(origin.path);
}

}  // namespace

std::unique_ptr<ByteStream> openBytes(const DataOrigin& origin, const Execution& execution) {
  if (origin.bytes) return std::make_unique<MemoryBytes>(origin.bytes);
  if (std::error_code unknown; is_directory(origin.path, unknown))
    throw DataError(platform::textOf(origin.path) + " is a folder, not a file.");
  return std::make_unique<FileBytes>(origin, execution);
}

DataOrigin rereadable(const DataOrigin& origin, ByteStream& bytes) {
  if (!isPipe(origin)) return origin;
  std::string content;
  for (std::string_view chunk; !(chunk = bytes.read()).empty(); content += chunk) {
    if (content.size() + chunk.size() <= content.capacity()) continue;
    // Growing doubles it, and its cells will need as much again.
    if (const auto shortage =
            memoryShortage("Reading " + origin.name, 4 * static_cast<double>(content.size())))
      throw DataError(*shortage);
  }
  return DataOrigin::memory(origin.name, std::move(content));
}

DataOrigin rereadable(const DataOrigin& origin, const Execution& execution) {
  return isPipe(origin) ? rereadable(origin, *openBytes(origin, execution)) : origin;
}

void refuseDamaged(const std::string& name, const char* reason) {
  throw DataError("Cannot unpack " + name + ", which may be damaged or cut short (" +
                  std::string(trimmed(reason != nullptr ? reason : "no reason given")) + ").");
}

void requireUnpackedSize(const std::string& name, double bytes) {
  constexpr double kMostBytes = 32e9;
  if (bytes > kMostBytes)
    throw DataError(name + " unpacks to about " + formatBytes(bytes) + "; the limit is " +
                    formatBytes(kMostBytes) + ".");
}

}  // namespace bochner
