#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/message.h"
#include "core/data/column.h"
#include "core/data/data_settings.h"
#include "core/data/traits.h"

namespace bochner {

/// The most classes that a target may have.
constexpr Index kMostClasses = 1000;
constexpr Index kMostCategories = 10'000;  ///< In one input column.

/// A column with at least this many categories is expected to bring new ones. Its rare values and
/// those that training lacked share one encoding, and neither is a fault.
constexpr Index kManyCategories = 200;

/// A table of examples, before any encoding, scaling or split. Shared and const once made.
struct Dataset {
  std::string name;
  std::vector<Column> inputs{};
  /// Empty if there is no target. It has no missing values, unless rows with a blank target were
  /// kept on request.
  Column target{};

  /// How the file spelled a numeric target's values (`+1`), for up to kMostClasses of them.
  std::map<double, std::string> targetSpellings{};

  /// Notes for the user on what was changed or left out in reading.
  std::vector<Message> notes{};

  /// The number of rows at the end that always train, and are never held out for testing.
  Index alwaysTrain = 0;

  // The remaining members are set only for data that was read from a file.

  std::vector<Column> leftOut{};  ///< The columns that are neither inputs nor the target.
  Numbers lines{};  ///< The line of the file on which each row starts, counted from 1.
  std::vector<std::string> missingMarks{};  ///< The texts that stood for missing values.
  std::optional<Task> task{};  ///< The task that the target's cells imply, if they imply one.
  /// If the default target is in doubt, the other column that may be meant.
  std::optional<std::string> otherTarget{};
  bool bundled = false;  ///< Whether the file comes with the program.
  /// Whether the file is a picture. Its rows are then the pixels in order, with x and y as the
  /// inputs and the brightness as the target.
  bool picture = false;
  Traits traits{};

  Index rows() const { return (inputs.empty() ? target : inputs[0]).values.size(); }
  bool hasTarget() const { return target.values.size() == rows(); }

  /// The line of the file on which `row` starts or, without a file, the row's number from 1.
  Index lineOf(Index row) const { return lines.size() > 0 ? nearestWhole(lines[row]) : row + 1; }

  /// The inputs, the target and the columns that are left out, in the order of the file.
  std::vector<const Column*> allColumns() const;
  /// The column with this name or else this number from 1, or null if there is none.
  const Column* findColumn(const std::string& nameOrNumber) const;
};

}  // namespace bochner
