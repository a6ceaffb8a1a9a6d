#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/execution.h"
#include "core/io/files/data_origin.h"

namespace bochner {

/// A source of bytes that come in chunks. Reading throws DataError on a failure, naming the file
/// and the cause.
class ByteStream {
 public:
  static constexpr std::size_t kChunkBytes = 1 << 18;

  virtual ~ByteStream() = default;

  /// The next chunk, which is valid until the next call and empty at the end.
  std::string_view read() { return peeked_ ? *std::exchange(peeked_, std::nullopt) : nextChunk(); }

  /// The chunk that read() will give.
  std::string_view peek() { return peeked_ ? *peeked_ : peeked_.emplace(nextChunk()); }

  /// The share of the file that has been read, or 1 if its size is unknown.
  virtual double fraction() const = 0;

 private:
  virtual std::string_view nextChunk() = 0;

  std::optional<std::string_view> peeked_;
};

/// The bytes of a file, a pipe or a block of memory, just as they are.
std::unique_ptr<ByteStream> openBytes(const DataOrigin& origin, const Execution& execution);

/// An origin that can be read more than once: `origin` itself or, if that is a pipe, a copy of its
/// bytes in memory. `bytes` is a stream on `origin`, which may have been peeked at but not read.
DataOrigin rereadable(const DataOrigin& origin, ByteStream& bytes);
DataOrigin rereadable(const DataOrigin& origin, const Execution& execution);

/// Throws the DataError "Cannot unpack NAME, which may be damaged or cut short (REASON)."
[[noreturn]] void refuseDamaged(const std::string& name, const char* reason);

/// Throws DataError if `bytes` are over the limit on a file's unpacked size.
void requireUnpackedSize(const std::string& name, double bytes);

}  // namespace bochner
