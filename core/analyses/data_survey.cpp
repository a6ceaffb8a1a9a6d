#include "core/analyses/data_survey.h"

#include "core/training/stage_cache.h"
#include "core/training/stages.h"

namespace bochner {
namespace {

struct RowKey {
  std::shared_ptr<const PreparedData> data;
  std::shared_ptr<const Fit> fit;

  bool operator==(const RowKey&) const = default;
};

struct ProfileCache : StageCache<std::shared_ptr<const PreparedData>, const ColumnProfiles> {};
struct BareRowCache : StageCache<RowKey, const RowTable> {};
struct PredictedRowCache : StageCache<RowKey, const RowTable> {};

template <class Cache>
std::shared_ptr<const RowTable> rowsWith(const std::shared_ptr<const Fit>& fit,
                                         const DataSurvey& survey, Stages& stages,
                                         const Execution& execution) {
  return stages.cache<Cache>().get(
      {survey.data, fit},
      [&](const RowKey&, const Execution& within) {
        return RowTable(survey, survey.profiles->data, fit.get(), within);
      },
      survey.withItsThreads(execution));
}

}  // namespace

std::vector<Doubt> DataSurvey::doubtsAbout(const Column& column) const {
  std::vector<Doubt> found;
  std::copy_if(dataDoubts.begin(), dataDoubts.end(), std::back_inserter(found),
               [&](const Doubt& doubt) {
                 return std::find(doubt.columns.begin(), doubt.columns.end(), column.name) !=
                        doubt.columns.end();
               });
  return found;
}

DataSurvey surveyColumns(const Document& document, Stages& stages, const Execution& execution) {
  DataSurvey survey(
      DecisionMaps(stages.prepare(document, execution, usualRowUse(document.source))));
  const auto profile = [&](const std::shared_ptr<const PreparedData>&, const Execution& within) {
    return profileColumns(datasetOf(survey.source, survey.settings.generated, within), within);
  };
  survey.profiles =
      stages.cache<ProfileCache>().get(survey.data, profile, survey.withItsThreads(execution));
  survey.dataDoubts = doubtsAboutData(survey, stages, execution);
  survey.rows = rowsWith<BareRowCache>(nullptr, survey, stages, execution);
  return survey;
}

DataSurvey surveyData(const MapRequest& request, const Method* wanted, Stages& stages,
                      const Execution& execution, const SnapshotSink<DataSurvey>& onSnapshot) {
  DataSurvey survey = surveyColumns(request.document, stages, execution);
  survey.scene = sceneOf(survey, request.maps.slice, stages, survey.withItsThreads(execution));
  if (survey.profiles->data->hasTarget()) {
    if (onSnapshot) onSnapshot(survey);
    static_cast<DecisionMaps&>(survey) = drawDecisionMaps(request, stages, execution);
  }
  for (const MethodFit& result : survey.trained) {
    if (survey.predictor == nullptr || result.method == wanted) survey.predictor = result.method;
  }
  if (survey.predictor != nullptr)
    survey.rows =
        rowsWith<PredictedRowCache>(survey.find(*survey.predictor)->fit, survey, stages, execution);
  survey.stage = DataSurvey::Stage::Done;
  return survey;
}

}  // namespace bochner
