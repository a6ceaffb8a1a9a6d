#include "core/figures/unlabelled.h"
#include "core/views/figure_catalogue.h"

namespace bochner {
namespace {

SharedResult analyseUnlabelled(const TabRequest& request, const TabContext& context) {
  // These analyses prepare other rows, which must not push the ordinary fits out of the stages.
  auto& stages = context.stages.cache<Stages>();
  if (request.unlabelled == LearningMode::SemiSupervised)
    return std::make_shared<SemiSupervisedMaps>(drawSemiSupervisedMaps(
        {request.document, request.maps, context.timeLimit}, stages, context.execution));
  return std::make_shared<UnsupervisedMaps>(
      drawUnsupervisedMaps({request.document, request.unlabelled, context.timeLimit},
                           request.maps.slice, stages, context.execution));
}

Sheet unlabelledSheet(const AnalysisResult& result) {
  if (const auto* maps = dynamic_cast<const SemiSupervisedMaps*>(&result))
    return semiSupervisedSheet(*maps);
  return unsupervisedSheet(dynamic_cast<const UnsupervisedMaps&>(result));
}

void listUnlabelledFigures(FigureCatalogue& catalogue) {
  TabRequest request = catalogue.requestFor(kUnlabelledTab);
  std::vector<const Method*>& methods = request.document.settings.methods;
  std::erase_if(methods, std::not_fn(&Method::isRidge));
  if (methods.empty()) return;
  for (const LearningMode mode :
       {LearningMode::Components, LearningMode::Clusters, LearningMode::SemiSupervised}) {
    request.unlabelled = mode;
    if (mode != LearningMode::SemiSupervised || catalogue.hasTarget())
      catalogue.addPage(std::string(idOf(mode)), request);
  }
}

}  // namespace

constinit const Tab kUnlabelledTab{.id = "unlabelled",
                                   .name = "Without labels",
                                   .analyse = analyseUnlabelled,
                                   .sheet = unlabelledSheet,
                                   .listFigures = listUnlabelledFigures,
                                   .needsTarget = false};

}  // namespace bochner
