#pragma once

#include "core/analyses/decision_maps.h"
#include "core/explain/explain_view.h"

namespace bochner {

struct ExplainRequest {
  MapRequest fits;
  ExplainView view{};
  const Method* inspected = nullptr;  ///< Null for the first.
};

/// What the three explanations share: the fits, and their probabilities. Without test rows or
/// without a fit, there is nothing more.
struct Explanation : Fits {
  Explanation(Fits fits, const ExplainRequest& request);

  bool isPossible() const { return data->test.rows() > 0 && !trained.empty(); }
  /// The fit that is shown in detail: the one that was asked for, or else the first.
  const MethodFit& inspected() const;
  /// The fit on the exact kernel that stands beside it; null if there is none.
  const MethodFit* beside() const;

  /// Gives a fit to classes its calibration, whether or not its predictions go by that.
  void calibrate(const Method& method, Stages& stages, const Execution& execution);
  /// Whether that would take any time.
  bool mustCalibrate(const Method& method, Stages& stages) const;
  /// A fit's predictions of the test rows, with probabilities if it has been calibrated here.
  Predictions predictionsOf(const MethodFit& result) const;

  ExplainView view;  ///< Its class is filled in, and so is its column once that is known.
  const Method* wanted = nullptr;
  TimeLimit timeLimit;
  std::map<const Method*, Calibration> calibrations;
  std::string whyUncalibrated;
};

}  // namespace bochner
