#include <iostream>

#include "app/commands.h"
#include "app/flags.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/io/workspaces/lesson_file.h"

namespace bochner {

void runLessons(const QStringList& arguments) {
  Flags flags("lessons",
              "Lists the lessons: an id, a tab and a title. bochner --lesson ID opens one.");
  flags.add(
      {"check", "Read this lesson file, and list its steps or say what is wrong with it.", "FILE"});
  flags.add({"student-copy", "Write this lesson without its answers, to the file of -o.", "FILE"});
  flags.add({{"o", "output"}, "The student's copy to write.", "FILE"});
  flags.parse(arguments);
  if (const auto name = flags.value("student-copy")) {
    const std::filesystem::path output = flags.output();
    return saveAtomically(output, packLesson(studentCopyOf(readLesson(lessonNamed(*name)))));
  }
  if (const auto file = flags.path("check")) {
    const Lesson lesson = readLesson(DataOrigin::file(*file));
    std::vector<std::string> faults;
    for (const LessonStep& step : lesson.steps) {
      std::cout << step.title << '\n';
      if (lesson.tex && !texProblemOf(step).empty()) faults.push_back(texProblemOf(step));
    }
    if (!faults.empty()) throw DataError(join(faults, "\n"));
    return;
  }
  for (const BundledLesson& lesson : bundledLessons())
    std::cout << lesson.id << '\t' << lesson.title << '\n';
}

}  // namespace bochner
