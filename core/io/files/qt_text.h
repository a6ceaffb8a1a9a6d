#pragma once

#include <QString>
#include <filesystem>
#include <string_view>

#include "core/platform/paths.h"

namespace bochner {

/// Converts the core's text, which is UTF-8, to a QString.
inline QString toQt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Convert a file's name to a QString and back without loss, even if it is not valid UTF-8. In such
/// a name, each byte b above 127 is carried as the lone surrogate U+DC00 + b, much as Python does.
QString losslessText(std::string_view bytes);
std::string losslessBytes(const QString& text);

inline std::filesystem::path toPath(const QString& text) {
  return platform::pathOf(losslessBytes(text));
}

inline QString pathToQt(const std::filesystem::path& path) {
  return losslessText(platform::textOf(path));
}

}  // namespace bochner
