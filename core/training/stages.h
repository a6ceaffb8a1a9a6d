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

struct DescentStage;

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

  /// Trains the key's fit, unless it is kept. Throws SettingsError if memory is too short for it.
  std::shared_ptr<const Fit> fit(const FitKey& key, const Execution& execution);

  /// The key's gradient descent, which serves every number of steps.
  DescentStage& descent(const FitKey& key, const Execution& execution);

  bool hasFit(const FitKey& key);
  /// Keeps a fit for each of the penalties, in place of the earlier fits of the key's method.
  void keepFits(FitKey key, std::span<const double> penalties, std::vector<Fit> fits);
  /// How many fits of a method are kept. A fit on the exact kernel is small and dear, and a sweep
  /// comes back to it for every D.
  static std::size_t fitsKept(const Method& method) { return method.drawsFeatures() ? 1 : 16; }
  /// Whether there may be cached features, which take memory that a fit could have back.
  bool holdsFeatures() const;

  /// The predicted cost of the fit. It is absent if the fit is kept, or would take under `seconds`
  /// with the features that are kept. Throws as fit() does.
  std::optional<Cost> costIfOver(double seconds, const FitKey& key, const Execution& execution);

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

  /// The learned input scales are part of the data's key, so they are not dropped with the data.
  StageCache<ScaleKey, const InputScales> learnedScales_;

  std::map<std::pair<std::type_index, const Method*>, std::shared_ptr<void>> caches_;
};

}  // namespace bochner
