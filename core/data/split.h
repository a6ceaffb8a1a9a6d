#pragma once

#include <vector>

#include "core/data/data_settings.h"
#include "core/data/dataset.h"
#include "core/data/outcome.h"

namespace bochner {

/// Row numbers. Both lists are shuffled, so the first rows of either are a fair sample of it.
struct Split {
  std::vector<Index> train;
  std::vector<Index> test;
  std::vector<Index>
      times{};  ///< If the last rows are held out: each training row's place in time.
};

/// Holds out round(fraction·n) rows, in proportion from each class. Every class keeps a training
/// row, so fewer may be held out. The last `alwaysTrain` rows take no part in that.
Split splitRows(const Vector& targets, const Outcome& outcome, double testFraction,
                std::uint32_t seed, Index alwaysTrain = 0);

/// The same or, if the settings say so, the last rows. Throws SettingsError if they have no order.
Split splitOf(const Dataset& data, const Vector& targets, const Outcome& outcome,
              const DataSettings& settings, double testFraction);

}  // namespace bochner
