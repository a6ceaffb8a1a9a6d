#include "core/io/formats/line_reader.h"

#include <QByteArray>
#include <QChar>
#include <QStringConverter>
#include <QStringView>
#include <utility>

#include "core/base/text.h"
#include "core/io/cells/import_options.h"

namespace bochner {

LineReader::LineReader(std::unique_ptr<ByteStream> bytes, std::string name,
                       const std::optional<std::string>& encoding, const Execution& execution)
    : name_(std::move(name)),
      encoding_(encoding),
      execution_(execution),
      bytes_(std::move(bytes)),
      decoder_(encoding.value_or("UTF-8").c_str()) {
  if (!decoder_.isValid()) {
    throw SettingsError("encoding is " + inQuotes(encoding.value()) +
                        ", but must be a name such as UTF-8, UTF-16LE or windows-1252.");
  }
  // A byte-order mark is surer than a name, which may not even give the order.
  if (const auto marked = QStringConverter::encodingForData(bytes_->peek()))
    decoder_ = QStringDecoder(*marked);
}

std::vector<std::string_view> LineReader::head() {
  constexpr std::size_t kLines = 300;
  constexpr std::size_t kEnoughBytes = 4'000'000;
  const auto enough = [&] {
    const auto lines = static_cast<std::size_t>(std::count(text_.begin(), text_.end(), '\n'));
    return lines >= kLines || (lines >= 3 && text_.size() > kEnoughBytes);
  };
  while (!enough() && refill()) {
  }
  std::vector<std::string_view> lines;
  for (std::size_t begin = 0, end = 0;
       lines.size() < kLines && (end = text_.find('\n', begin)) != std::string::npos;
       begin = end + 1) {
    lines.push_back(std::string_view(text_).substr(begin, end - begin));
  }
  return lines;
}

std::optional<std::string_view> LineReader::next() {
  std::size_t end = 0;
  while ((end = text_.find('\n', position_)) == std::string::npos) {
    if (!refill()) return std::nullopt;
  }
  ++lineNumber_;
  const std::size_t begin = std::exchange(position_, end + 1);
  return std::string_view(text_).substr(begin, end - begin);
}

double LineReader::fraction() const {
  const auto waiting = static_cast<double>(text_.size() - position_);
  return bytes_->fraction() * (1 - waiting / static_cast<double>(decodedBytes_ + 1));
}

Message LineReader::describe(const Message& fault, std::optional<Index> line) const {
  return name_ + ", line " + formatCount(line.value_or(lineNumber_)) + ": " + fault;
}

bool LineReader::refill() {
  if (ended_) return false;
  execution_.checkStop();
  text_.erase(0, std::exchange(position_, 0));
  if (std::ssize(text_) > limits::kLineBytes &&
      text_.find('\n', text_.size() - limits::kLineBytes) == std::string::npos) {
    throw DataError(describe(
        "it is longer than the limit of " + formatBytes(limits::kLineBytes) + ".", lineAfter({})));
  }

  const std::string_view bytes = bytes_->read();
  execution_.report(fraction());
  // Once enough has been seen to judge by, the rest is taken to unpack at the same ratio.
  constexpr double kEnoughToJudge = 32e6;
  unpackedBytes_ += static_cast<double>(bytes.size());
  if (unpackedBytes_ > kEnoughToJudge)
    requireUnpackedSize(name_, unpackedBytes_ / bytes_->fraction());
  ended_ = bytes.empty();
  if (!ended_) {
    append(decoder_.decode(bytes));
    return true;
  }
  // A last line end also brings out a cut-off character, which the decoder would keep to itself.
  const QString last = decoder_.decode(QByteArray(QStringEncoder(decoder_.name()).encode(u"\n")));
  if (!last.endsWith('\n')) refuseEncoding({});
  append(last);
  return true;
}

void LineReader::append(QString text) {
  const bool continuesLineEnd = afterCarriageReturn_ && text.startsWith('\n');
  afterCarriageReturn_ = text.endsWith('\r');
  if (continuesLineEnd) text.remove(0, 1);
  text.replace("\r\n", "\n").replace('\r', '\n');

  if (decoder_.hasError())
    refuseEncoding(QStringView(text).left(text.indexOf(QChar::ReplacementCharacter)));
  if (const qsizetype at = text.indexOf(QChar::Null); at >= 0) {
    throw AmbiguousData(
        describe("it has a NUL character, so the file is not plain text, or is UTF-16 without a "
                 "byte-order mark. If so, choose its encoding" +
                     pointingAt("encoding") + ".",
                 lineAfter(QStringView(text).left(at))),
        {{"Read it as UTF-16", "encoding", "UTF-16LE"}});
  }
  const QByteArray encoded = toUtf8_.encode(text);
  text_.append(encoded.constData(), encoded.size());
  decodedBytes_ += encoded.size();
}

/// The line that is reached when `more` follows the text so far.
Index LineReader::lineAfter(QStringView more) const {
  return lineNumber_ + 1 + std::count(text_.begin(), text_.end(), '\n') + more.count('\n');
}

void LineReader::refuseEncoding(QStringView readable) const {
  const Index line = lineAfter(readable);
  throw AmbiguousData(
      describe("it has bytes that are not " + encoding_.value_or(decoder_.name()) +
                   " text. If this is a text file, choose its encoding" + pointingAt("encoding") +
                   "; windows-1252 is the commonest other one.",
               line),
      {{"Read it as windows-1252", "encoding", "windows-1252"}});
}

}  // namespace bochner
