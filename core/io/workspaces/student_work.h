#pragma once

#include <map>

#include "core/io/workspaces/lesson_file.h"

namespace bochner {

/// A student's answers to a lesson. docs/lessons.md describes their file.
struct StudentWork {
  struct Reply {
    /// The words of the chosen option, so that it survives a change in the choices' order.
    std::string choice{};
    std::string text{};
    std::vector<std::string> figures{};  ///< Each is the bytes of a PNG.
    std::string number{};                ///< As it was typed.

    bool operator==(const Reply&) const = default;
  };

  std::string lesson{};
  std::string student{};
  std::map<std::string, Reply> replies{};  ///< Keyed by stepName().
  std::string studentNumber{};
  Index position = 0;  ///< The step at which the lesson was left.

  /// The reply to a step, which is empty if the student has not answered it.
  Reply replyTo(const std::string& step) const {
    return replies.contains(step) ? replies.at(step) : Reply();
  }

  bool operator==(const StudentWork&) const = default;
};

/// The key of a step's reply: its title, with a number added if an earlier step has the same title.
/// Replies thus survive a reordering of the steps.
std::string stepName(const Lesson& lesson, std::size_t position);

std::string packWork(const StudentWork& work);

/// The work as the XMP metadata of the PDF that is handed in, which readWork() finds again.
std::string workAsMetadata(const StudentWork& work);

/// The numbers, from 1, of the steps that ask something that has no reply.
std::vector<std::size_t> blankSteps(const Lesson& lesson, const StudentWork& work);

/// Whether the file is a PDF that holds a student's answers. Throws DataError if it cannot be read.
bool pdfHoldsWork(const DataOrigin& origin);

/// Reads a student's PDF or JSON file. Throws DataError, naming the place of a fault.
StudentWork readWork(const DataOrigin& origin);

}  // namespace bochner
