#include "core/figures/captions.h"
#include "core/figures/data_figures.h"
#include "core/views/figure_catalogue.h"
#include "core/views/tab.h"

namespace bochner {
namespace {

SharedResult analyseData(const TabRequest& request, const TabContext& context) {
  return std::make_shared<DataSurvey>(
      surveyData({request.document, request.maps, context.timeLimit}, request.predictor,
                 context.stages, context.execution, context.sink<DataSurvey>()));
}

void listDataFigures(FigureCatalogue& catalogue) {
  catalogue.add("data", [&catalogue] {
    const DataSurvey survey =
        surveyColumns(catalogue.contents().document, catalogue.stages(), catalogue.execution());
    return NamedSheet{{}, dataSheet(survey), survey.data->name + ": " + describeData(*survey.data)};
  });
}

}  // namespace

constinit const Tab kDataTab{.id = "data",
                             .name = "Data",
                             .analyse = analyseData,
                             .listFigures = listDataFigures,
                             .frame = nullptr,
                             .needsTarget = false};

}  // namespace bochner
