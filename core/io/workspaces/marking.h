#pragma once

#include "core/io/workspaces/student_work.h"

namespace bochner {

struct Marks {
  std::string csv;                      ///< A row for each student's file, by name.
  Index students = 0;                   ///< The files of work on this lesson that were read.
  std::vector<std::string> unmarked{};  ///< A sentence for each file or answer that was not marked.
  std::vector<InputClaim> inputs{};     ///< Saving the marks must not replace the files marked.
};

/// Marks the choices in the folder's files, and in its subfolders', against the lecturer's copy.
Marks markWork(const DataOrigin& lecturersCopy, const std::filesystem::path& folder);

}  // namespace bochner
