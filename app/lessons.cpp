#include <iostream>

#include "app/commands.h"
#include "app/flags.h"
#include "core/io/workspaces/lesson_file.h"

namespace bochner {

void runLessons(const QStringList& arguments) {
  Flags flags("lessons",
              "Lists the lessons: an id, a tab and a title. bochner --lesson ID opens one.");
  flags.add(
      {"check", "Read this lesson file, and list its steps or say what is wrong with it.", "FILE"});
  flags.parse(arguments);
  if (const auto file = flags.path("check")) {
    for (const LessonStep& step : readLesson(DataOrigin::file(*file)).steps)
      std::cout << step.title << '\n';
    return;
  }
  for (const BundledLesson& lesson : bundledLessons())
    std::cout << lesson.id << '\t' << lesson.title << '\n';
}

}  // namespace bochner
