#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/run/result.h"

namespace bochner {

struct Request {
  DataSource source;
  Settings settings;

  /// If present, the run goes on to everything that the Overview shows: decision maps, curves
  /// against D, and times measured again with nothing else running. A method that cannot run is
  /// then marked as refused; otherwise it fails the run.
  std::optional<MapSettings> overview{};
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

 private:
  struct Caches;
  class Run;

  std::unique_ptr<Caches> caches_;
};

}  // namespace bochner
