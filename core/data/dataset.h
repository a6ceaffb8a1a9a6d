#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/message.h"
#include "core/data/column.h"
#include "core/data/data_settings.h"

namespace bochner {

/// The most classes that a target may have.
constexpr Index kMostClasses = 1000;

/// A table of examples, before any encoding, scaling or split. Shared and const once made.
struct Dataset {
  std::string name;
  std::vector<Column> inputs{};
  Column target{};  ///< Empty if there is none. No value is missing, unless blanks were kept.

  /// How the file spelled a numeric target's values (`+1`), for up to kMostClasses of them.
  std::map<double, std::string> targetSpellings{};

  /// What was changed or left out in reading.
  std::vector<Message> notes{};

  /// So many of the last rows are never held out.
  Index alwaysTrain = 0;

  // The rest is set only for a file.

  std::vector<Column> leftOut{};
  Numbers lines{};                          ///< Where each row starts, counted from 1.
  std::vector<std::string> missingMarks{};  ///< The texts that stood for missing values.
  std::optional<Task> task{};               ///< The one that the target was read as meant for.
  /// If the default target is in doubt, the other column that may be meant.
  std::optional<std::string> otherTarget{};
  bool bundled = false;
  bool picture = false;  ///< Its rows are pixels, in order: x, y, and brightness as the target.

  Index rows() const { return (inputs.empty() ? target : inputs[0]).values.size(); }
  bool hasTarget() const { return target.values.size() == rows(); }

  /// Without a file, the rows are counted from 1.
  Index lineOf(Index row) const { return lines.size() > 0 ? nearestWhole(lines[row]) : row + 1; }

  /// The inputs, the target and the columns that are left out, in the order of the file.
  std::vector<const Column*> allColumns() const;
};

}  // namespace bochner
