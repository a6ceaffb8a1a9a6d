#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <typeindex>
#include <utility>

#include "core/measures/kernel_error.h"
#include "core/training/cost.h"
#include "core/training/setup.h"
#include "core/training/stage_cache.h"

namespace bochner {

/// The stages that every analysis shares: data → kernel → features → fit. Each keeps its latest
/// result, so that an analysis redoes only what its settings change. There is one caller at a time.
class Stages {
 public:
  /// Prepares the data, and fills in the settings that were left open. Throws SettingsError,
  /// DataError or Cancelled.
  Setup prepare(const Document& document, const Execution& execution,
                RowUse rowUse = RowUse::Labelled);

  /// The exact kernel on a few rows, to measure feature maps against.
  std::shared_ptr<const KernelSample> kernelSample(const Setup& setup, const Execution& execution);

  /// Throws SettingsError if it would not fit in memory.
  std::shared_ptr<const Fit> fit(const FitKey& key, const Execution& execution);
  bool hasFit(const FitKey& key);
  /// Has these fits for those penalties at hand, in place of the earlier fits of their method.
  void keepFits(FitKey key, std::span<const double> penalties, std::vector<Fit> fits);
  /// Of a fit to classes. Throws DataError if there are too few rows to hold any out.
  std::shared_ptr<const Calibration> calibration(const FitKey& key, const Execution& execution);
  bool hasCalibration(const FitKey& key);
  /// The fit, calibrated if the judging asks for that.
  std::shared_ptr<const Fit> fit(const FitKey& key, const Judging& judging,
                                 const Execution& execution);
  /// Whether there may be cached features, which take memory that a fit could have back.
  bool holdsFeatures() const;

  /// The predicted cost of that fit, if it is over `seconds` in spite of what is kept. Throws as
  /// fit() does.
  std::optional<Cost> costIfOver(double seconds, const FitKey& key, const Execution& execution);
  /// The same for its calibration, with the fit if that is still to be made.
  std::optional<Cost> calibrationCostIfOver(double seconds, const FitKey& key,
                                            const Execution& execution);

  /// If `memoryProblem` finds one, gives up the cached features, and throws SettingsError if that
  /// is not enough.
  void makeRoom(const std::function<std::optional<std::string>()>& memoryProblem);

  /// Where an analysis keeps its own stages, in a type of its own. The cache is made on first use.
  /// It is dropped when the data changes, or when its method is no longer used.
  template <class Cache>
  Cache& cache(const Method* method = nullptr) {
    std::shared_ptr<void>& kept = caches_[{typeid(Cache), method}];
    if (!kept) kept = std::make_shared<Cache>();
    return *static_cast<Cache*>(kept.get());
  }

 private:
  using ScaleKey = std::pair<DataKey, Kernel>;

  void makeRoomFor(const FitKey& key);

  /// It comes before the data, and so outlasts the other stages.
  StageCache<ScaleKey, const InputScales> learnedScales_;

  std::map<std::pair<std::type_index, const Method*>, std::shared_ptr<void>> caches_;
};

}  // namespace bochner
