#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analyses/analysis.h"
#include "core/training/stages.h"

namespace bochner {

struct ScaleRequest {
  Document document;
  TimeLimit timeLimit{};  ///< A curve ends before the first fit that would take longer.
};

/// The time, memory and test error of a fit to the first `rows` training rows.
struct ScalePoint {
  Index rows = 0;
  double seconds = 0;
  double bytes = 0;
  std::optional<double> testError{};
  bool converged = true;
};

struct ScaleCurve {
  const Method* method = nullptr;
  std::vector<ScalePoint> points{};
  std::optional<Cost> waiting{};  ///< The cost of the next point, if that would take too long.
  std::string ending{};           ///< Why the next point failed, if it did.
  /// Exact ridge's predicted time and memory on all the rows. It changes its solver as the rows
  /// grow, so it follows no one slope.
  std::optional<ScalePoint> predicted{};
};

/// Time, memory and error against the number of rows.
struct ScaleCurves : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  /// The method's curve, or null if the method is refused.
  const ScaleCurve* find(const Method& method) const;
  bool hasPostponedWork() const override;

  /// The training rows at which a complete curve ends. Generated data is given extra rows, so that
  /// the curves run further.
  Index rows = 0;
  Index testRows = 0;
  bool timeLimited = false;
  std::vector<ScaleCurve> curves;
};

/// Trains each method from scratch on 100, 200, 400, … rows. Each point is kept in `stages` as it
/// is finished, so an interrupted curve goes on where it stopped.
ScaleCurves traceScaleCurves(const ScaleRequest& request, Stages& stages,
                             const Execution& execution,
                             const SnapshotSink<ScaleCurves>& onSnapshot = {});

}  // namespace bochner
