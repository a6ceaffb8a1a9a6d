#pragma once

#include "core/analyses/analysis.h"
#include "core/explain/input_explanation.h"
#include "core/figures/sweep_table.h"
#include "core/views/view.h"

namespace bochner {

struct Analysis;

/// Everything that the result of an analysis depends on. A result is stale if the present request
/// differs from the one that it answered.
struct AnalysisRequest {
  const Analysis* analysis = nullptr;
  Document document{};
  View view{};  ///< Only the parts that the analysis reads are filled in.

  bool operator==(const AnalysisRequest&) const = default;
};

using SharedResult = std::shared_ptr<const AnalysisResult>;

/// What an analysis runs with. None of it changes the numbers.
struct AnalysisContext {
  Stages& stages;
  Execution execution;
  TimeLimit timeLimit{};
  SnapshotSink<SharedResult> onSnapshot{};
};

/// A computation that plots are drawn from. Several plots may share one.
struct Analysis {
  /// Analyses run in this order, so that the eye waits for as little as possible.
  enum class Pace {
    Preparation,
    Live,        ///< It keeps up with a slider, and can be animated.
    Slow,        ///< It catches up when the slider rests.
    Refinement,  ///< It only improves a plot that is already current without it.
  };

  AnalysisRequest requestFor(const Document& document, const View& view) const;

  /// Copies into the request what the analysis reads of the view. It is null if that is nothing.
  void (*read)(const View& view, AnalysisRequest& request) = nullptr;
  SharedResult (*run)(const AnalysisRequest& request, const AnalysisContext& context) = nullptr;
  Pace pace = Pace::Live;
  /// A fit that is predicted to take more seconds than this waits until the user presses Train.
  double timeLimit = 5;
  bool sweeps = false;  ///< Whether it makes a whole sweep, which Export all leaves out.
};

/// A sweep that a plot makes for itself. It has no table if it was over the time limit.
struct FinishedSweep : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  std::optional<SweepTable> table;
};

/// The effect of the chosen column or, if there is none, of each of the few that matter most.
struct SeveralEffects : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  std::vector<InputExplanation> each;
};

/// Each comment names the type of the result.
namespace analyses {

extern const Analysis kPreparation;     ///< AnalysisResult
extern const Analysis kMaps;            ///< DecisionMaps
extern const Analysis kUncertainMaps;   ///< DecisionMaps, with deviations
extern const Analysis kSampledMaps;     ///< DecisionMaps, with deviations and samples
extern const Analysis kFrozenMaps;      ///< DecisionMaps, of features that do not learn
extern const Analysis kMargins;         ///< TrainingMargins
extern const Analysis kTraining;        ///< TrainingCurves
extern const Analysis kFeaturePaths;    ///< FeaturePaths
extern const Analysis kTimes;           ///< Fits, each timed with nothing else running
extern const Analysis kKernelErrors;    ///< ErrorCurves
extern const Analysis kTestErrors;      ///< ErrorCurves
extern const Analysis kProbe;           ///< KernelProbe
extern const Analysis kSingleDraws;     ///< KernelProbe
extern const Analysis kGramMatrices;    ///< GramMatrices
extern const Analysis kErrorBounds;     ///< ErrorBounds
extern const Analysis kDesign;          ///< KernelDesign
extern const Analysis kPriors;          ///< KernelDesign
extern const Analysis kTerms;           ///< KernelDesign
extern const Analysis kEvidence;        ///< KernelDesign
extern const Analysis kValues;          ///< ValueComparison
extern const Analysis kPlannedSweep;    ///< FinishedSweep
extern const Analysis kLengthSweep;     ///< FinishedSweep
extern const Analysis kFineGrid;        ///< FinishedSweep
extern const Analysis kCoarseGrid;      ///< FinishedSweep
extern const Analysis kScale;           ///< ScaleCurves
extern const Analysis kDoubleDescent;   ///< DoubleDescent
extern const Analysis kColumns;         ///< DataSurvey, without fits
extern const Analysis kRows;            ///< DataSurvey
extern const Analysis kInputs;          ///< InputExplanation
extern const Analysis kEffects;         ///< SeveralEffects
extern const Analysis kErrors;          ///< ErrorExplanation
extern const Analysis kThresholds;      ///< ThresholdExplanation
extern const Analysis kComponents;      ///< UnsupervisedMaps
extern const Analysis kClusters;        ///< UnsupervisedMaps
extern const Analysis kSemiSupervised;  ///< SemiSupervisedMaps

}  // namespace analyses

}  // namespace bochner
