#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analyses/analysis.h"
#include "core/training/stages.h"

namespace bochner {

struct ScaleRequest {
  Document document;
  TimeLimit timeLimit{};  ///< A curve ends before the first fit that is over it.
};

/// A fit on the first so many rows.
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
};

/// Time, memory and error against the number of rows.
struct ScaleCurves : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  /// Null if the method is refused.
  const ScaleCurve* find(const Method& method) const;
  bool waitsForTrain() const override;

  Index rows = 0;  ///< Where a whole curve ends. Generated data is given more rows for this.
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
