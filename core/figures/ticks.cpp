#include "core/figures/ticks.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>

#include "core/base/dates.h"
#include "core/base/text.h"

namespace bochner {

namespace {

double magnitudeOf(Interval range) {
  return std::max(-range.low, range.high);
}

std::vector<double> multiplesIn(Interval range, double step) {
  std::vector<double> multiples;
  for (std::int64_t k = std::llround(std::ceil(range.low / step));
       static_cast<double>(k) * step <= range.high; ++k)
    multiples.push_back(static_cast<double>(k) * step);
  return multiples;
}

/// The multiples of the finest round step that gives no more than `most`. If that gives only one,
/// the first and last multiples of the next finer step are taken.
std::vector<double> roundValuesIn(Interval range, int most) {
  std::vector<double> finer;
  for (int power = static_cast<int>(std::floor(std::log10(range.length() / most))) - 1;; ++power) {
    for (const double times : {1, 2, 5}) {
      std::vector<double> values = multiplesIn(range, times * std::pow(10, power));
      if (values.size() < 2) return {finer.front(), finer.back()};
      if (std::ssize(values) <= most) return values;
      finer = std::move(values);
    }
  }
}

std::string tickText(double value, int digits = 10) {
  value = rounded(value, digits);
  // Four digits are not grouped, as they may be a year.
  const bool grouped = value == std::round(value) && std::abs(value) >= 1e4 &&
                       std::abs(value) < std::pow(10, digits);
  const std::string text =
      grouped ? formatCount(std::llround(std::abs(value))) : formatNumber(std::abs(value), digits);
  return value < 0 ? "−" + text : text;
}

Ruler numberRuler(Interval range, int most) {
  constexpr double kMostOffsetOverLength = 1e4;
  Ruler ruler;
  double origin = 0;
  if (magnitudeOf(range) > kMostOffsetOverLength * range.length()) {
    const double unit = std::pow(10, std::ceil(std::log10(range.length())) + 1);
    origin = rounded(unit * std::round(range.at(0.5) / unit), 15);
    ruler.labelEnding = (origin > 0 ? " − " : " + ") + tickText(std::abs(origin), 15);
  }
  for (const double value : roundValuesIn({range.low - origin, range.high - origin}, most))
    ruler.ticks.push_back({origin + value, tickText(value)});
  return ruler;
}

// The lengths of momentText() up to each of its parts.
constexpr std::size_t kToYear = 4, kToMonth = 7, kToDay = 10, kToMinute = 16, kToSecond = 19;

/// The starts of every so many months, in Unix seconds.
std::vector<double> monthsIn(Interval years, int step) {
  using namespace std::chrono;
  std::vector<double> starts;
  for (const double count : multiplesIn({12 * years.low - 1, 12 * years.high + 1}, step)) {
    const auto whole = static_cast<int>(count);
    const sys_days first = year(whole / 12) / (whole % 12 + 1) / 1;
    const double start = kSecondsPerDay * static_cast<double>(first.time_since_epoch().count());
    if (years.contains(yearsAt(start))) starts.push_back(start);
  }
  return starts;
}

Ruler momentRuler(std::vector<double> moments, std::size_t length, int most) {
  if (std::ssize(moments) > most) moments = {moments.front(), moments.back()};
  Ruler ruler;
  const std::string firstDay = momentText(moments.front()).substr(0, kToDay);
  const bool oneDay = length > kToDay && momentText(moments.back()).starts_with(firstDay);
  const bool oneYear =
      length > kToDay && momentText(moments.back()).starts_with(firstDay.substr(0, kToYear));
  if (length > kToDay)
    ruler.labelEnding =
        oneYear ? ", " + firstDay.substr(0, oneDay ? kToDay : kToYear) + " UTC" : ", UTC";
  const std::size_t skipped = oneDay ? kToDay + 1 : oneYear ? kToYear + 1 : 0;
  for (const double moment : moments)
    ruler.ticks.push_back({yearsAt(moment), momentText(moment).substr(skipped, length - skipped)});
  return ruler;
}

Ruler dateRuler(Interval years, int most) {
  const Interval seconds{unixSecondsAt(years.low), unixSecondsAt(years.high)};
  // From the coarsest step, until the next would give too many.
  std::vector<double> best;
  std::size_t bestLength = 0;
  const auto accepts = [&](std::vector<double> moments, std::size_t length) {
    if (best.size() >= 2 && std::ssize(moments) > most) return false;
    best = std::move(moments);
    bestLength = length;
    return true;
  };
  bool goesOn = true;
  for (const int months : {24'000, 12'000, 6000, 2400, 1200, 600, 240, 120, 60, 24, 12, 6, 3, 1})
    goesOn = goesOn && accepts(monthsIn(years, months), months >= 12 ? kToYear : kToMonth);
  for (const double step : {1'209'600, 604'800, 172'800, 86'400, 43'200, 21'600, 10'800, 3600, 1800,
                            900, 300, 120, 60, 30, 15, 5, 2, 1})
    goesOn = goesOn && accepts(multiplesIn(seconds, step), step >= kSecondsPerDay ? kToDay
                                                           : step >= 60           ? kToMinute
                                                                                  : kToSecond);
  return best.size() >= 2 ? momentRuler(best, bestLength, most) : numberRuler(years, most);
}

bool showsDates(const Axis& axis) {
  return axis.dates && axis.range.low >= 1 && axis.range.high < 9999;
}

}  // namespace

Ruler rulerOf(const Axis& axis, int most) {
  if (!std::isnormal(axis.range.length() / 1e4) || axis.range.empty()) return {};
  return (showsDates(axis) ? dateRuler : numberRuler)(axis.range, std::max(most, 2));
}

std::string formatWithin(double value, Interval range, int digits) {
  const double shared = std::floor(std::log10(magnitudeOf(range) / range.length()));
  if (!(shared >= 1)) return formatNumber(value, digits);
  return formatExact(rounded(value, digits + static_cast<int>(std::min(shared, 17.0 - digits))));
}

std::string formatOn(const Axis& axis, double value) {
  if (!showsDates(axis)) return formatWithin(value, axis.range, 4);
  return momentText(unixSecondsAt(value))
      .substr(0, axis.range.length() > 0.25 ? kToDay : kToSecond);
}

}  // namespace bochner
