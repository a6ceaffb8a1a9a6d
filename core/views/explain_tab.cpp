#include "core/explain/error_explanation.h"
#include "core/explain/input_explanation.h"
#include "core/explain/threshold_explanation.h"
#include "core/figures/decision_map.h"
#include "core/figures/input_figures.h"
#include "core/figures/prediction_figure.h"
#include "core/figures/residual_figures.h"
#include "core/figures/threshold_figures.h"
#include "core/views/figure_catalogue.h"

namespace bochner {
namespace {

SharedResult analyseExplanation(const TabRequest& request, const TabContext& context) {
  const ExplainRequest wanted{
      {request.document, request.maps, context.timeLimit}, request.explain, request.predictor};
  if (request.explain.page == ExplainView::Page::Inputs)
    return std::make_shared<InputExplanation>(
        explainInputs(wanted, context.stages, context.execution, context.sink<InputExplanation>()));
  if (request.explain.page == ExplainView::Page::Errors)
    return std::make_shared<ErrorExplanation>(
        explainErrors(wanted, context.stages, context.execution, context.sink<ErrorExplanation>()));
  return std::make_shared<ThresholdExplanation>(explainThresholds(
      wanted, context.stages, context.execution, context.sink<ThresholdExplanation>()));
}

Sheet thresholdSheet(const ThresholdExplanation& found) {
  if (found.data->outcome().task != Task::Classification) return {};
  return {{thresholdFigure(found, ThresholdPlot::Roc),
           thresholdFigure(found, ThresholdPlot::PrecisionRecall),
           thresholdFigure(found, ThresholdPlot::Calibration)},
          rowOf({mapFigure(found.maps, *found.inspected().method, {}),
                 confusionFigure(found, found.inspected())})};
}

Sheet explanationSheet(const AnalysisResult& result) {
  if (!dynamic_cast<const Explanation&>(result).isPossible()) return {};
  if (const auto* errors = dynamic_cast<const ErrorExplanation*>(&result))
    return {residualFigures(*errors)};
  if (const auto* thresholds = dynamic_cast<const ThresholdExplanation*>(&result))
    return thresholdSheet(*thresholds);
  const auto& inputs = dynamic_cast<const InputExplanation&>(result);
  Sheet sheet{{importanceFigure(inputs, true), effectFigure(inputs)}};
  if (std::vector<Figure> pairs = pairEffectFigures(inputs); !pairs.empty())
    sheet.push_back(std::move(pairs));
  return sheet;
}

/// Of the view's columns or, if it has none, of the few that matter most.
Sheet effectSheet(FigureCatalogue& catalogue) {
  constexpr Index kMostColumns = 4;
  ExplainRequest request = catalogue.explainRequest();
  const InputExplanation first =
      catalogue.checked(explainInputs(request, catalogue.stages(), catalogue.execution()));
  if (!first.isPossible()) return {};
  if (request.view.column || first.leadingImportances() == nullptr)
    return {{effectFigure(first)}, pairEffectFigures(first)};
  Sheet sheet(2);
  const std::vector<Index> ranking = first.leadingImportances()->ranking();
  for (Index k = 0; k < std::min(std::ssize(ranking), kMostColumns); ++k) {
    request.view = {.column = ranking[k], .shownClass = request.view.shownClass};
    sheet[k / 2].push_back(
        effectFigure(explainInputs(request, catalogue.stages(), catalogue.execution())));
  }
  return sheet;
}

void listExplanations(FigureCatalogue& catalogue) {
  if (!catalogue.hasTarget() || catalogue.setup().data->test.rows() == 0) return;
  catalogue.addSheet("importance", [&catalogue] {
    const InputExplanation found = catalogue.checked(
        rankInputs(catalogue.explainRequest(), catalogue.stages(), catalogue.execution()));
    return found.importances.empty() ? Sheet() : Sheet{{importanceFigure(found, false)}};
  });
  catalogue.addSheet("effects", [&catalogue] { return effectSheet(catalogue); });
  catalogue.addSheet("residuals", [&catalogue] {
    return explanationSheet(catalogue.checked(
        explainErrors(catalogue.explainRequest(), catalogue.stages(), catalogue.execution())));
  });
  if (catalogue.setup().data->outcome().task != Task::Classification) return;
  const auto thresholds = computedOnce([&catalogue] {
    return catalogue.checked(
        explainThresholds(catalogue.explainRequest(), catalogue.stages(), catalogue.execution()));
  });
  const auto addOne = [&](const char* name, ThresholdPlot plot) {
    catalogue.addSheet(name, [thresholds, plot] {
      return thresholds().isPossible() ? Sheet{{thresholdFigure(thresholds(), plot)}} : Sheet();
    });
  };
  addOne("roc", ThresholdPlot::Roc);
  addOne("precision-recall", ThresholdPlot::PrecisionRecall);
  addOne("calibration", ThresholdPlot::Calibration);
}

}  // namespace

constinit const Tab kExplainTab{.id = "explain",
                                .name = "Explain",
                                .analyse = analyseExplanation,
                                .sheet = explanationSheet,
                                .listFigures = listExplanations,
                                .frame = nullptr};

}  // namespace bochner
