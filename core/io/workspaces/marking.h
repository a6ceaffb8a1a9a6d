#pragma once

#include "core/io/workspaces/student_work.h"

namespace bochner {

struct Marks {
  std::string csv{};   ///< A row for each student's file, sorted by the files' names.
  Index students = 0;  ///< How many files of work on this lesson were read.
  std::vector<std::string> unmarked{};  ///< A sentence for each file or answer that was not marked.
  /// Claims on the files, so that saving the marks cannot replace them.
  std::vector<InputClaim> inputs{};
};

/// Marks the multiple-choice answers in the files of `folder` and its subfolders, against the
/// lecturer's copy of the lesson.
Marks markWork(const DataOrigin& lecturersCopy, const std::filesystem::path& folder);

}  // namespace bochner
