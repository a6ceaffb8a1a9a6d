#pragma once

#include <vector>

#include "core/data/data_settings.h"
#include "core/data/dataset.h"
#include "core/data/outcome.h"

namespace bochner {

/// The row numbers of the training and test rows. Both lists are shuffled, so the first rows of
/// either are a fair sample of it.
struct Split {
  std::vector<Index> train;
  std::vector<Index> test;
  /// Each training row's rank in time order. It is filled only if the last rows are held out.
  std::vector<Index> times{};
};

/// A stratified random split, which holds out round(testFraction·n) rows, in proportion from each
/// class. Every class keeps a training row, so fewer may be held out. The last `alwaysTrain` rows
/// always train, and are not counted in n.
Split splitRows(const Vector& targets, const Outcome& outcome, double testFraction,
                std::uint32_t seed, Index alwaysTrain = 0);

/// The split that the settings ask for: at random by splitRows(), or with the last rows held out.
/// Throws SettingsError if the `orderBy` column cannot order the rows, or if holding out the last
/// rows leaves a class with no training row.
Split splitOf(const Dataset& data, const Vector& targets, const Outcome& outcome,
              const DataSettings& settings, double testFraction);

}  // namespace bochner
