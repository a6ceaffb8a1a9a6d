#pragma once

#include <QString>
#include <string_view>

namespace bochner {

/// The core's text is UTF-8.
inline QString toQt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

}  // namespace bochner
