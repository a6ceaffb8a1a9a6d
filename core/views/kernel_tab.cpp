#include "core/figures/design_figures.h"
#include "core/figures/kernel_pages.h"
#include "core/views/figure_catalogue.h"

namespace bochner {
namespace {

using Page = KernelView::Page;

SharedResult analyseKernel(const TabRequest& request, const TabContext& context) {
  const DiagnosticsRequest wanted{request.document, request.maps.slice};
  const KernelView& view = request.kernel;
  if (view.page >= Page::Design && usualRowUse(request.document.source) == RowUse::Labelled) {
    const auto part = static_cast<KernelDesign::Part>(static_cast<int>(view.page) -
                                                      static_cast<int>(Page::Design));
    return std::make_shared<KernelDesign>(
        designKernel({request.document, {request.maps.slice}, context.timeLimit}, part,
                     context.stages, context.execution));
  }
  if (view.page == Page::Matrices)
    return std::make_shared<GramMatrices>(
        compareGramMatrices(wanted, context.stages, context.execution));
  if (view.page == Page::Bounds)
    return std::make_shared<ErrorBounds>(
        measureErrorBounds(wanted, context.stages, context.execution));
  const auto lastDraw = view.page == Page::Draws ? std::optional(view.draw) : std::nullopt;
  return std::make_shared<KernelProbe>(
      probeKernel({wanted, view.probe, lastDraw, view.frame}, context.stages, context.execution));
}

Sheet kernelSheet(const AnalysisResult& result) {
  if (const auto* design = dynamic_cast<const KernelDesign*>(&result)) return designSheet(*design);
  if (const auto* matrices = dynamic_cast<const GramMatrices*>(&result))
    return matricesPage(*matrices);
  if (const auto* bounds = dynamic_cast<const ErrorBounds*>(&result)) return boundsPage(*bounds);
  const auto& probed = dynamic_cast<const KernelProbe&>(result);
  return probed.singleDraws ? drawsPage(probed) : shapePage(probed);
}

void listKernelFigures(FigureCatalogue& catalogue) {
  const Settings& settings = catalogue.setup().settings;
  const auto pageOf = [&](Page page) {
    TabRequest request = catalogue.requestFor(kKernelTab);
    request.kernel.page = page;
    return request;
  };
  std::vector<FigureCatalogue::Part> shapeParts{
      {"kernel-profile", 0, 0}, {"kernel-spectrum", 0, 1}, {"kernel-around", 1}};
  if (settings.kernel.hasPitches()) shapeParts.push_back({"kernel-pitches", 0, 2});
  catalogue.addPage("kernel", pageOf(Page::Shape), shapeParts);
  if (catalogue.hasTarget() && std::any_of(settings.methods.begin(), settings.methods.end(),
                                           std::mem_fn(&Method::isRidge))) {
    catalogue.addPage("kernel-design", pageOf(Page::Design));
    catalogue.addSheet("prior-samples", [&catalogue] {
      const MapRequest request{catalogue.contents().document,
                               {catalogue.contents().view.maps.slice},
                               catalogue.options().timeLimit};
      return Sheet{priorFigures(catalogue.checked(designKernel(
          request, KernelDesign::Part::Priors, catalogue.stages(), catalogue.execution())))};
    });
    catalogue.addPage("terms", pageOf(Page::Terms));
    if (settings.data.task == Task::Regression)
      catalogue.addPage("evidence", pageOf(Page::Evidence));
  }
  if (!settings.drawsFeatures()) return;
  catalogue.addPage("kernel-draws", pageOf(Page::Draws));
  catalogue.addPage("kernel-matrices", pageOf(Page::Matrices),
                    {{"kernel-eigenvalues", 1, settings.methods.size()}});
  catalogue.addPage("kernel-bounds", pageOf(Page::Bounds), {{"kernel-largest-error", 0, 0}});
}

}  // namespace

constinit const Tab kKernelTab{.id = "kernel",
                               .name = "Kernel",
                               .analyse = analyseKernel,
                               .sheet = kernelSheet,
                               .listFigures = listKernelFigures,
                               .needsTarget = false};

}  // namespace bochner
