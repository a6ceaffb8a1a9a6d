#pragma once

#include <QWidget>

#include "core/views/plot.h"

namespace bochner {

/// Answers "What is this?" in a small window, which stays open while the user tries what it
/// suggests. It takes the place of any earlier answer.
void showPlotHelp(const Plot& plot, QWidget* window);

}  // namespace bochner
