#include <QJsonDocument>
#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/run_summary.h"
#include "app/terminal.h"
#include "core/analyses/coverage.h"
#include "core/analyses/new_places.h"
#include "core/base/text.h"
#include "core/figures/leaderboard_text.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/search/evidence_tuning.h"
#include "core/search/search.h"
#include "core/settings/kernel_text.h"
#include "core/settings/validation.h"

namespace bochner {
namespace {

/// What was chosen, and what it has to say.
struct Choice {
  Settings settings;
  QJsonObject json;
  std::string account;
};

/// λ may also be given through the two standard deviations.
bool isGiven(const Field& field, const CommandLine& commandLine) {
  if (&field == &fields::kCalendar) return commandLine.has(toQt(field.key));
  return commandLine.value(field.key) ||
         (&field == &fields::kLambda && commandLine.value(fields::kSignal.key)) ||
         // A fit on a log scale has no standard deviations to save.
         (&field == &fields::kTargetScale && commandLine.value("uncertainty"));
}

Choice tuneKernel(const CommandLine& commandLine, const Document& document,
                  const Execution& execution) {
  EvidenceOptions free;
  if (!commandLine.has("free")) {
    free = {keysGivenIn(commandLine.value(fields::kKernel.key).value_or("gaussian")),
            !isGiven(fields::kLambda, commandLine)};
    const std::vector<KernelTerm>& terms = document.settings.kernel.terms();
    for (std::size_t t = 0; t < terms.size(); ++t) {
      if (!terms[t].ownLength && document.settings.lengthScale &&
          isGiven(fields::kLengthScale, commandLine))
        free.held.emplace(fields::ofTerm(t, KernelTerm::kLengthKey).key);
    }
  }
  const EvidenceTuning tuning = tuneByEvidence(document, free, execution);
  // The first method is the one that is saved.
  Settings chosen = tuning.settings;
  std::ranges::stable_partition(chosen.methods,
                                [&](const Method* method) { return method == tuning.method; });
  return {chosen,
          {{"log_evidence", tuning.evidence.logarithm()},
           {"validation_error", QJsonValue()},
           {"trials", QJsonValue()},
           {"search", toQt("the gradient of the evidence on " + counted(tuning.rows, "row") +
                           ", from several starts")}},
          "Chose " + tuning.describe() + ".\n\n"};
}

/// Tunes the first method or, with `all`, finds the best model.
Choice searchFor(bool all, const CommandLine& commandLine, const Document& document,
                 const Execution& execution) {
  FieldSet given;
  for (const Field* field : searchedFields()) {
    if (isGiven(*field, commandLine)) given.insert(field);
  }
  SearchRequest request = all ? SearchRequest{document.source, document.settings, given}
                              : tuningRequest(document, given);
  if (const auto effort = commandLine.choice("effort", {kEffortIds.begin(), kEffortIds.end()}))
    request.budget = budgetOf(static_cast<Effort>(*effort));
  const Leaderboard board = search(request, execution);
  const Candidate& winner = *board.winner();
  Choice choice{
      Question(document, request.fieldsSet()).answered(document.settings, winner.settings),
      {{"validation_error", winner.trial.value().loss.error()},
       {"trials", qint64{board.trials}},
       {"search", toQt(board.describe())}},
      (all ? "\n" + explainWinner(board) : "Chose " + describeTuning(board)) + "\n(" +
          board.describe() + ").\n\n"};
  if (!all) return choice;
  choice.json["explanation"] = toQt(explainWinner(board));
  choice.json["leaderboard"] = toJson(board.candidates);
  choice.json["linear_error"] = board.linear.value().error();
  choice.json["last_season_error"] = board.lastSeason ? board.lastSeason->error() : QJsonValue();
  choice.json["constant_error"] = board.constant.value().error();
  if (!commandLine.json()) printTable(leaderboardTable(board));
  return choice;
}

}  // namespace

void runTune(const QStringList& arguments) {
  CommandLine commandLine(
      "tune",
      "Chooses whichever of the length scale, λ (for svm and cvm, C) and scaling are not given, "
      "for the first method, on training rows. Then acts as train.");
  commandLine.addSettings();
  commandLine.add({"all",
                   "Find the best model: also choose the kernel, the method, D and the input "
                   "scales, where they are not given."});
  commandLine.add(
      {"effort",
       "How much work --all may do: quick, normal or thorough. It implies --all. Default: normal.",
       "ID"});
  commandLine.add(
      {"free", "With --by evidence, the values that are given are only a place to start."});
  commandLine.addSaveModel();
  commandLine.addJson();
  commandLine.parse(arguments);

  const Settings settings = commandLine.settings();
  const bool all = commandLine.has("all") || commandLine.value("effort");
  throwIfAny(all ? rangeProblems(settings) : validate(settings));
  const bool byEvidence = settings.judging.byEvidence;
  if (all && byEvidence)
    throw SettingsError(
        "--all ranks its candidates by validation, so it cannot go --by evidence. Give one of the "
        "two.");
  if (commandLine.has("free") && !byEvidence) throw SettingsError("--free needs --by evidence.");
  const Execution execution = terminalExecution().withThreads(settings.threadCount());
  const DataSource source = commandLine.readData(execution);
  const Choice choice = byEvidence ? tuneKernel(commandLine, {source, settings}, execution)
                                   : searchFor(all, commandLine, {source, settings}, execution);

  Stages stages;
  Fits fits = train({source, choice.settings}, stages, execution);
  measureCoverage(fits, {}, stages, execution);
  measureAtNewPlaces(fits, {}, stages, execution);
  printWarnings(fits);
  commandLine.saveFirstModel(fits, execution);
  if (commandLine.json()) {
    QJsonObject json = toJson(fits);
    json["tuning"] = choice.json;
    std::cout << QJsonDocument(json).toJson().toStdString();
    return;
  }
  std::cout << choice.account;
  printSummary(fits);
}

}  // namespace bochner
