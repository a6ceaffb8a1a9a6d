#include "core/training/engine.h"

#include <map>

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/data/sketch.h"
#include "core/learn/metrics.h"
#include "core/analyses/anatomy.h"
#include "core/analyses/curve_tracer.h"
#include "core/analyses/discovery.h"
#include "core/training/machines.h"
#include "core/analyses/scale_tracer.h"
#include "core/training/stage_cache.h"
#include "core/training/stages.h"

namespace bochner {

struct Engine::Caches {
  struct OfMethod {
    StageCache<FeatureKey, FeatureStage> features;
    StageCache<FitKey, const Fit> fit;
    StageCache<FeatureKey, const KernelError> kernelError;
    StageCache<SurfaceKey, const Surface> surface;
    StageCache<FitKey, const StageSeconds> seconds;
    StageCache<stages::DeviationKey, const Vector> deviations;
    StageCache<FitKey, const Discovery> discovery;
    StageCache<FitKey, const Fit> labelsAlone;
  };

  StageCache<stages::DataKey, const PreparedData> data;
  StageCache<stages::KernelKey, const double> lengthScale;
  StageCache<stages::KernelKey, const KernelSample> kernelSample;
  StageCache<SceneKey, const Scene> scene;
  std::map<const Method*, OfMethod> methods;
  CurveTracer curves;
  ScaleTracer scale;
};

/// One request on its way through the stages.
class Engine::Run {
 public:
  Run(Caches& caches, const Request& request, const Execution& execution,
      const SnapshotSink& onSnapshot)
      : caches_(caches),
        request_(request),
        execution_(execution.withThreads(request.settings.threadCount())),
        onSnapshot_(onSnapshot),
        result_{.source = request.source,
                .settings = request.settings,
                .patient = !request.patience,
                .aim = request.aim} {}

  RunResult run() {
    using Goal = Request::Goal;
    const bool strict = request_.goal == Goal::Fits;
    throwIfAny(strict ? validate(request_.settings) : rangeProblems(request_.settings));
    prepare();
    if (strict && caches_.methods.empty())
      throwIfAny(validate(result_.settings, result_.data, request_.aim));
    if (request_.maps) setScene();
    for (MethodResult& method : result_.methods)
      method.refusal = kernelProblem(*method.method, *result_.settings.kernel);
    if (request_.goal == Goal::Scale) {
      publish();
      caches_.scale.trace(
          result_, request_.patience, [this] { publishNowAndThen(0.1); }, execution_);
    } else if (request_.goal == Goal::Anatomy) {
      result_.anatomy =
          std::make_shared<Anatomy>(dissect(result_, request_.kernelView, execution_));
    } else {
      trainAll(strict);
      reach(RunResult::Stage::MapsDone);
      measureKernelErrors();
    }
    if (request_.goal == Goal::Overview) traceCurves();
    if (request_.goal == Goal::Overview || request_.goal == Goal::TimedFits) timeAgain();
    reach(RunResult::Stage::Done);
    return result_;
  }

  /// Prepares the data, and fills in the settings that were left open.
  const RunResult& prepare() {
    Settings& settings = result_.settings;
    const Generator* generator = request_.source.generator;
    GeneratorSettings generated;
    if (generator != nullptr) {
      settings.generated.noise = settings.generated.noise.value_or(generator->defaultNoise);
      generated = settings.generated;
    }
    stages::DataKey key{request_.source, generated, settings.data};
    const bool targetless = request_.source.dataset && !request_.source.dataset->hasTarget();
    key.everyRow = findsStructure() || (targetless && request_.goal == Request::Goal::Anatomy);
    if (request_.aim == Aim::Kind::SemiSupervised)
      key.labelledFraction = settings.unlabelled.labelledFraction;
    if (!caches_.data.find(key)) caches_ = {};  // Every stage holds on to the data that it was of.
    result_.data = caches_.data.get(key, stages::prepareData, execution_);
    settings.data.task = result_.data->outcome().task;
    settings.threads = settings.threadCount();
    if (!settings.lengthScale) {
      settings.lengthScale = *caches_.lengthScale.get({result_.data, {settings.kernel}},
                                                      stages::findLengthScale, execution_);
    }
    std::erase_if(caches_.methods, [&](const auto& entry) { return !settings.uses(*entry.first); });
    for (const Method* method : settings.methods) result_.methods.push_back({method});
    return result_;
  }

 private:
  bool findsStructure() const {
    return request_.aim == Aim::Kind::Components || request_.aim == Aim::Kind::Clusters;
  }

  void setScene() {
    const std::shared_ptr<const Sketch>& sketch = request_.source.sketch;
    const std::optional<Box> home = sketch ? std::optional(sketch->frame()) : std::nullopt;
    result_.scene =
        caches_.scene.get({result_.data, request_.maps->slice, home}, makeScene, execution_);
  }

  void traceCurves() {
    caches_.curves.traceKernelErrors(result_, *kernelSample(), execution_);
    reach(RunResult::Stage::KernelCurvesDone);
    caches_.curves.traceTestErrors(
        result_, [this] { publishNowAndThen(0.3); }, execution_);
    publish();
  }

  FitKey keyOf(const MethodResult& method) const {
    return fitKey(result_.data, *method.method, result_.settings, request_.aim);
  }

  /// Gives up cached features if they are in the way, and throws SettingsError if that is not
  /// enough.
  void makeRoom(const MethodResult& method) {
    const Caches::OfMethod& own = caches_.methods[method.method];
    const FitKey key = keyOf(method);
    if (const std::optional<Problem> problem = aimProblem(key))
      throw SettingsError(problem->message);
    if (own.fit.find(key) || own.features.find(key.features)) return;
    if (!memoryProblem(key)) return;
    for (auto& [other, caches] : caches_.methods) caches.features.clear();
    if (const std::optional<Problem> problem = memoryProblem(key))
      throw SettingsError(problem->message);
  }

  std::optional<Problem> reasonToWait(const MethodResult& method) {
    const Caches::OfMethod& own = caches_.methods[method.method];
    const FitKey key = keyOf(method);
    if (!request_.patience || own.fit.find(key) || own.discovery.find(key)) return std::nullopt;
    const std::optional<Cost> cost = costIfOver(*request_.patience, key, execution_);
    const auto features = own.features.find(key.features);
    if (!cost || (features && features->ridge.holdsGram() &&
                  cost->refitSeconds + cost->predictSeconds < *request_.patience))
      return std::nullopt;
    return Problem{"This is predicted to take " + formatSeconds(cost->seconds(), 2) + " and " +
                       formatBytes(cost->bytes) + " of memory.",
                   nullptr, cost};
  }

  void train(MethodResult& method) {
    makeRoom(method);
    method.refusal = reasonToWait(method);
    if (method.refusal) return;
    if (findsStructure()) return findStructure(method);
    Caches::OfMethod& caches = caches_.methods[method.method];
    const auto fit = [&caches](const FitKey& key, const Execution& execution) {
      const Method& chosen = *key.features.method;
      const Execution training = execution.during("Training " + std::string(chosen.name));
      if (chosen.machine != nullptr || key.aim.kind != Aim::Kind::Supervised)
        return fitFromScratch(key, training);
      return fitOnFeatures(*caches.features.get(key.features, drawFeatures, training), key,
                           training);
    };
    const FitKey key = keyOf(method);
    // A kernel machine's fit is small and dear, and a sweep comes back to it for every D.
    method.fit = caches.fit.get(key, fit, execution_, method.method->machine != nullptr ? 16 : 1);
    const auto alone = caches.seconds.find(key);
    method.seconds = alone ? *alone : method.fit->seconds;
    compareWithExact();
    if (request_.maps) drawMap(method);
  }

  void drawMap(MethodResult& method) {
    Caches::OfMethod& caches = caches_.methods[method.method];
    const Execution drawing = execution_.during("Drawing the maps");
    FitKey key = keyOf(method);
    SurfaceKey surface{method.fit, result_.scene,
                       request_.maps->window.value_or(result_.scene->home), request_.maps->side};
    method.surface = caches.surface.get(surface, makeSurface, drawing);
    if (request_.aim == Aim::Kind::SemiSupervised) {
      key.aim.smoothness = 0;
      key.features.trainRows = std::min(key.features.trainRows, result_.data->labelledRows());
      const auto fitAlone = [](const FitKey& labelled, const Execution& execution) {
        Fit alone = fitFromScratch(labelled, execution);
        alone.warnings.clear();  // That it has only some of the rows is the point.
        return alone;
      };
      surface.fit = method.labelsAlone = caches.labelsAlone.get(key, fitAlone, drawing);
      method.labelsAloneSurface = std::make_shared<Surface>(makeSurface(surface, drawing));
    } else if (request_.maps->uncertainty && !method.method->margin &&
               result_.data->outcome().task == Task::Regression) {
      method.deviations =
          caches.deviations.get({key, result_.scene, surface.window}, stages::findDeviations,
                                execution_.during("Finding the uncertainty"));
    }
  }

  void findStructure(MethodResult& method) {
    const Execution finding =
        execution_.during(std::string(method.method->name) + ": finding " +
                          std::string(Aim::kIds.at(static_cast<int>(request_.aim))));
    method.discovery =
        caches_.methods[method.method].discovery.get(keyOf(method), discover, finding);
    if (request_.maps)
      method.surface = std::make_shared<Surface>(
          discoverySurface(method.discovery->model, request_.aim, *result_.scene, finding));
  }

  void compareWithExact() {
    const MethodResult* exact = result_.find(exactMethod());
    if (exact == nullptr || !exact->fit) return;
    for (MethodResult& method : result_.methods) {
      if (!method.fit || method.method == exact->method) continue;
      method.differenceFromExact = predictionError(
          method.fit->testPredictions, exact->fit->testPredictions, result_.data->outcome().task);
    }
  }

  /// Exact ridge goes first when it is quick or cached, as every other map shows its boundary.
  std::vector<MethodResult*> drawingOrder() {
    constexpr Index kQuickRows = 1500;
    std::vector<MethodResult*> order;
    for (MethodResult& method : result_.methods) {
      const FitKey key = keyOf(method);
      const bool first =
          method.method == &exactMethod() &&
          (key.features.trainRows <= kQuickRows || caches_.methods[method.method].fit.find(key));
      if (!method.refusal) order.insert(first ? order.begin() : order.end(), &method);
    }
    return order;
  }

  void trainAll(bool strict) {
    const std::vector<MethodResult*> order = drawingOrder();
    for (MethodResult* method : order) {
      try {
        train(*method);
      } catch (const Error& error) {
        if (strict) throw;
        *method = {method->method, Problem{error.what()}};
      }
      if (method != order.back() && method->method != &exactMethod()) publish();
    }
  }

  std::shared_ptr<const KernelSample> kernelSample() {
    const ScaledKernel kernel{result_.settings.kernel, result_.settings.lengthScale.value()};
    return caches_.kernelSample.get({result_.data, kernel}, stages::sampleKernel, execution_);
  }

  void measureKernelErrors() {
    for (MethodResult& method : result_.methods) {
      if (!method.fit || method.method->family == nullptr) continue;
      const auto measure = [&](const FeatureKey& key, const Execution& execution) {
        const auto sample = kernelSample();
        return KernelError{sample->error(*method.fit->model.map, execution.quiet()),
                           sample->expectedError(*key.method->family, key.draw.draws)};
      };
      method.kernelError = *caches_.methods[method.method].kernelError.get(keyOf(method).features,
                                                                           measure, execution_);
    }
  }

  /// A short fit's first times are disturbed by the window's redrawing; a long one's are not.
  void timeAgain() {
    constexpr double kShortSeconds = 1;
    for (MethodResult& method : result_.methods) {
      if (!method.fit || method.fit->seconds.total() > kShortSeconds) continue;
      method.seconds =
          *caches_.methods[method.method].seconds.get(keyOf(method), stages::timeAlone, execution_);
    }
  }

  void reach(RunResult::Stage stage) {
    result_.stage = stage;
    publish();
  }

  void publishNowAndThen(double seconds) {
    if (sinceSnapshot_.seconds() > seconds) publish();
  }

  void publish() {
    if (request_.goal == Request::Goal::Overview) caches_.curves.recall(result_, execution_);
    if (onSnapshot_) onSnapshot_(result_);
    sinceSnapshot_ = {};
  }

  Caches& caches_;
  const Request& request_;
  const Execution execution_;
  const SnapshotSink& onSnapshot_;
  RunResult result_;
  Stopwatch sinceSnapshot_;
};

Engine::Engine()
    : caches_(std::make_unique<Caches>()), unlabelledCaches_(std::make_unique<Caches>()) {}

Engine::Caches& Engine::cachesFor(const Request& request) {
  return request.aim == Aim::Kind::Supervised ? *caches_ : *unlabelledCaches_;
}

Engine::~Engine() = default;

RunResult Engine::run(const Request& request, const Execution& execution,
                      const SnapshotSink& onSnapshot) {
  return Run(cachesFor(request), request, execution, onSnapshot).run();
}

RunResult Engine::prepare(const Request& request, const Execution& execution) {
  throwIfAny(rangeProblems(request.settings));
  return Run(cachesFor(request), request, execution, {}).prepare();
}

}  // namespace bochner
