#pragma once

#include <string>

namespace bochner {

constexpr double kSecondsPerDay = 86'400;

/// A date is held as a number of years: 1970, plus one for every 365.2425 days since the start of
/// 1970 in UTC.
constexpr double kSecondsPerYear = 365.2425 * kSecondsPerDay;

constexpr double yearsAt(double unixSeconds) {
  return 1970 + unixSeconds / kSecondsPerYear;
}
constexpr double unixSecondsAt(double years) {
  return (years - 1970) * kSecondsPerYear;
}

/// A Unix time as text in UTC, such as "2024-01-31 14:30:00".
std::string momentText(double unixSeconds);

}  // namespace bochner
