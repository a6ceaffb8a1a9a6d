#pragma once

#include <QStringDecoder>
#include <QStringEncoder>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/execution.h"
#include "core/base/message.h"
#include "core/io/files/byte_stream.h"

namespace bochner {

/// Reads a text file's lines as UTF-8, whatever its encoding and line endings. It reports progress,
/// and can be stopped.
class LineReader {
 public:
  /// The text is in the encoding that its byte-order mark says, or else the given one, or else
  /// UTF-8.
  LineReader(std::unique_ptr<ByteStream> bytes, std::string name,
             const std::optional<std::string>& encoding, const Execution& execution);

  /// A look at the first lines, which next() will still give. It may be called only before next().
  std::vector<std::string_view> head();

  /// The next line, which is valid until the next call; absent at the end of the file.
  std::optional<std::string_view> next();

  /// The number of the line that next() last gave, counted from 1.
  Index lineNumber() const { return lineNumber_; }

  const std::string& name() const { return name_; }
  /// The share of the file that next() has given.
  double fraction() const;

  /// The message "NAME, line N: fault". The line is lineNumber() by default.
  Message describe(const Message& fault, std::optional<Index> line = {}) const;

 private:
  bool refill();
  void append(QString text);
  Index lineAfter(QStringView more) const;
  [[noreturn]] void refuseEncoding(QStringView readable) const;

  std::string name_;
  std::optional<std::string> encoding_;
  const Execution& execution_;
  std::unique_ptr<ByteStream> bytes_;
  QStringDecoder decoder_;
  QStringEncoder toUtf8_{QStringEncoder::Utf8};
  std::string text_;
  std::size_t position_ = 0;
  std::int64_t decodedBytes_ = 0;
  double unpackedBytes_ = 0;
  Index lineNumber_ = 0;
  bool afterCarriageReturn_ = false;
  bool ended_ = false;
};

}  // namespace bochner
