#pragma once

#include <QString>
#include <QStringList>
#include <vector>

namespace bochner {

/// A formula in the subset of TeX that docs/lessons.md states.
struct TexNode {
  enum class Kind {
    Row,       ///< The parts, side by side.
    Variable,  ///< Slanted text.
    Upright,   ///< Digits, names such as "log", and punctuation.
    Operator,  ///< A sign such as + or =, which has room on both sides.
    Large,     ///< A sum, product or integral sign.
    Unknown,   ///< Text outside the subset, as it was typed. A part may hold its arguments.
    Scripts,   ///< A base, its subscript and its superscript.
    Fraction,  ///< A numerator and a denominator.
    Root,      ///< What is under the sign, and the index.
    Fenced,    ///< An opening bracket, the content and a closing bracket.
    Accent,    ///< One part, with `text` above it.
  };

  Kind kind = Kind::Row;
  QString text{};
  std::vector<TexNode> parts{};
  bool bold = false;
};

/// Parses the text between two dollar signs. It never fails: what it cannot set becomes Unknown.
TexNode parseTex(const QString& source);

/// The formula on one line, for a screen reader or a plain document, as in "(a + b)/2".
QString plainTextOf(const TexNode& formula);

/// A stretch of a lesson's text.
struct TextStretch {
  enum class Kind { Words, Inline, Display };
  Kind kind = Kind::Words;
  QString text;
};

/// Splits text at its formulas, which stand between $ or $$. As in Pandoc, a formula has no space
/// just inside its dollar signs and no digit just after them, so prices stay as they are. So do \$
/// and whatever is between backticks.
std::vector<TextStretch> splitAtFormulas(const QString& text);

/// The text, with each formula on one line.
QString withPlainFormulas(const QString& text);

/// The parts of the text's formulas that are outside the subset.
QStringList unknownTexIn(const QString& text);

}  // namespace bochner
