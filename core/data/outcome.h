#pragma once

#include <string>
#include <vector>

#include "core/base/message.h"
#include "core/data/data_settings.h"
#include "core/data/dataset.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// What is predicted.
struct Outcome {
  std::string name{};  ///< Empty if the data has no target.
  Task task = Task::Regression;

  /// The target's distinct labels, sorted.
  std::vector<std::string> labels{};

  /// The classes told apart: the labels, or the rest and then the positive one.
  std::vector<std::string> classes{};
  bool oneAgainstRest = false;
  bool dates = false;

  Index classCount() const { return std::ssize(classes); }

  /// Columns of scores: one for regression and for two classes, else one per class.
  Index outputs() const { return classCount() > 2 ? classCount() : 1; }
};

/// As numbers if all are, else bytewise.
void sortLabels(std::vector<std::string>& labels);

/// Whether the target holds text, or at most 20 different whole numbers that recur.
bool couldBeClasses(const Column& target);

/// The task is the one that the settings give, or else the one that the data set does. If neither
/// gives one, a target that could be classes is.
Outcome findOutcome(const Dataset& data, const DataSettings& settings);

/// Each row's value, or the position of its class. A label that is not among the outcome's belongs
/// to the rest, or else gets the position after the last class, which no model predicts.
/// Such labels are counted in `notes`; if no label matches, throws DataError.
Vector targetValues(const Dataset& data, const Outcome& outcome, std::vector<Message>& notes);

}  // namespace bochner
