#include "core/analyses/unsupervised.h"

#include "core/analyses/boundaries.h"
#include "core/analyses/unlabelled_rows.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/linalg/eigenpairs.h"
#include "core/training/stage_cache.h"
#include "core/unlabelled/unsupervised.h"

namespace bochner {
namespace {

/// A component's sign is arbitrary, so each method takes the first one's, to be compared by eye.
std::shared_ptr<const UnsupervisedFit> withSignsOf(const UnsupervisedFit& first,
                                                   std::shared_ptr<const UnsupervisedFit> fit) {
  const Vector signs = (first.scores.cwiseProduct(fit->scores).colwise().sum().array() < 0)
                           .select(-1, RowVector::Ones(fit->scores.cols()));
  if (signs.minCoeff() > 0) return fit;
  const auto turned = std::make_shared<UnsupervisedFit>(*fit);
  turned->scores *= signs.asDiagonal();
  turned->model.weights *= signs.asDiagonal();
  turned->model.offsets *= signs.asDiagonal();
  return turned;
}

constexpr Index kJudgedRows = 10'000;

struct UnsupervisedCache : StageCache<UnsupervisedKey, const UnsupervisedFit> {};

void addUnsupervisedFit(UnsupervisedFits& fits, const Method& method, TimeLimit limit,
                        Stages& stages, const Execution& execution) {
  requireRidge(method);
  const UnsupervisedKey key = unsupervisedKey(fits, method, fits.mode);
  const std::string what(idOf(key.mode));
  if (key.count > key.features.trainRows)
    throw SettingsError(what + " is " + formatCount(key.count) + ", but there are only " +
                        counted(key.features.trainRows, "row") + ".");
  if (!stages.cache<UnsupervisedCache>(&method).find(key)) {
    stages.makeRoom([&] {
      return memoryProblem(key.features, [&](const FeatureKey& resized) {
        return workloadOf(UnsupervisedKey{resized, key.mode, key.count}).bytes;
      });
    });
    if (const auto cost = costOverLimit(limit, workloadOf(key), key.features.threads))
      return fits.postpone(method, *cost);
  }
  fits.fitted.push_back(stages.cache<UnsupervisedCache>(&method).get(
      key, fitUnsupervised, execution.during(std::string(method.name) + ": finding " + what)));
  if (key.mode == LearningMode::Components)
    fits.fitted.back() = withSignsOf(*fits.fitted.front(), fits.fitted.back());
}

Surface structureSurface(Model model, LearningMode mode, const Scene& scene,
                         const Execution& execution) {
  if (mode == LearningMode::Components)
    model = {model.schema, model.map, model.weights.rightCols(1), model.offsets.tail(1)};
  const Plane plane = scene.lattice(scene.home, 120);
  Surface surface{scene.home, plane.u.size(), model.scoresOnPlane(plane, execution)};
  if (mode == LearningMode::Components) return surface;
  if (surface.scores.cols() == 1)
    surface.scores.setConstant(-1);  // One column is read by its sign.
  findWinners(surface);
  if (!scene.oneInput)
    surface.curves = traceBoundaries(surface.scores, surface.width, surface.window);
  return surface;
}

}  // namespace

const UnsupervisedFit* UnsupervisedFits::find(const Method& method) const {
  for (const auto& fit : fitted) {
    if (fit->method == &method) return fit.get();
  }
  return nullptr;
}

UnsupervisedFits fitUnsupervisedMethods(const UnsupervisedRequest& request, Stages& stages,
                                        const Execution& execution) {
  UnsupervisedFits fits(stages.prepare(request.document, execution, RowUse::EveryRow));
  fits.mode = request.mode;
  for (const Method* method : fits.acceptedMethods())
    fits.attempt(*method, [&] {
      addUnsupervisedFit(fits, *method, request.timeLimit, stages, fits.withItsThreads(execution));
    });
  fits.stage = UnsupervisedFits::Stage::Done;
  return fits;
}

UnsupervisedMaps drawUnsupervisedMaps(const UnsupervisedRequest& request, Slice slice,
                                      Stages& stages, const Execution& execution) {
  UnsupervisedMaps maps(fitUnsupervisedMethods(request, stages, execution));
  const Execution drawing = maps.withItsThreads(execution).during("Drawing the maps");
  maps.scene = sceneOf(maps, slice, stages, drawing);
  for (const auto& fit : maps.fitted)
    maps.surfaces[fit->method] =
        std::make_shared<Surface>(structureSurface(fit->model, maps.mode, *maps.scene, drawing));
  return maps;
}

std::optional<double> agreementWithExact(const UnsupervisedFits& fits, const UnsupervisedFit& fit) {
  const UnsupervisedFit* exact = fits.find(exactMethod());
  if (exact == nullptr || exact == &fit) return std::nullopt;
  const Matrix& scores = fit.scores;
  if (fits.mode == LearningMode::Clusters)
    return clusterAgreement(winners(judgedRows(scores)), scores.cols(),
                            winners(judgedRows(exact->scores)));
  const Index rows =
      std::min(scores.rows(), std::max(10 * kJudgedRows / scores.cols(), 4 * scores.cols()));
  return meanCanonicalCorrelation(scores.topRows(rows), exact->scores.topRows(rows));
}

std::optional<double> agreementWithClasses(const UnsupervisedFits& fits,
                                           const UnsupervisedFit& fit) {
  if (fits.data->outcome().task != Task::Classification) return std::nullopt;
  const std::vector<Index> clusters = winners(judgedRows(fit.scores));
  std::vector<Index> classes;
  for (const double target : fits.data->train.targets.head(clusters.size()))
    classes.push_back(std::isnan(target) ? -1 : static_cast<Index>(target));
  return clusterAgreement(clusters, fit.scores.cols(), classes);
}

ConstMatrixRef judgedRows(const Matrix& scores) {
  return scores.topRows(std::min(scores.rows(), kJudgedRows));
}

}  // namespace bochner
