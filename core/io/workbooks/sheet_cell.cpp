#include "core/io/workbooks/sheet_cell.h"

#include <QString>

#include "core/base/dates.h"
#include "core/base/parse_number.h"

namespace bochner {
namespace {

/// ".58" for 580,000 microseconds, and nothing for none.
std::string fractionText(std::int64_t microseconds) {
  std::string text = QString::asprintf(".%06d", static_cast<int>(microseconds)).toStdString();
  return text.erase(text.find_last_not_of("0.") + 1);
}

}  // namespace

SheetCell SheetCell::number(std::string_view digits, bool shownAsPercentage) {
  const double value = parseNumber(trimmed(digits)).value_or(NAN);
  if (!(std::abs(value) <= WrittenNumber::kLargest)) return {std::string(digits)};
  return {std::string(digits),
          {shownAsPercentage ? StoredCell::Type::Percentage : StoredCell::Type::Number, value}};
}

// A count of days in a double is good to the millisecond, and its further digits are rounding.
SheetCell SheetCell::date(double unixSeconds) {
  const double years = yearsAt(unixSeconds);
  if (!(years > 1 && years < 10'001)) return {formatExact(years)};
  const double milliseconds = std::round(1000 * unixSeconds);
  const double whole = std::floor(milliseconds / 1000);
  std::string text =
      momentText(whole) + fractionText(1000 * nearestWhole(milliseconds - 1000 * whole));
  if (text.ends_with(" 00:00:00")) text.erase(text.find(' '));
  return {std::move(text), {StoredCell::Type::Date, yearsAt(milliseconds / 1000)}};
}

SheetCell SheetCell::isoDate(std::string_view text) {
  const std::optional<WrittenDate> written = readDate(text);
  return written && written->standard ? date(unixSecondsAt(written->in(DateOrder::YearFirst)))
                                      : SheetCell{std::string(text)};
}

SheetCell SheetCell::duration(double seconds) {
  constexpr double kLongest = 3600 * 1e7;
  if (!(std::abs(seconds) < kLongest)) return {formatExact(seconds / 3600)};
  // Ten microseconds are well above the rounding of a count of days.
  const std::int64_t microseconds = 10 * std::llround(1e5 * std::abs(seconds));
  const std::int64_t whole = microseconds / 1'000'000;
  const QString clock =
      QString::asprintf("%s%d:%02d:%02d", seconds < 0 ? "-" : "", static_cast<int>(whole / 3600),
                        static_cast<int>(whole / 60 % 60), static_cast<int>(whole % 60));
  return {clock.toStdString() + fractionText(microseconds % 1'000'000),
          {StoredCell::Type::Duration,
           std::copysign(static_cast<double>(microseconds) / 3600e6, seconds)}};
}

SheetCell SheetCell::error(std::string_view name) {
  return {std::string(name), {StoredCell::Type::Error}};
}

}  // namespace bochner
