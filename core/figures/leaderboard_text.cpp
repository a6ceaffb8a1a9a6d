#include "core/figures/leaderboard_text.h"

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/settings/fields.h"
#include "core/settings/kernel_text.h"
#include "core/training/own_units.h"

namespace bochner {
namespace {

std::string describeScales(const Candidate& candidate, const Leaderboard& board) {
  const InputScales& scales = candidate.settings.data.inputScales;
  if (candidate.settings.data.learnsFromLabels()) return "learned";
  if (scales.areEqual()) return "equal";
  if (candidate.fromTimeAlone) return "time alone";
  return board.nearCopies.empty() ? "given" : "equal";
}

/// A sum's terms, with their periods alone. Unscaled dates are in years, so those periods are
/// named.
std::string describeKernel(const Settings& settings, const Leaderboard& board) {
  const Kernel& kernel = settings.kernel;
  const bool inYears = board.periodsAreInYears(settings);
  const auto nameOf = [&](double period) {
    return inYears ? InputUnit{.dates = true}.format(period) : formatNumber(period);
  };
  if (!kernel.isSum()) return kernelText(kernel);
  std::vector<std::string> names;
  for (const KernelTerm& term : kernel.terms()) {
    const std::optional<double> period = term.period();
    names.push_back(std::string(term.shape->id) + (period ? " " + nameOf(*period) : "") +
                    (term.get(KernelTerm::kDecayKey) ? " fading" : ""));
  }
  return join(names, " + ");
}

std::string formatScore(const HeldOutLoss& score, const Leaderboard& board) {
  return formatMeasure(board.metric, flipped(board.metric, score.error()), board.task);
}

std::string describeScore(const HeldOutLoss& score, const Leaderboard& board) {
  return formatScore(score, board) + " ± " +
         formatNumber((isShare(board.metric, board.task) ? 100 : 1) * score.standardError(), 2);
}

std::vector<std::string> rowOf(const Candidate& candidate, const Leaderboard& board) {
  const Settings& settings = candidate.settings;
  const std::optional<CandidateTrial>& trial = candidate.trial;
  return {titleOf(candidate.method(), settings) + (candidate.plain ? " (plain)" : "") +
              (settings.data.targetScale == TargetScale::Log ? ", log target" : ""),
          trial ? describeScore(trial->loss, board) : "failed",
          describeKernel(settings, board),
          std::string(settings.data.scaling->id) + (settings.data.calendar ? ", calendar" : ""),
          describeScales(candidate, board),
          trial ? formatSeconds(trial->seconds, 2) : "",
          trial ? formatBytes(trial->bytes) : "",
          trial ? formatCount(trial->foldRows) : "",
          trial ? formatNumber(settings.lengthScale.value()) : "",
          trial ? formatExact(candidate.method().learner->penalty->get(settings).value())
                : candidate.failure};
}

}  // namespace

std::vector<std::vector<std::string>> leaderboardTable(const Leaderboard& board) {
  std::vector<std::vector<std::string>> rows{
      {"method", "validation " + nameOf(board.metric, board.task), "kernel", "scaling",
       "input scales", "time", "size", "rows", "ℓ", "λ or C"}};
  for (const Candidate& candidate : board.candidates) rows.push_back(rowOf(candidate, board));
  for (const auto& [name, score] : {std::pair("Baseline: " + board.seasonName, &board.lastSeason),
                                    {"Baseline: linear", &board.linear},
                                    {"Baseline: constant", &board.constant}}) {
    if (!*score) continue;
    rows.push_back({name, describeScore(**score, board)});
    rows.back().resize(rows[0].size());
  }
  return rows;
}

std::string describeTuning(const Leaderboard& board) {
  const Candidate& winner = *board.winner();
  return describeChoice(winner.settings) + ", with a validation " +
         nameOf(board.metric, board.task) + " of " + formatScore(winner.trial.value().loss, board);
}

std::string explainWinner(const Leaderboard& board) {
  const Candidate& winner = *board.winner();
  const Settings& settings = winner.settings;
  const HeldOutLoss& score = winner.trial.value().loss;
  const auto errorOf = [&](const HeldOutLoss& other) { return formatScore(other, board); };
  std::string text =
      titleOf(winner.method(), settings) + (board.finished ? " wins" : " leads") + ", with the " +
      settings.kernel.name() + " kernel and " +
      (settings.data.scaling == &kNoScaling ? "no" : std::string(settings.data.scaling->id)) +
      " scaling";
  if (settings.data.inputScales.wereLearned) text += ", with learned input scales";
  text += ". ";
  if (settings.data.calendar) text += "Its dates also give their place in the calendar. ";
  if (settings.data.targetScale == TargetScale::Log) text += "It fits the target on a log scale. ";
  text +=
      "Its validation " + nameOf(board.metric, board.task) + " is " + errorOf(score) + ", against ";
  if (const Candidate* plain = board.plain(); plain != nullptr && plain != &winner)
    text += errorOf(plain->trial.value().loss) + " for the plain model and ";
  text += errorOf(board.linear.value()) + " for a linear one.";
  if (board.lastSeason)
    text += " Repeating the " + board.seasonName + " gives " + errorOf(*board.lastSeason) + ".";
  if (!board.nearCopies.empty())
    text += " It leaves out " + quotedList(board.nearCopies) +
            ", as other columns say nearly the same.";
  const bool beaten = board.candidates.size() > 1 && board.candidates[1].trial &&
                      board.candidates[1].trial->loss.error() < score.error();
  if (winner.plain && board.candidates.size() > 1) {
    text += " No other does clearly better, so the plain model stands.";
  } else if (beaten) {
    text += " The next is level with it, but has more near misses.";
  }
  if (!score.isLevelWith(*board.linear, 1)) return text + " A linear model does better.";
  if (board.constant->isLevelWith(score, 1))
    return text + " A constant does as well, so the inputs say little about the target.";
  return board.linear->isLevelWith(score, 1) ? text + " A linear model does at least as well."
                                             : text;
}

}  // namespace bochner
