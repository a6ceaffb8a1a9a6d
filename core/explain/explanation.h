#pragma once

#include "core/analyses/decision_maps.h"
#include "core/explain/explain_view.h"

namespace bochner {

struct ExplainRequest {
  MapRequest fits;
  ExplainView view{};
  const Method* inspected = nullptr;  ///< The method to show in detail; null for the first.
};

/// The base of the Explain tab's three results (inputs, errors and threshold): the fits and their
/// calibrations. The derived results stay empty if there are no test rows or no fit.
struct Explanation : Fits {
  Explanation(Fits fits, const ExplainRequest& request);

  bool isPossible() const { return data->test.rows() > 0 && !trained.empty(); }
  /// The fit that is shown in detail: the one that was asked for, or else the first.
  const MethodFit& inspected() const;
  /// The fit on the exact kernel that inspected() is compared with. It is null if there is none, or
  /// if that is the inspected fit itself.
  const MethodFit* beside() const;

  /// Adds a classifier's calibration to `calibrations`, whether or not its predictions use
  /// probabilities. The method is postponed if that would exceed the time limit. It does nothing
  /// for a regression.
  void calibrate(const Method& method, Stages& stages, const Execution& execution);
  /// Whether calibrate() has work to do, because the calibration is not cached.
  bool mustCalibrate(const Method& method, Stages& stages) const;
  /// A fit's predictions of the test rows, with probabilities if it has been calibrated here.
  Predictions predictionsOf(const MethodFit& result) const;

  /// The request's view, with `shownClass` filled in, and `column` too once that is known.
  ExplainView view;
  const Method* wanted = nullptr;
  TimeLimit timeLimit;
  std::map<const Method*, Calibration> calibrations;
  std::string whyUncalibrated;
};

}  // namespace bochner
