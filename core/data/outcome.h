#pragma once

#include <string>
#include <vector>

#include "core/base/message.h"
#include "core/data/data_settings.h"
#include "core/data/dataset.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// A description of what a model predicts: the target's name, the task and any classes.
struct Outcome {
  std::string name{};  ///< Empty if the data has no target.
  Task task = Task::Regression;

  /// The target's distinct labels, sorted.
  std::vector<std::string> labels{};

  /// The classes that the model tells apart. They are the labels or, if `oneAgainstRest`, two
  /// classes: the rest, and then the positive label.
  std::vector<std::string> classes{};
  bool oneAgainstRest = false;
  bool dates = false;

  bool neverNegative = false;  ///< Whether a regression's predictions are raised to at least 0.
  /// If this is set, a regression is fitted to log(y + shift) in place of its target y.
  std::optional<double> logShift{};

  /// The values that are fitted in place of these targets.
  Matrix fittedFrom(Matrix targets) const;
  /// The way back: turns a model's sums into scores, which for a regression are predictions in the
  /// target's own units. The sums of a classifier are its scores already.
  Matrix scoresFrom(Matrix sums) const;

  Index classCount() const { return std::ssize(classes); }

  /// The number of columns of scores: one for regression or two classes, and otherwise one per
  /// class.
  Index outputs() const { return classCount() > 2 ? classCount() : 1; }
};

/// Sorts the labels by value if all are numbers, and otherwise by their bytes.
void sortLabels(std::vector<std::string>& labels);

/// Whether the target holds text, or at most 20 different whole numbers that recur.
bool couldBeClasses(const Column& target);

/// Decides the task and lists the classes. The task is the one that the settings give or imply, or
/// else the one that the data set gives. If neither gives one, it is classification if
/// couldBeClasses(), and otherwise regression.
Outcome findOutcome(const Dataset& data, const DataSettings& settings);

/// Says how a regression's target is transformed for the fit, and whether it can be negative.
/// Throws SettingsError if the scale is logarithmic, and the target is classes or has a negative
/// value.
Outcome withTargetScale(Outcome outcome, const Dataset& data, TargetScale scale);

/// Each row's target as a number: its value, or the position of its class in `outcome.classes`. A
/// label that the outcome lacks joins the rest if one class is set against the rest, and otherwise
/// gets the position after the last class, which no model predicts. Such labels are reported in
/// `notes`. Throws DataError if no label at all matches.
Vector targetValues(const Dataset& data, const Outcome& outcome, std::vector<Message>& notes);

}  // namespace bochner
