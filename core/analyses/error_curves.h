#pragma once

#include <map>

#include "core/analyses/analysis.h"
#include "core/analyses/curve.h"
#include "core/settings/fields.h"
#include "core/training/stages.h"

namespace bochner {

struct CurveRequest {
  Document document;
  const NumberField* along = &fields::kDraws;
  TimeLimit timeLimit{};
};

/// An error of each method, as one setting moves over its usual range and the rest stay fixed.
struct ErrorCurves : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  const NumberField* along = &fields::kDraws;
  std::vector<double> values;  ///< The values that the setting takes, in ascending order.
  /// How many rows the fits train on: a sample, if the data is large.
  Index trainRows = 0;
  std::map<const Method*, Curve> curves;
  /// The error of each method that does not read the setting.
  std::map<const Method*, double> levels;
};

/// Whether curves can run along the setting. It must be one that the methods read, and that leaves
/// the data as it is.
bool canTraceAlong(const NumberField& field, const Settings& settings);

/// The settings with a standard value in place of the field's own. The curves along a field do not
/// depend on its present value, so they stay current while its slider is dragged.
Settings withStandardValue(Settings settings, const NumberField& field);

/// Each feature map's kernel error. Each point is kept in `stages` as it is finished, so an
/// interrupted curve goes on where it stopped.
ErrorCurves traceKernelErrors(const CurveRequest& request, Stages& stages,
                              const Execution& execution);

/// Each method's test error, which is kept in the same way.
ErrorCurves traceTestErrors(const CurveRequest& request, Stages& stages, const Execution& execution,
                            const SnapshotSink<ErrorCurves>& onSnapshot = {});

}  // namespace bochner
