#pragma once

#include <QWidget>

#include "ui/lessons/lesson_player.h"

namespace bochner {

/// Asks for the student's name and number, warns of blank answers, and writes their work on the
/// present lesson as one PDF.
void handInWork(Workspace& workspace, LessonPlayer& lessonPlayer, QWidget* window);

}  // namespace bochner
