#include "core/io/files/qt_text.h"

namespace bochner {

namespace {

constexpr char16_t kFirstEscape = 0xDC00;

}  // namespace

QString losslessText(std::string_view bytes) {
  if (QString text = toQt(bytes); text.toStdString() == bytes) return text;
  QString text;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    text += QChar(code < 0x80 ? code : kFirstEscape + code);
  }
  return text;
}

std::string losslessBytes(const QString& text) {
  std::string bytes;
  for (qsizetype i = 0; i < text.size(); ++i) {
    if (text[i].isLowSurrogate()) {
      bytes += static_cast<char>(text[i].unicode() - kFirstEscape);
    } else if (text[i].isHighSurrogate()) {
      bytes += text.mid(i++, 2).toStdString();
    } else {
      bytes += QString(text[i]).toStdString();
    }
  }
  return bytes;
}

}  // namespace bochner
