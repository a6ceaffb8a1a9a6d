#pragma once

#include <vector>

#include "core/data/data_settings.h"
#include "core/data/data_source.h"
#include "core/data/dataset.h"
#include "core/data/outcome.h"

namespace bochner {

/// One group is tested on, and validation needs two more.
constexpr Index kFewestGroups = 3;

/// Up to this share of the rows may have no time. They count as the earliest, and so they train.
constexpr double kMostUndatedShare = 0.05;

/// The row numbers of the training and test rows. Both lists are shuffled, so the first rows of
/// either are a fair sample of it.
struct Split {
  std::vector<Index> train{};
  std::vector<Index> test{};
  /// For each row of the data set, its rank in time order, in which equal times are level. It is
  /// filled only if the last rows are held out.
  std::vector<Index> times{};
  /// For each row of the data set, its group. It is filled only if whole groups are held out.
  std::vector<Index> groups{};
};

/// The settings with the split that will be used, and its column. With `auto`, that is the one that
/// makes the test rows differ from the training rows as new data will: whole groups if the table
/// has them, or else the latest times, or else every copy of a row together, or else random rows. A
/// test file that has the training file's own groups or times shows that new data has those too.
DataSettings withSplitChosen(DataSettings settings, const DataSource& source);

/// A stratified random split, which holds out round(testFraction·n) rows, in proportion from each
/// class. Every class keeps a training row, so fewer may be held out. The last `alwaysTrain` rows
/// always train, and are not counted in n.
Split splitRows(const Vector& targets, const Outcome& outcome, double testFraction,
                std::uint32_t seed, Index alwaysTrain = 0);

/// The split that the settings name, where `auto` is taken as random. Throws SettingsError if its
/// column cannot order or group the rows, or if it leaves a class with no training row.
Split splitOf(const Dataset& data, const Vector& targets, const Outcome& outcome,
              const DataSettings& settings, double testFraction);

}  // namespace bochner
