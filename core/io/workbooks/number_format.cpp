#include "core/io/workbooks/number_format.h"

#include <QRegularExpression>

#include "core/base/dates.h"
#include "core/io/files/qt_text.h"

namespace bochner {

Shown shownByBuiltIn(Index id) {
  const auto within = [id](Index low, Index high) { return low <= id && id <= high; };
  if (within(9, 10) || within(67, 68)) return Shown::Percentage;
  if (id == 46 || id == 79) return Shown::Duration;
  if (within(18, 21) || within(32, 35) || within(45, 47) || within(75, 76) || within(78, 80))
    return Shown::Clock;
  return within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81) ? Shown::Date
                                                                              : Shown::Number;
}

Shown shownByCode(std::string_view code) {
  // Quoted and escaped text, colours and locales say nothing; but [h] is a count of hours.
  static const QRegularExpression literal(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general)");
  const QString letters = toQt(code).toLower().remove(literal);
  if (letters.contains('%')) return Shown::Percentage;
  if (letters.contains('y') || letters.contains('d')) return Shown::Date;
  if (letters.contains('[')) return Shown::Duration;
  if (letters.contains('h') || letters.contains('s')) return Shown::Clock;
  return letters.contains('m') ? Shown::Date : Shown::Number;
}

SheetCell cellShownAs(Shown shown, std::string_view digits, bool from1904) {
  constexpr double kMostDaysOfAClock = 10'000;  // Past this, a date is shown by its time alone.
  SheetCell cell = SheetCell::number(digits, shown == Shown::Percentage);
  if (cell.stored.type != StoredCell::Type::Number || shown == Shown::Number) return cell;
  const double days = cell.stored.value;
  // The count from 1900 has a 29 February that never was. Earlier days count back without it.
  const double daysTo1970 = from1904 ? 24'107 : days >= 0 && days < 61 ? 25'568 : 25'569;
  SheetCell timed = shown == Shown::Duration || (shown == Shown::Clock && days < kMostDaysOfAClock)
                        ? SheetCell::duration(kSecondsPerDay * days)
                        : SheetCell::date(kSecondsPerDay * (days - daysTo1970));
  return timed.stored.type == StoredCell::Type::Text ? cell : timed;
}

}  // namespace bochner
