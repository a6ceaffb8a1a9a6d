#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/io/cells/import_options.h"
#include "core/settings/settings.h"
#include "core/views/view.h"

namespace bochner {

/// docs/lessons.md describes the files.
constexpr std::string_view kLessonEnding = ".bochner-lesson";

/// What the window shows, and the words beside it. They are plain text.
struct Slide {
  Document document = Document::opening();
  View view{};
  std::string text{};
  std::string code{};
  std::vector<std::vector<std::string>> table{};
};

struct LessonStep {
  std::string title;
  Slide before{};
  std::string question{};
  std::vector<std::string> choices{};
  std::optional<Index> rightChoice{};
  std::optional<Slide> answer{};
};

struct Lesson {
  std::string title;
  std::vector<LessonStep> steps;
};

/// Reads the steps' data too. Throws DataError with the place of a fault.
Lesson readLesson(const DataOrigin& origin, const Execution& execution = Execution());

/// The text of `earlier`, or else of a new lesson with that title, with one more step. Its answer
/// keeps the window as it is. Throws Error if its data is too large to embed.
std::string withStepAdded(const std::optional<DataOrigin>& earlier, const std::string& title,
                          const LessonStep& step);

struct BundledLesson {
  std::string id;
  std::string title;
  DataOrigin origin;
};

/// In the order of the course.
std::vector<BundledLesson> bundledLessons();

/// A bundled lesson's id or number, or else a file. Throws SettingsError, listing the ids, if
/// neither.
DataOrigin lessonNamed(const std::string& name);

}  // namespace bochner
