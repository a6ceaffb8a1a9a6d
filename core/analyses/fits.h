#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/analyses/analysis.h"
#include "core/analyses/baselines.h"
#include "core/analyses/doubts.h"
#include "core/processes/uncertainty.h"
#include "core/training/stages.h"

namespace bochner {

/// The RMS of z(x)·z(y) − k(x, y) over a sample's pairs, and what theory expects of it.
struct KernelError {
  double measured = 0;
  std::optional<double> expected{};
};

/// One method's fit, and what was measured of it.
struct MethodFit {
  const Method* method = nullptr;
  std::shared_ptr<const Fit> fit;
  StageSeconds seconds{};  ///< These are the fit's own until timeAgain() has better ones.
  std::optional<KernelError> kernelError{};  ///< Only a feature map has one.
  /// On the test rows: the share predicted otherwise than by exact ridge, or the RMS difference.
  std::optional<double> differenceFromExact{};
  std::vector<Doubt> doubts{};
  /// A ridge regression's, if its uncertainty was asked for.
  std::shared_ptr<const Posterior> posterior{};
  std::optional<double> trainingError{};  ///< It comes with the map of a small fit.
};

/// Each method of the settings, trained on the same data.
struct Fits : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  /// Null unless the method is trained.
  const MethodFit* find(const Method& method) const;
  /// The first method on the exact kernel that is not refused, which the others are compared with.
  /// Null if there is none.
  const Method* reference() const;
  void add(const MethodFit& result);

  std::vector<MethodFit> trained;  ///< In the order of the settings.
  Baselines baselines;             ///< They come with the first fit.
  std::optional<Doubt> rareClass;  ///< It comes with the doubts.
  bool doubtsRaised = false;       ///< Until then, a fit with no doubts may yet get some.
};

/// Trains every method, and measures its kernel error. Throws SettingsError, DataError or Cancelled
/// unless all are trained.
Fits train(const Document& document, Stages& stages, const Execution& execution = Execution());
Fits train(const Document& document, const Execution& execution = Execution());

/// The same, except that a method that cannot run is refused, and the rest go on.
Fits trainEach(const Document& document, Stages& stages, const Execution& execution);

/// Throws one SettingsError that lists every method whose fit is too large for memory.
void requireMemory(const Setup& setup);

// The steps of train(), for analyses that do more in between.

/// Exact ridge goes first when it is quick or cached, as every other method is compared with it.
std::vector<const Method*> trainingOrder(const Fits& fits, Stages& stages);
/// Adds the method's fit or, if it is over the limit, postpones it. Throws if it fails.
void addFit(Fits& fits, const Method& method, TimeLimit limit, Stages& stages,
            const Execution& execution);
/// Of a ridge regression. Throws SettingsError for any other fit.
std::shared_ptr<const Posterior> posteriorOf(const FitKey& key, const Execution& execution);
void measureKernelErrors(Fits& fits, Stages& stages, const Execution& execution);
void raiseDoubts(Fits& fits, Stages& stages, const Execution& execution);
/// Times short fits again with nothing else running, as a window that is redrawing disturbs them.
void timeAgain(Fits& fits, Stages& stages, const Execution& execution);

}  // namespace bochner
