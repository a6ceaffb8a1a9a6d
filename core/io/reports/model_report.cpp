#include "core/io/reports/model_report.h"

#include <set>

#include "core/base/text.h"
#include "core/explain/error_explanation.h"
#include "core/explain/input_explanation.h"
#include "core/figures/captions.h"
#include "core/figures/decision_map.h"
#include "core/figures/input_figures.h"
#include "core/figures/leaderboard_text.h"
#include "core/figures/measure_table.h"
#include "core/figures/prediction_figure.h"
#include "core/figures/residual_figures.h"
#include "core/figures/threshold_figures.h"
#include "core/io/reports/shell_command.h"

namespace bochner {
namespace {

using ReportSection = ModelReport::Section;

ReportSection dataAccount(const Fits& fits) {
  const PreparedData& data = *fits.data;
  const Outcome& outcome = data.outcome();
  ReportSection section{
      "Data",
      {data.name + " has " + counted(std::ssize(data.schema->encoder.sources()), "input column") +
       ". The target, " + inQuotes(outcome.name) +
       (outcome.task == Task::Regression ? ", is a number"
                                         : ", has the classes " + quotedList(outcome.classes)) +
       ". It is trained on " + counted(data.train.rows(), "row") + ". " + data.testedOn}};
  for (const Message& note : data.notes) section.paragraphs.push_back(note.text());
  return section;
}

ReportSection settingsAccount(const Fits& fits,
                              const std::optional<std::vector<std::string>>& command) {
  ReportSection section{"Settings", {describeSettings(fits)}};
  for (const MethodFit& result : fits.trained) {
    std::vector<std::string> parts{"trained in " + formatSeconds(result.seconds.train(), 2)};
    parts.insert(parts.end(), result.fit->warnings.begin(), result.fit->warnings.end());
    section.paragraphs.push_back(titleOf(*result.method, fits.settings) + ": " + join(parts, "; ") +
                                 ".");
  }
  for (const Refusal& refusal : fits.refusals)
    section.paragraphs.push_back(std::string(refusal.method->name) + " is left out. " +
                                 refusal.message);
  section.paragraphs.emplace_back(command ? "This command repeats the run:"
                                          : "No command repeats the run until the workspace is "
                                            "saved, as this data has no file of its own.");
  if (command) section.command = *command;
  return section;
}

ReportSection searchAccount(const Leaderboard& board) {
  constexpr Index kMostCandidates = 10;
  ReportSection section{"The search for the best model",
                        {explainWinner(board), "The errors are by " + board.plan.describe() + "."},
                        leaderboardTable(board)};
  const auto afterCandidates = section.table.begin() + 1 + std::ssize(board.candidates);
  section.table.erase(
      section.table.begin() + 1 + std::min(kMostCandidates, std::ssize(board.candidates)),
      afterCandidates);
  return section;
}

ReportSection measuresAccount(const ErrorExplanation& errors) {
  const MeasureTable measures = measureTable(errors, errors.measures);
  ReportSection section{"Measures on the test rows", measures.notes, measures.cells};
  std::set<std::string> said;
  for (const MethodFit& result : errors.trained) {
    for (const Doubt& doubt : result.doubts) {
      const std::string text =
          "Warning: " + (doubt.isAboutOneFit() ? std::string(result.method->name) + ": " : "") +
          doubt.text;
      if (said.insert(text).second) section.paragraphs.push_back(text);
    }
  }
  if (errors.rareClass) section.paragraphs.push_back(errors.rareClass->text);
  return section;
}

/// The effects are of the columns that matter most, and of any that the view has chosen.
void addInputAccounts(ModelReport& report, ExplainRequest request, Stages& stages,
                      const Execution& execution) {
  constexpr Index kMostColumns = 4;
  const InputExplanation chosen = explainInputs(request, stages, execution);
  if (chosen.leadingImportances() == nullptr) return;
  report.sections.push_back(
      {.heading = "Which columns matter",
       .paragraphs =
           {"Each bar is how much worse a model does when that column is shuffled among the test "
            "rows. Columns that go closely together are shuffled together, and share a bar."},
       .sheet = {{importanceFigure(chosen, false)}}});
  std::vector<Index> columns = chosen.leadingImportances()->ranking();
  columns.resize(std::min(std::ssize(columns), kMostColumns));
  if (std::count(columns.begin(), columns.end(), chosen.view.column) == 0)
    columns.push_back(chosen.view.column.value());
  ReportSection effects{
      "How they act",
      {"Each plot moves some rows a little along one column, and adds up how their "
       "predictions change. It describes the model, and not what causes what."}};
  for (const Index column : columns) {
    if (effects.sheet.empty() || effects.sheet.back().size() == 2) effects.sheet.emplace_back();
    request.view = {.column = column, .shownClass = request.view.shownClass};
    effects.sheet.back().push_back(effectFigure(explainInputs(request, stages, execution)));
  }
  if (chosen.overTwo) effects.sheet.push_back(pairEffectFigures(chosen));
  report.sections.push_back(effects);
}

ReportSection thresholdAccount(const ThresholdExplanation& found) {
  ReportSection section{"Probabilities and the threshold"};
  if (const std::string sentence = describeThreshold(found); !sentence.empty())
    section.paragraphs.push_back(sentence);
  section.sheet = {{thresholdFigure(found, ThresholdPlot::Roc),
                    thresholdFigure(found, ThresholdPlot::PrecisionRecall),
                    thresholdFigure(found, ThresholdPlot::Calibration)}};
  return section;
}

}  // namespace

ModelReport makeReport(const WorkspaceContents& contents, const std::filesystem::path& workspace,
                       const Execution& execution, const Leaderboard& board) {
  const View& view = contents.view;
  const ExplainRequest request{{contents.document, {view.maps.slice, view.maps.window}},
                               view.explain,
                               view.appearance.inspected};
  Stages stages;
  const ErrorExplanation errors = explainErrors(request, stages, execution);
  if (errors.trained.empty()) errors.throwIfRefused();
  const ThresholdExplanation thresholds = explainThresholds(request, stages, execution);

  ModelReport report{
      "Predicting " + inQuotes(errors.data->outcome().name) + " in " + errors.data->name, {}};
  report.sections.push_back(dataAccount(errors));
  report.sections.push_back(
      settingsAccount(errors, commandFor(contents.document, LearningMode::Supervised, workspace)));
  if (board.winner() != nullptr) report.sections.push_back(searchAccount(board));
  if (errors.isPossible()) {
    report.sections.push_back(measuresAccount(errors));
    addInputAccounts(report, request, stages, execution);
    report.sections.push_back({.heading = "Where it errs", .sheet = {residualFigures(errors)}});
    if (errors.data->outcome().task == Task::Regression)
      report.sections.back().sheet.push_back(
          rowOf({predictionFigure(errors, *errors.inspected().method)}));
    if (errors.data->outcome().task == Task::Classification)
      report.sections.push_back(thresholdAccount(thresholds));
  }
  report.sections.push_back(
      {.heading = "Maps of the predictions", .sheet = {mapFigures(thresholds.maps, {})}});
  return report;
}

}  // namespace bochner
