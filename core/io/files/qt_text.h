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

inline std::filesystem::path toPath(const QString& text) {
  return platform::pathOf(text.toStdString());
}

inline QString pathToQt(const std::filesystem::path& path) {
  return toQt(platform::textOf(path));
}

}  // namespace bochner
