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

    bool operator==(const Reply&) const = default;
  };

  std::string lesson{};
  std::string student{};
  std::map<std::string, Reply> replies{};  ///< By stepName().

  /// Empty if the student has not answered the step.
  Reply replyTo(const std::string& step) const {
    return replies.contains(step) ? replies.at(step) : Reply();
  }

  bool operator==(const StudentWork&) const = default;
};

/// The step's title, with a number if an earlier step has it too. Reordering steps keeps the work.
std::string stepName(const Lesson& lesson, std::size_t position);

std::string packWork(const StudentWork& work);

/// Throws DataError with the place of a fault.
StudentWork readWork(const DataOrigin& origin);

}  // namespace bochner
