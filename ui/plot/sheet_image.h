#pragma once

#include <QByteArray>
#include <QSize>

#include "core/figures/figure.h"

namespace bochner {

/// The sheet as a PNG file, laid out at `size` and with twice as many pixels each way.
QByteArray sheetAsPng(const Sheet& sheet, QSize size);

}  // namespace bochner
