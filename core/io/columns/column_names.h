#pragma once

#include <QRegularExpression>

#include "core/io/files/qt_text.h"

namespace bochner {

/// A regular expression that matches only a whole text, ignoring case.
inline QRegularExpression wholeText(const char* pattern) {
  return QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                            QRegularExpression::CaseInsensitiveOption);
}

inline bool matches(const QRegularExpression& pattern, std::string_view text) {
  return pattern.match(toQt(text)).hasMatch();
}

/// The words of a name, in lower case with a space between them: "ZipCode" gives "zip code".
inline std::string wordsOfName(std::string_view name) {
  static const QRegularExpression gap(R"([^\p{L}\d#]+|(?<=\p{Ll})(?=\p{Lu})|(?=#))");
  return toQt(name).split(gap, Qt::SkipEmptyParts).join(' ').toLower().toStdString();
}

}  // namespace bochner
