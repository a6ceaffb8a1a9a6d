#pragma once

#include <QWidget>

namespace bochner {

/// Moves the focus to the next or previous control of a window, whose `columns` are taken from left
/// to right, and each in reading order. Qt's own order is that in which the widgets were made, but
/// many are made only when they are first needed.
void moveFocus(const QWidgetList& columns, bool forwards);

}  // namespace bochner
