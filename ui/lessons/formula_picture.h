#pragma once

#include <QColor>
#include <QFont>
#include <QImage>

#include "core/io/workspaces/tex.h"

namespace bochner {

/// Sets a formula in type. Its baseline lies a quarter of the font's x-height below the middle of
/// the picture, which is where Qt puts a line's baseline beside a picture that is aligned to the
/// middle. What is outside the subset is written in `alert`.
QImage formulaPicture(const TexNode& formula, const QFont& font, const QColor& ink,
                      const QColor& alert, double pixelRatio);

}  // namespace bochner
