#include "core/data/outcome.h"

#include <optional>
#include <set>

#include "core/base/errors.h"
#include "core/base/parse_number.h"
#include "core/base/text.h"

namespace bochner {
namespace {

constexpr Index kMostGuessedClasses = 20;

/// Stops at the first value past `limit`.
std::set<double> distinctValues(const Numbers& values, Index limit) {
  std::set<double> distinct;
  for (Index i = 0; i < values.size() && std::ssize(distinct) <= limit; ++i) {
    distinct.insert(values[i]);
  }
  return distinct;
}

/// The label of each value that the target takes.
std::map<double, std::string> labelsByValue(const Dataset& data) {
  const std::set<double> values = distinctValues(data.target.values, kMostClasses);
  if (std::ssize(values) > kMostClasses) {
    throw DataError("The target " + inQuotes(data.target.name) + " has over " +
                    formatCount(kMostClasses) + " different values, too many to be classes.");
  }
  std::map<double, std::string> labels;
  for (const double value : values) {
    if (data.target.categorical()) {
      labels[value] = data.target.categories[static_cast<Index>(value)];
    } else {
      const auto spelling = data.targetSpellings.find(value);
      labels[value] =
          spelling == data.targetSpellings.end() ? formatExact(value) : spelling->second;
    }
  }
  return labels;
}

/// By text or, if every label is a number, by value: `+1` is `1.0`.
std::optional<Index> findLabel(const std::vector<std::string>& labels, std::string_view label) {
  auto found = std::find(labels.begin(), labels.end(), label);
  if (const auto number = parseNumber(label);
      found == labels.end() && number && std::all_of(labels.begin(), labels.end(), parseNumber)) {
    found = std::find_if(labels.begin(), labels.end(),
                         [&](const std::string& other) { return parseNumber(other) == number; });
  }
  if (found == labels.end()) return std::nullopt;
  return found - labels.begin();
}

std::optional<Index> findLabelButForDot(const std::vector<std::string>& labels,
                                        const std::string& label) {
  return findLabel(labels, label.ends_with('.') ? label.substr(0, label.size() - 1) : label + ".");
}

void singleOut(Outcome& outcome, const std::string& positive) {
  std::optional<Index> found = findLabel(outcome.labels, positive);
  if (!found) found = findLabelButForDot(outcome.labels, positive);
  if (!found) {
    throw SettingsError("positive is " + inQuotes(positive) + ", but the classes are " +
                        quotedList(outcome.labels) + ".");
  }
  const std::string& label = outcome.labels[*found];
  outcome.classes = {outcome.labels.size() == 2 ? outcome.labels[1 - *found] : "not " + label,
                     label};
  outcome.oneAgainstRest = true;
}

Vector classPositions(const Dataset& data, const Outcome& outcome, std::vector<Message>& notes) {
  std::map<double, Index> classByValue;
  std::vector<std::string> unknown;
  bool dotsIgnored = false;
  for (const auto& [value, label] : labelsByValue(data)) {
    std::optional<Index> found = findLabel(outcome.labels, label);
    if (!found) {
      found = findLabelButForDot(outcome.labels, label);
      dotsIgnored |= found.has_value();
    }
    if (!found) unknown.push_back(label);
    classByValue[value] = outcome.oneAgainstRest
                              ? Index{found && outcome.labels[*found] == outcome.classes[1]}
                              : found.value_or(outcome.classCount());
  }
  if (unknown.size() == classByValue.size()) {
    throw DataError("No label of " + data.name + " (" + quotedList(unknown) +
                    ") is among the training labels (" + quotedList(outcome.labels) + ").");
  }
  if (dotsIgnored) {
    notes.emplace_back("Labels of " + data.name + " were matched without their final dot.");
  }
  if (!unknown.empty()) {
    notes.emplace_back(data.name + " has " + counted(std::ssize(unknown), "label") +
                       " that training lacks (" + quotedList(unknown) + "), counted as " +
                       (outcome.oneAgainstRest ? inQuotes(outcome.classes[0]) + "." : "errors."));
  }
  return Vector::NullaryExpr(data.rows(), [&](Index i) {
    return static_cast<double>(classByValue.at(data.target.values[i]));
  });
}

}  // namespace

bool couldBeClasses(const Column& target) {
  if (target.categorical()) return true;
  const std::set<double> values = distinctValues(target.values, kMostGuessedClasses);
  const bool whole =
      std::all_of(values.begin(), values.end(), [](double v) { return v == std::floor(v); });
  const Index count = std::ssize(values);
  if (!whole || count > kMostGuessedClasses) return false;
  // Classes recur. Numbers that hardly do, such as a few pupils' marks, are measurements.
  const bool consecutive =
      count > 0 && *values.rbegin() - *values.begin() < static_cast<double>(count);
  return count <= 3 || target.values.size() >= (consecutive ? 2 : 3) * count;
}

void sortLabels(std::vector<std::string>& labels) {
  std::sort(labels.begin(), labels.end());
  const auto isNumber = [](const std::string& label) {
    return std::isfinite(parseNumber(label).value_or(NAN));
  };
  if (std::all_of(labels.begin(), labels.end(), isNumber)) {
    std::stable_sort(labels.begin(), labels.end(),
                     [](const auto& a, const auto& b) { return parseNumber(a) < parseNumber(b); });
  }
}

Outcome findOutcome(const Dataset& data, const DataSettings& settings) {
  if (!data.hasTarget())
    throw SettingsError("target is none, but predicting needs one. Kernel PCA and k-means do not.");
  Outcome outcome{data.target.name, Task::Classification};
  if (settings.task || !settings.positive) {
    outcome.task = settings.task                 ? *settings.task
                   : data.task                   ? *data.task
                   : couldBeClasses(data.target) ? Task::Classification
                                                 : Task::Regression;
  }
  if (outcome.task == Task::Regression) {
    if (settings.positive) throw SettingsError("positive names a class, but task is regression.");
    if (data.target.categorical()) {
      throw SettingsError("task is regression, but the target " + inQuotes(outcome.name) +
                          " holds text, such as " + inQuotes(data.target.categories[0]) + ".");
    }
    outcome.dates = data.target.dates;
    return outcome;
  }

  outcome.labels = data.target.categories;
  if (!data.target.categorical()) {
    for (const auto& [value, label] : labelsByValue(data)) outcome.labels.push_back(label);
  }
  sortLabels(outcome.labels);
  outcome.classes = outcome.labels;
  if (outcome.classCount() < 2) {
    throw DataError("The target " + inQuotes(outcome.name) + " has only one class, " +
                    quotedList(outcome.labels) +
                    "; at least two are needed. Choose another target" + pointingAt("target") +
                    ".");
  }
  if (settings.positive) singleOut(outcome, *settings.positive);
  return outcome;
}

Matrix Outcome::fittedFrom(Matrix targets) const {
  if (logShift) targets = (targets.array() + *logShift).log();
  return targets;
}

Matrix Outcome::scoresFrom(Matrix sums) const {
  constexpr double kLargestExponent = 300;  // The square of its exponential is still finite.
  if (logShift) sums = sums.array().min(kLargestExponent).exp() - *logShift;
  if (neverNegative) sums = (sums.array() < 0).select(0, sums);
  return sums;
}

Outcome withTargetScale(Outcome outcome, const Dataset& data, TargetScale scale) {
  outcome.neverNegative = outcome.task == Task::Regression && data.traits.targetIsCount;
  if (scale == TargetScale::None) return outcome;
  const std::string given = "target-scale is log, but the target " + inQuotes(outcome.name);
  if (outcome.task != Task::Regression) throw SettingsError(given + " has classes.");
  Interval positive;
  bool hasZero = false;
  for (Index row = 0; row < data.rows(); ++row) {
    const double value = data.target.values[row];
    if (value < 0)
      throw SettingsError(given + " is negative in line " + formatCount(data.lineOf(row)) + ".");
    value > 0 ? positive.include(value) : void(hasZero = true);
  }
  // Zero has no logarithm, so the least positive target is added to all: a count becomes y + 1.
  outcome.logShift = !hasZero ? 0 : positive.empty() ? 1 : positive.low;
  outcome.neverNegative = true;
  return outcome;
}

Vector targetValues(const Dataset& data, const Outcome& outcome, std::vector<Message>& notes) {
  if (outcome.task == Task::Classification) return classPositions(data, outcome, notes);
  if (data.target.categorical()) {
    throw DataError("The target of " + data.name + " holds text, but the task is regression.");
  }
  return Vector::NullaryExpr(data.rows(), [&](Index i) { return data.target.values[i]; });
}

}  // namespace bochner
