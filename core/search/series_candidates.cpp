#include "core/search/series_candidates.h"

#include <set>

#include "core/base/errors.h"
#include "core/kernels/kernel_table.h"
#include "core/processes/periodogram.h"
#include "core/search/evidence_tuning.h"
#include "core/settings/fields.h"
#include "core/validation/validator.h"

namespace bochner {
namespace {

/// Whether the times name a zone other than UTC. Its clock may be put forward or back, which no
/// period can follow.
bool hasLocalClock(const Contest& contest) {
  const auto table = contest.request().source.dataset();
  return table && table->inputs[contest.timeColumn().value()].zoneHours.size() > 0;
}

/// Whether the data is a regression with one row at each time, and its kernel is left to the
/// evidence.
bool suitsForecasts(Contest& contest) {
  const Settings& given = contest.request().settings;
  const bool lone = contest.board().columns.size() == 1;
  if (!contest.timeColumn() || contest.board().task != Task::Regression ||
      contest.holds(fields::kKernel) || contest.holds(fields::kLengthScale) ||
      !given.fitting.isRidge())
    return false;
  if (contest.holds(fields::kMethods) &&
      !(given.methods[0]->takesLambda() && given.methods[0]->canUse(kPeriodic)))
    return false;
  if (contest.start().data.learnsFromLabels() || contest.start().data.calendar ||
      (contest.holds(fields::kInputScales) && (!lone || given.data.learnsFromLabels())))
    return false;
  if (hasLocalClock(contest) && !contest.holds(fields::kCalendar) &&
      !contest.holds(fields::kScaling))
    return false;
  const std::vector<Index>& times =
      contest.rows().under(contest.start(), contest.execution())->train.times;
  return lone || std::set(times.begin(), times.end()).size() == times.size();
}

/// The rows, with time as their only input.
PreparedData alongTime(PreparedData rows, const Contest& contest) {
  const Index input = rows.schema->encoder.sources()[contest.timeColumn().value()].inputs.begin;
  rows.train.inputs = rows.train.inputs.columns({input, 1});
  return rows;
}

/// The rows that come before every stretch that is forecast.
PreparedData earliestRows(const Settings& settings, Contest& contest) {
  SearchRows& rows = contest.rows();
  return alongTime(Validator(rows.under(settings, contest.execution()), rows.plan())
                       .rowsOfFold(rows.plan().folds() - 1, rows.mostRows()),
                   contest);
}

/// The sets of seasons to try: none, those that the periodogram shows and, for dates in years, the
/// calendar's. A periodogram would need several more cycles to find those.
std::vector<std::vector<KernelTerm>> seasonsToTry(const Examples& train, double span, bool inYears,
                                                  const Execution& execution) {
  const DenseRows times = train.inputs.dense();
  const std::vector<double> periods = Periodogram(times, train.targets, execution).periods();
  const auto season = [](double period, double decay) {
    return KernelTerm{&kPeriodic, {period, decay}, 1, 0.1, true};
  };
  std::vector<std::vector<KernelTerm>> seasons(1);
  if (!periods.empty())
    seasons.insert(seasons.end(), {{season(periods[0], INFINITY)}, {season(periods[0], span)}});
  if (periods.size() > 1)
    seasons.push_back({season(periods[0], 2 * span), season(periods[1], 2 * span)});
  std::vector<KernelTerm> calendar;
  for (const double period : inYears ? seasonsThatRecur({times.col(0).begin(), times.col(0).end()})
                                     : std::vector<double>())
    calendar.push_back(season(period, INFINITY));
  const bool found = calendar.size() == 1 && !periods.empty() &&
                     std::abs(calendar[0].period().value() / periods[0] - 1) < 0.01;
  if (!calendar.empty() && !found) seasons.push_back(calendar);
  return seasons;
}

Settings fittedTo(const PreparedData& rows, const Settings& settings, const Contest& contest,
                  const Execution& execution) {
  const EvidenceOptions free{.lambda = !contest.holds(fields::kLambda), .slowTrend = true};
  return withFittedKernel(settings,
                          fitByEvidence({settings.kernel, settings.lambda}, free, rows, execution));
}

}  // namespace

// Unless the best seasons are far behind, they are tried with the other trends too, and on a log
// scale, on which seasons that grow with the trend stay the same.
void enterForecasts(Contest& contest) {
  if (!suitsForecasts(contest)) return;
  Settings settings = contest.start();
  if (!contest.holds(fields::kScaling)) settings.data.scaling = &kNoScaling;
  if (!contest.holds(fields::kLambda)) settings.lambda = 1e-3;
  if (const std::size_t columns = contest.board().columns.size(); columns > 1) {
    settings.data.inputScales = {std::vector<double>(columns)};
    settings.data.inputScales.factors[contest.timeColumn().value()] = 1;
  }
  const auto enter = [&](const Settings& start) {
    Candidate candidate = contest.candidatesWith(start).at(0);
    candidate.fromTimeAlone = true;
    contest.enter(std::move(candidate), "Fitting trend and seasons",
                  {&fields::kLengthScale, &fields::kLambda},
                  [&](Settings& fitted, const Execution& execution) {
                    fitted = fittedTo(earliestRows(fitted, contest), fitted, contest, execution);
                  });
  };

  const Examples earliest = earliestRows(settings, contest).train;
  const double span =
      std::max(earliest.inputs.dense().maxCoeff() - earliest.inputs.dense().minCoeff(), 1e-20);
  const auto seasons = seasonsToTry(earliest, span, contest.board().periodsAreInYears(settings),
                                    contest.execution().quiet());
  const std::size_t first = contest.board().candidates.size();
  std::vector<Kernel> kernels;
  const auto enterTerms = [&](std::vector<KernelTerm> terms) {
    settings.kernel = kernels.emplace_back(std::move(terms));
    enter(settings);
  };
  const auto bestKernel = [&] { return kernels.at(contest.byLoss(first).at(0) - first); };
  const std::span trends(contest.request().budget.trends);
  for (std::vector<KernelTerm> terms : seasons) {
    terms.insert(terms.begin(), {trends[0], {}, span, 1, true});
    terms.push_back({&kMatern32, {}, span / 50, 0.05, true});
    enterTerms(terms);
  }
  constexpr double kFarBehind = 2;
  if (contest.leader(first).loss() > kFarBehind * contest.leader().loss()) return;
  for (const KernelShape* trend : trends.subspan(1)) {
    std::vector<KernelTerm> terms = bestKernel().terms();
    terms[0].shape = trend;
    enterTerms(terms);
  }
  if (!contest.mayTakeLogarithm()) return;
  settings.kernel = bestKernel();
  settings.data.targetScale = TargetScale::Log;
  enter(settings);
}

void refitForecast(Leaderboard& board, Contest& contest) {
  Candidate& winner = board.candidates.at(0);
  if (!winner.fromTimeAlone) return;
  const Execution quiet = contest.execution().quiet();
  try {
    winner.settings = fittedTo(
        alongTime(prepareTrainingRows(contest.request().source, winner.settings, quiet), contest),
        winner.settings, contest, quiet);
  } catch (const Error&) {
    // The fit to the earliest rows stands.
  }
}

}  // namespace bochner
