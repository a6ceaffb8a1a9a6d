#pragma once

#include <string>

namespace bochner {

/// A date is held as a number of years: 1970, and then one for each 365.2425 days since that began,
/// in UTC.
constexpr double kSecondsPerYear = 365.2425 * 86'400;

constexpr double yearsAt(double unixSeconds) {
  return 1970 + unixSeconds / kSecondsPerYear;
}
constexpr double unixSecondsAt(double years) {
  return (years - 1970) * kSecondsPerYear;
}

/// "2024-01-31 14:30:00", in UTC.
std::string momentText(double unixSeconds);

}  // namespace bochner
