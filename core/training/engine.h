#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/analyses/kernel_view.h"
#include "core/training/result.h"

namespace bochner {

struct Request {
  /// With any goal but the first, a method that cannot run is marked as refused, and the rest go
  /// on.
  enum class Goal {
    Fits,
    EachFit,
    TimedFits,  ///< Short fits are timed again, with nothing else running.
    Overview,   ///< Before that, the curves against D are traced.
    Scale,      ///< In place of the fits: time, memory and error against the number of rows.
    Anatomy,    ///< In place of the fits: a page of the Kernel tab.
  };

  DataSource source;
  Settings settings;
  Goal goal = Goal::Fits;
  std::optional<MapSettings> maps{};  ///< If present, each fit gets a decision map.

  /// A fit that is predicted to take more seconds than this is not made, and is marked as waiting.
  std::optional<double> patience{};
  /// Any but the first goes with the goal Fits or EachFit.
  Aim::Kind aim = Aim::Kind::Supervised;
  KernelView kernelView{};
};

/// The one pipeline from settings to results. It is synchronous, for one caller at a time, and
/// keeps the latest result of each stage, so that a run redoes only what its settings change.
class Engine {
 public:
  /// Receives the result so far, on the calling thread, whenever there is more to show.
  using SnapshotSink = std::function<void(const RunResult&)>;

  Engine();
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// Throws SettingsError, DataError, or Cancelled if `execution` is stopped.
  RunResult run(const Request& request, const Execution& execution = Execution(),
                const SnapshotSink& onSnapshot = {});

  /// The prepared data and the settings as they would be used, with nothing trained.
  RunResult prepare(const Request& request, const Execution& execution = Execution());

 private:
  struct Caches;
  class Run;
  Caches& cachesFor(const Request& request);

  /// The other aims prepare other rows, which must not push the ordinary fits out.
  std::unique_ptr<Caches> caches_;
  std::unique_ptr<Caches> unlabelledCaches_;
};

}  // namespace bochner
