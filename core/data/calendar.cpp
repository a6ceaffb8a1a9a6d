#include "core/data/calendar.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "core/base/dates.h"
#include "core/base/median.h"

namespace bochner {
namespace {

constexpr double kDay = kSecondsPerDay / kSecondsPerYear;

/// The different dates, in order, and how they are spaced.
struct Sampling {
  explicit Sampling(std::vector<double> years) : dates(std::move(years)) {
    std::erase_if(dates, [](double date) { return std::isnan(date); });
    std::ranges::sort(dates);
    dates.erase(std::unique(dates.begin(), dates.end()), dates.end());
    std::vector<double> steps;
    for (std::size_t k = 1; k < dates.size(); ++k) steps.push_back(dates[k] - dates[k - 1]);
    usualStep = medianOf(steps);
  }

  bool sees(double period) const {
    return dates.size() > 1 && 1.9 * usualStep < period &&
           1.1 * period < dates.back() - dates.front();
  }

  bool varies(CalendarPart part) const {
    return std::ranges::any_of(
        dates, [&](double date) { return partOfDate(part, date) != partOfDate(part, dates[0]); });
  }

  std::vector<double> dates;
  double usualStep = 0;
};

}  // namespace

double partOfDate(CalendarPart part, double years) {
  using namespace std::chrono;
  if (!(years > 1 && years < 9999)) return NAN;
  // A date in years is good to some microseconds, so midnight may be held as just before it.
  const double seconds = std::round(unixSecondsAt(years));
  const double dayNumber = std::floor(seconds / kSecondsPerDay);
  const sys_days midnight{days(static_cast<int>(dayNumber))};
  const year_month_day date(midnight);
  const double day = static_cast<unsigned>(date.day());
  switch (part) {
    case CalendarPart::Hour:
      return (seconds - kSecondsPerDay * dayNumber) / 3600;
    case CalendarPart::Weekday:
      return weekday(midnight).iso_encoding() - 1;
    case CalendarPart::Day:
      return day;
    case CalendarPart::DaysLeft:
      return static_cast<unsigned>((date.year() / date.month() / last).day()) - day;
    case CalendarPart::Month:
      break;
  }
  return static_cast<unsigned>(date.month()) + (day - 1) / 31;
}

std::vector<CalendarPart> partsThatRecur(std::vector<double> years) {
  using enum CalendarPart;
  const Sampling sampling(std::move(years));
  std::vector<CalendarPart> parts;
  for (const auto& [part, period] : {std::pair(Hour, kDay),
                                     {Weekday, 7 * kDay},
                                     {Day, 30 * kDay},
                                     {DaysLeft, 30 * kDay},
                                     {Month, 1.0}}) {
    // Dates with a time of day show it however far apart they are.
    const bool seen = sampling.sees(period) || (part == Hour && sampling.usualStep > kDay / 2);
    if (seen && sampling.varies(part)) parts.push_back(part);
  }
  return parts;
}

std::vector<double> seasonsThatRecur(std::vector<double> years) {
  const Sampling sampling(std::move(years));
  std::vector<double> periods{kDay, 7 * kDay, 1};
  std::erase_if(periods, [&](double period) { return !sampling.sees(period); });
  return periods;
}

}  // namespace bochner
