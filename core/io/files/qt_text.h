#pragma once

#include <QString>
#include <filesystem>
#include <string_view>

#include "core/platform/paths.h"

namespace bochner {

/// The core's text is UTF-8.
inline QString toQt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A file's name need not be UTF-8. These carry any other byte b as the lone surrogate U+DC00 + b,
/// as Python does, so that each undoes the other.
QString losslessText(std::string_view bytes);
std::string losslessBytes(const QString& text);

inline std::filesystem::path toPath(const QString& text) {
  return platform::pathOf(losslessBytes(text));
}

inline QString pathToQt(const std::filesystem::path& path) {
  return losslessText(platform::textOf(path));
}

}  // namespace bochner
