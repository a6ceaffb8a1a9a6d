#pragma once

#include <map>

#include "core/io/workspaces/lesson_file.h"

namespace bochner {

/// What a student has made of a lesson. docs/lessons.md describes its file.
struct StudentWork {
  struct Reply {
    std::string choice{};  ///< Its words, so that it survives a change in the choices' order.
    std::string text{};
    std::vector<std::string> figures{};  ///< Each is the bytes of a PNG.
  };

  std::string lesson{};
  std::string student{};
  std::map<std::string, Reply> replies{};  ///< By stepName().
};

/// The step's title, with a number if an earlier step has it too. Reordering steps keeps the work.
std::string stepName(const Lesson& lesson, std::size_t position);

std::string packWork(const StudentWork& work);

/// Throws DataError with the place of a fault.
StudentWork readWork(const DataOrigin& origin);

struct Marks {
  std::string csv;  ///< A row for each student's file, by name.
  Index students = 0;
  std::vector<std::string> skipped{};  ///< Why each other JSON file has no row.
};

/// Marks the choices in the folder's files, and in its subfolders', against the lecturer's copy.
Marks markWork(const Lesson& lesson, const std::filesystem::path& folder);

}  // namespace bochner
