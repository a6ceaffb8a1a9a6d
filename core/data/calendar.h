#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace bochner {

/// A date's place in one of the calendar's cycles, by the local clock.
enum class CalendarPart {
  Hour,      ///< The hours since midnight, from 0 up to 24.
  Weekday,   ///< From 0 for Monday to 6 for Sunday.
  Day,       ///< The day of the month, from 1.
  DaysLeft,  ///< The days after this one in its month.
  Month,     ///< The month from 1, plus a 31st for each day of it that has gone.
};

/// Saved models store these names.
constexpr std::array<std::string_view, 5> kCalendarPartIds{"hour", "weekday", "day of month",
                                                           "days left in month", "month"};

/// The part of a date that is given in years (see dates.h). It is NaN for a missing date.
double partOfDate(CalendarPart part, double years);

/// The parts whose cycles these dates sample finely enough, and see come round again.
std::vector<CalendarPart> partsThatRecur(std::vector<double> years);

/// The lengths in years of the day, the week and the year, as far as the dates see those recur.
std::vector<double> seasonsThatRecur(std::vector<double> years);

}  // namespace bochner
