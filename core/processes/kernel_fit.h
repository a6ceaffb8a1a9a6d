#pragma once

#include <set>
#include <string>

#include "core/data/prepared_data.h"
#include "core/solvers/evidence.h"

namespace bochner {

/// A kernel whose lengths are its terms' own, with the λ that goes with it.
struct FittedKernel {
  Kernel kernel;
  double lambda = 0.1;
  Evidence evidence{};
};

/// What the evidence may change.
struct EvidenceOptions {
  /// The parameters that must stay as they are, by keys such as "2.period". A parameter that the
  /// kernel leaves out, such as a decay, stays out.
  std::set<std::string> held{};
  bool lambda = true;  ///< Whether λ may change.
  /// Whether the first term's length must span the data. A shorter one may have more evidence, but
  /// its forecast soon turns back to the mean.
  bool slowTrend = false;
};

/// Climbs the evidence of these rows by its gradient, for at most `steps` evaluations. The targets
/// are centred.
FittedKernel climbEvidence(const FittedKernel& start, const EvidenceOptions& free,
                           const ConstMatrixRef& rows, const Matrix& targets, int steps,
                           const Execution& execution);

constexpr Index kMostEvidenceRows = 1500;

/// Climbs from `start` and from several others, whose periods are the periodogram's if there is one
/// input, and returns the best. If it may, it puts the amplitudes in units of the target's standard
/// deviation. It reads the first kMostEvidenceRows training rows. Throws DataError if the target
/// does not vary.
FittedKernel fitByEvidence(const FittedKernel& start, const EvidenceOptions& free,
                           const PreparedData& data, const Execution& execution);

}  // namespace bochner
