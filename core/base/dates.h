#pragma once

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

}  // namespace bochner
