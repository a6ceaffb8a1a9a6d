#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/figures/pins.h"
#include "core/io/cells/import_options.h"
#include "core/settings/settings.h"
#include "core/views/view.h"

namespace bochner {

/// The ending of a lesson's file. docs/lessons.md describes the format.
constexpr std::string_view kLessonEnding = ".bochner-lesson";

/// What the window shows, and the words beside it. The text is Markdown, and the rest is plain.
struct Slide {
  Document document = Document::opening();
  View view{};
  std::string text{};
  std::string code{};
  std::vector<std::vector<std::string>> table{};
  std::vector<Pin> pins{};
};

/// A question whose answer is a number.
struct NumberQuestion {
  std::optional<double> value{};  ///< The right answer. A student's copy lacks it.
  double tolerance = 0;

  /// Whether what a student typed is right. It is absent if that is no number, or if there is no
  /// right answer.
  std::optional<bool> accepts(const std::string& typed) const;
};

struct LessonStep {
  std::string title;
  Slide before{};
  std::string question{};
  std::vector<std::string> choices{};
  std::optional<Index> rightChoice{};
  std::optional<Slide> answer{};
  bool written = false;  ///< Whether the student answers in their own words.
  /// The keys of the settings whose controls the student gets. If absent, the whole panel is shown.
  std::optional<std::vector<std::string>> controls{};
  Index keptPlot = 1;  ///< The plot that stays beside the answer, counted from 1; 0 for none.
  std::optional<NumberQuestion> number{};
};

struct Lesson {
  std::string title;
  std::vector<LessonStep> steps;
  bool homework = false;  ///< Whether this is a student's copy, without the answers.
  /// Whether dollar signs mark TeX. They do not in a lesson that had one before version 4.
  bool tex = true;
};

/// Reads a lesson and its steps' data, and trains the steps' pinned runs. Throws DataError, naming
/// the place of a fault.
Lesson readLesson(const DataOrigin& origin, const Execution& execution = Execution());

/// A sentence that names the TeX in the step that cannot be set, or nothing if there is none.
std::string texProblemOf(const LessonStep& step);

/// The bytes of a lesson's file. Throws Error if its data is too large to embed.
std::string packLesson(const Lesson& lesson);

/// The lesson with every step's answer and right choice removed.
Lesson studentCopyOf(Lesson lesson);

struct BundledLesson {
  std::string id;
  std::string title;
  DataOrigin origin;
  std::string lecture;
};

/// The lessons that come with the program, in the order of the course.
std::vector<BundledLesson> bundledLessons();

/// Finds the lesson that `name` means: a bundled lesson's id or number, or else a file's path.
/// Throws SettingsError, listing the ids, if it is neither.
DataOrigin lessonNamed(const std::string& name);

}  // namespace bochner
