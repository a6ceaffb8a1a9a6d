#pragma once

#include "core/analyses/analysis.h"
#include "core/training/stages.h"

namespace bochner {

/// Double descent: how a fit changes as its number of feature columns grows past its number of
/// training rows (Belkin et al. 2019).
struct DescentCurve {
  /// The fit at one number of columns. Each measure is the median over three seeds.
  struct Step {
    Index columns = 0;
    double trainingError = 0;
    std::optional<double> testError;
    double weightNorm = 0;
  };

  const Method* method = nullptr;
  Index rows = 0;  ///< How many rows were trained on: all, or a sample.
  Index columnsPerDraw = 1;
  std::vector<Step> steps{};
};

struct DoubleDescent : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  /// The curve of the first method whose number of columns is fixed by D. If the settings have
  /// none, Fourier features or neurons stand in. It is null if no such method can use the kernel.
  std::shared_ptr<const DescentCurve> curve;
};

DoubleDescent traceDoubleDescent(const Document& document, Stages& stages,
                                 const Execution& execution);

}  // namespace bochner
