#include <iostream>

#include "app/commands.h"
#include "app/flags.h"
#include "core/io/workspaces/marking.h"

namespace bochner {

void runMark(const QStringList& arguments) {
  Flags flags("mark",
              "Gathers students' work into CSV, with a row for each, and marks their choices.");
  flags.addArgument("LESSON", "The lecturer's copy of the lesson, or a bundled lesson's id.");
  flags.addArgument("FOLDER",
                    "The folder with the students' JSON files, which may be in subfolders.");
  flags.parse(arguments);
  const Marks marks = markWork(lessonNamed(flags.argument(0)), flags.pathArgument(1));
  for (const std::string& reason : marks.unmarked)
    std::cerr << "bochner: warning: not marked: " << reason << '\n';
  if (marks.students == 0)
    throw DataError(flags.argument(1) + " holds no student's work on this lesson.");
  std::cout << marks.csv;
}

}  // namespace bochner
