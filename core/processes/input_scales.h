#pragma once

#include "core/data/prepared_data.h"
#include "core/kernels/kernel.h"

namespace bochner {

struct LearnedScales {
  std::vector<double> factors;  ///< A factor for each input column. The largest is 1.
  /// The ℓ and λ that the evidence prefers with those factors.
  double lengthScale = 1;
  double lambda = 0.1;
};

/// The evidence of all rows together would cost n³, so it is summed over groups of a few hundred.
struct ScaleSearch {
  /// The share of the work that goes on groups of neighbours. Random groups show the broad shape of
  /// the target; neighbours show the detail that only the whole data set is dense enough to hold.
  double neighbourShare = 0;
  double work = 0;  ///< The nominal flops to spend, which set the number of groups.
  int steps = 0;    ///< The most evaluations of the evidence.
  std::optional<LearnedScales> start{};
};

/// Maximises the evidence of the labelled training rows by L-BFGS-B, less a penalty on unequal
/// factors. `data` was prepared with equal scales, and its test rows are never read. Throws
/// SettingsError if no row has a label.
LearnedScales learnInputScales(const Kernel& kernel, const PreparedData& data,
                               const ScaleSearch& search, const Execution& execution);

/// Learns input scales with the usual effort: on random groups, and then on neighbours too.
LearnedScales learnInputScales(const Kernel& kernel, const PreparedData& data,
                               const Execution& execution);

/// With no more rows than this there is one group, and nothing to gain from neighbours.
constexpr Index kRandomGroupRows = 600;

}  // namespace bochner
