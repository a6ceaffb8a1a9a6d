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
  /// The times that the fit took, until timeAgain() replaces them with more reliable ones.
  StageSeconds seconds{};
  std::optional<KernelError> kernelError{};  ///< Only a feature map has one.
  /// How far the test predictions are from exact ridge's: the share of rows with another class or,
  /// for a regression, the RMS difference.
  std::optional<double> differenceFromExact{};
  std::vector<Doubt> doubts{};
  /// The posterior of a ridge regression, if its uncertainty was asked for; otherwise null.
  std::shared_ptr<const Posterior> posterior{};
  /// The error on the training rows. It is measured along with a decision map, if the rows are few.
  std::optional<double> trainingError{};
  /// A regression's share of test rows inside their 90% intervals. See measureCoverage().
  std::optional<double> coverage{};
  std::optional<double> errorAtNewPlaces{};  ///< See measureAtNewPlaces().
};

/// Each method of the settings, trained on the same data.
struct Fits : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  /// The method's fit, or null if it is not trained.
  const MethodFit* find(const Method& method) const;
  /// The first method on the exact kernel that is not refused, which the others are compared with.
  /// Null if there is none.
  const Method* reference() const;
  void add(const MethodFit& result);

  std::vector<MethodFit> trained;  ///< In the order of the settings.
  Baselines baselines;             ///< Measured when the first fit is added.
  std::optional<Doubt> rareClass;  ///< Set by raiseDoubts(), if a class is rare.
  std::string placeColumn;         ///< Set by measureAtNewPlaces(), if an input names places.
  /// Whether raiseDoubts() has run. Until it has, a fit with no doubts may yet get some.
  bool doubtsRaised = false;
};

/// Trains every method, and measures its kernel error. Throws SettingsError, DataError or Cancelled
/// unless all are trained.
Fits train(const Document& document, Stages& stages, const Execution& execution = Execution());
Fits train(const Document& document, const Execution& execution = Execution());

/// Trains every method and measures its kernel error, but raises no doubts. Unlike in train(), a
/// method that cannot run is refused, and the rest go on.
Fits trainEach(const Document& document, Stages& stages, const Execution& execution);

/// Throws one SettingsError that lists every method whose fit is too large for memory.
void requireMemory(const Setup& setup);

// The steps of train(), for analyses that do more in between.

/// The methods that are not refused, in the order in which to train them. Exact ridge goes first
/// when it is quick or cached, as every other method is compared with it.
std::vector<const Method*> trainingOrder(const Fits& fits, Stages& stages);
/// Adds the method's fit or, if it is over the limit, postpones it. Throws if it fails.
void addFit(Fits& fits, const Method& method, TimeLimit limit, Stages& stages,
            const Execution& execution);
/// The Gaussian-process posterior of a ridge regression. Throws SettingsError for any other fit.
std::shared_ptr<const Posterior> posteriorOf(const FitKey& key, const Execution& execution);
void measureKernelErrors(Fits& fits, Stages& stages, const Execution& execution);
/// Fills in each fit's `doubts`, and the notice of a rare class.
void raiseDoubts(Fits& fits, Stages& stages, const Execution& execution);
/// Times short fits again with nothing else running, as a window that is redrawing disturbs them.
void timeAgain(Fits& fits, Stages& stages, const Execution& execution);

}  // namespace bochner
