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

/// A text file's lines as UTF-8, whatever their ends. It reports progress and heeds a stop.
class LineReader {
 public:
  /// The text is in the encoding that its byte-order mark says, or else the given one, or else
  /// UTF-8.
  LineReader(std::unique_ptr<ByteStream> bytes, std::string name,
             const std::optional<std::string>& encoding, const Execution& execution);

  /// The first lines, which next() will still give. Only before it is called.
  std::vector<std::string_view> head();

  /// Valid until the next call; absent at the end.
  std::optional<std::string_view> next();

  /// Of the line last given, from 1.
  Index lineNumber() const { return lineNumber_; }

  const std::string& name() const { return name_; }
  /// How much of the file has been given.
  double fraction() const;

  /// "NAME, line N: fault".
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
  std::size_t decodedBytes_ = 0;
  double unpackedBytes_ = 0;
  Index lineNumber_ = 0;
  bool afterCarriageReturn_ = false;
  bool ended_ = false;
};

}  // namespace bochner
