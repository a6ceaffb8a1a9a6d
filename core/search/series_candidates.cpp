#include "core/search/series_candidates.h"

#include "core/base/dates.h"
#include "core/base/errors.h"
#include "core/base/median.h"
#include "core/kernels/kernel_table.h"
#include "core/processes/periodogram.h"
#include "core/search/evidence_tuning.h"
#include "core/settings/fields.h"
#include "core/validation/validator.h"

namespace bochner {
namespace {

/// The calendar's periods, in years, that the series samples finely enough and sees repeat. A
/// periodogram would need several more cycles to find them.
std::vector<double> calendarPeriodsIn(const Vector& years) {
  constexpr double kDay = 86'400 / kSecondsPerYear;
  std::vector<double> sorted(years.begin(), years.end());
  std::ranges::sort(sorted);
  std::vector<double> steps;
  for (std::size_t k = 1; k < sorted.size(); ++k) {
    if (sorted[k] > sorted[k - 1]) steps.push_back(sorted[k] - sorted[k - 1]);
  }
  if (steps.empty()) return {};
  std::vector<double> periods{kDay, 7 * kDay, 1};
  std::erase_if(periods, [step = medianOf(steps), span = sorted.back() - sorted.front()](
                             double period) { return period < 3 * step || period > span / 1.2; });
  return periods;
}

}  // namespace

std::vector<Kernel> seriesKernels(const Examples& train, bool inYears,
                                  std::span<const KernelShape* const> trends,
                                  const Execution& execution) {
  const DenseRows times = train.inputs.dense();
  const double span = std::max(times.maxCoeff() - times.minCoeff(), 1e-20);
  const std::vector<double> periods = Periodogram(times, train.targets, execution).periods();
  const auto season = [&](std::size_t rank, double decay) {
    return KernelTerm{&kPeriodic, {periods[rank], decay}, 1, 0.1, true};
  };
  std::vector<std::vector<KernelTerm>> seasons(1);
  if (!periods.empty()) seasons.insert(seasons.end(), {{season(0, INFINITY)}, {season(0, span)}});
  if (periods.size() > 1) seasons.push_back({season(0, 2 * span), season(1, 2 * span)});
  std::vector<KernelTerm> calendar;
  for (const double period : inYears ? calendarPeriodsIn(times.col(0)) : std::vector<double>())
    calendar.push_back({&kPeriodic, {period, INFINITY}, 1, 0.1, true});
  if (!calendar.empty()) seasons.push_back(calendar);

  std::vector<Kernel> kernels;
  for (const KernelShape* trend : trends) {
    for (std::vector<KernelTerm> terms : seasons) {
      terms.insert(terms.begin(), {trend, {}, span, 1, true});
      terms.push_back({&kMatern32, {}, span / 50, 0.05, true});
      kernels.emplace_back(std::move(terms));
    }
  }
  return kernels;
}

int fitForecast(Candidate& candidate, SearchRows& rows, FieldSet held, const Round& round,
                const Execution& execution) {
  const EvidenceOptions free{.lambda = !held.contains(&fields::kLambda), .slowTrend = true};
  held.insert({&fields::kLengthScale, &fields::kLambda});
  Settings& settings = candidate.settings;
  try {
    const auto all = rows.with(*settings.data.scaling, settings.data.targetScale, execution);
    const PreparedData earlier = Validator(all, rows.plan()).rowsOfFold(0, rows.mostRows());
    const double lambda = free.lambda ? 1e-3 : settings.lambda;
    settings = withFittedKernel(settings,
                                fitByEvidence({settings.kernel, lambda}, free, earlier, execution));
    return climb(candidate, rows, held, round, {}, execution);
  } catch (const Error& error) {
    candidate.failure = error.what();
    return 0;
  }
}

void refitForecast(Settings& winner, const DataSource& source, const FieldSet& held,
                   const Execution& execution) {
  const EvidenceOptions free{.lambda = !held.contains(&fields::kLambda), .slowTrend = true};
  const PreparedData all = prepareTrainingRows(source, winner, execution);
  try {
    winner = withFittedKernel(winner,
                              fitByEvidence({winner.kernel, winner.lambda}, free, all, execution));
  } catch (const Error&) {
    // The fit to the earlier rows stands.
  }
}

}  // namespace bochner
