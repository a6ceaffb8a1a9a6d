#include "core/io/cells/number_cell.h"

#include <QRegularExpression>
#include <cmath>

#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

/// One to three digits, not from 0, then the mark at `at` and exactly three more.
bool looksGrouped(std::string_view text, std::size_t at) {
  const std::size_t first = isDigit(text[0]) ? 0 : 1;
  return text.size() == at + 4 && at > first && at - first <= 3 && text[first] != '0' &&
         std::all_of(text.begin() + at + 1, text.end(), isDigit);
}

std::optional<WrittenNumber> readUngrouped(std::string_view text) {
  if (const std::optional<double> value = parseNumber(text)) {
    const std::size_t point = text.find('.');
    if (point == std::string_view::npos) return WrittenNumber{*value};
    return WrittenNumber{*value, DecimalMark::Point, looksGrouped(text, point)};
  }
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos || comma + 1 == text.size()) return std::nullopt;
  std::string withPoint(text);
  withPoint[comma] = '.';
  const std::optional<double> value = parseNumber(withPoint);
  if (!value) return std::nullopt;
  return WrittenNumber{*value, DecimalMark::Comma, looksGrouped(text, comma)};
}

std::optional<WrittenNumber> readGrouped(QString text) {
  // One number groups in one way, so the comma of 16 884,924 is decimal. Indian numbers group by
  // twos above the thousands.
  static const QRegularExpression withPoint(
      R"(^([1-9]\d{0,2}((,\d{3})+|(['’ \x{a0}\x{202f}]\d{3})+)|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?([eE][-+]?\d+)?$)");
  static const QRegularExpression withComma(
      R"(^[1-9]\d{0,2}((\.\d{3})+|(['’ \x{a0}\x{202f}]\d{3})+)(,\d+)?([eE][-+]?\d+)?$)");
  static const QRegularExpression grouping(R"(['’ \x{a0}\x{202f}])");
  const bool point = withPoint.match(text).hasMatch();
  if (!point && !withComma.match(text).hasMatch()) return std::nullopt;
  std::optional<DecimalMark> mark;
  if (text.contains(',') || text.contains('.'))
    mark = point ? DecimalMark::Point : DecimalMark::Comma;
  text.remove(grouping).remove(point ? ',' : '.').replace(',', '.');
  return WrittenNumber{parseNumber(text.toStdString()).value(), mark};
}

/// 18:30, 6:30 PM, -3:30 and 9000:00:00; and 1:09.58, whose fraction shows that it has no hours.
std::optional<NumberWithUnit> readClock(const QString& text) {
  static const QRegularExpression clock(
      R"(^-?(?|(\d{1,7}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?: ?([AaPp])[Mm])?|)"
      R"(()(\d{1,4}):([0-5]\d\.\d+))$)");
  const QRegularExpressionMatch match = clock.match(text);
  if (!match.hasMatch()) return std::nullopt;
  int hours = match.captured(1).toInt();
  if (match.hasCaptured(4)) hours = hours % 12 + (match.captured(4).toLower() == "p" ? 12 : 0);
  const double value =
      hours + match.captured(2).toDouble() / 60 + match.captured(3).toDouble() / 3600;
  return NumberWithUnit{{text.startsWith('-') ? -value : value},
                        std::string(NumberWithUnit::kClock)};
}

}  // namespace

std::optional<WrittenNumber> readPlainNumber(std::string_view text) {
  const std::optional<WrittenNumber> number = readUngrouped(text);
  return number && std::abs(number->value) <= WrittenNumber::kLargest ? number : std::nullopt;
}

std::optional<NumberWithUnit> readNumberWithUnit(std::string_view text) {
  if (const auto number = readUngrouped(text))
    return std::isnan(number->value) ? std::nullopt : std::optional(NumberWithUnit{*number});

  // Letters that touch the number must be a well-known unit, or codes such as 12A would pass.
  static const QRegularExpression dressed(
      R"(^(?<sign>[-+]?)(?<before>[A-Z]{0,2}\p{Sc}|(?:USD|EUR|GBP|CHF) )?\s*(?<inner>[-+]?))"
      R"((?<digits>[.,]?[0-9](?:[0-9.,'’ \x{a0}\x{202f}]*[0-9])?\.?(?:[eE][-+]?[0-9]+)?))"
      R"((?<after>\s*(?:[%‰\p{Sc}]|°[CF]?|\*+|\([a-zA-Z]\)|\[[a-z]\])|\s+\p{L}[\p{L}/²³]{0,7}|)"
      R"([kcmn]?[gmls]|[kKM]|[kMGT]B|kW|lbs?|cc|hp|ft|min)?$)",
      QRegularExpression::UseUnicodePropertiesOption);
  QString wide = toQt(text).trimmed().replace(u'−', '-');
  if (wide.contains(':')) return readClock(wide);
  const bool bracketed = wide.startsWith('(') && wide.endsWith(')');
  if (bracketed) wide = wide.mid(1, wide.size() - 2);
  const QRegularExpressionMatch match = dressed.match(wide);
  const QString sign = match.captured("sign") + match.captured("inner") + (bracketed ? "-" : "");
  if (!match.hasMatch() || sign.size() > 1) return std::nullopt;

  const QString digits = match.captured("digits");
  std::optional<WrittenNumber> number = readUngrouped(digits.toStdString());
  if (!number) number = readGrouped(digits);
  if (!number) return std::nullopt;
  if (sign == "-") number->value = -number->value;
  return NumberWithUnit{
      *number,
      (match.captured("before").trimmed() + match.captured("after").trimmed()).toStdString()};
}

bool isClockOfTwoParts(std::string_view text) {
  return std::ranges::count(text, ':') == 1 && text.find('.') == std::string_view::npos;
}

bool isFlag(std::string_view unit) {
  static const QRegularExpression flag(R"(^([bcdefnprsuz]{1,3}|\*+|\(.\)|\[.\])$)");
  return flag.match(toQt(unit)).hasMatch();
}

bool isCurrency(std::string_view unit) {
  static const QRegularExpression currency(R"(\p{Sc}$)");
  return currency.match(toQt(unit)).hasMatch();
}

}  // namespace bochner
