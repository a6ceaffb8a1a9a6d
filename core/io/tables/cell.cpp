#include "core/io/tables/cell.h"

#include <QDateTime>
#include <QRegularExpression>
#include <cmath>

#include "core/base/dates.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

using Kind = Cell::Kind;

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

Cell numberCell(double value, std::optional<DecimalMark> mark = {}, bool mayGroup = false) {
  constexpr double kLargest = 1e100;
  if (std::isnan(value)) return {Kind::Missing};
  return {std::abs(value) <= kLargest ? Kind::Number : Kind::OutOfRange, value, mark, mayGroup};
}

/// One to three digits, not from 0, then the mark at `at` and exactly three more.
bool looksGrouped(std::string_view text, std::size_t at) {
  const std::size_t first = isDigit(text[0]) ? 0 : 1;
  return text.size() == at + 4 && at > first && at - first <= 3 && text[first] != '0' &&
         std::all_of(text.begin() + at + 1, text.end(), isDigit);
}

/// Numbers with a decimal comma, grouped thousands or a typographic minus.
std::optional<Cell> readLocalNumber(QString text, std::optional<DecimalMark> given) {
  static const QRegularExpression withPoint(
      R"(^[-+]?(\d+|[1-9]\d{0,2}([,' \x{a0}\x{202f}]\d{3})+)(\.\d+)?([eE][-+]?\d+)?$)");
  static const QRegularExpression withComma(
      R"(^[-+]?(\d+|[1-9]\d{0,2}([.' \x{a0}\x{202f}]\d{3})+)(,\d+)?([eE][-+]?\d+)?$)");
  static const QRegularExpression grouping(R"([' \x{a0}\x{202f}])");
  text.replace(u'−', '-');
  const bool point = given != DecimalMark::Comma && withPoint.match(text).hasMatch();
  const bool comma = given != DecimalMark::Point && withComma.match(text).hasMatch();
  if (!point && !comma) return std::nullopt;

  // If both fit, a lone mark is the decimal one until the whole file has been seen.
  const bool marked = text.contains(',') || text.contains('.');
  const bool useComma = comma && (!point || text.contains(','));
  text.remove(grouping).remove(useComma ? '.' : ',').replace(',', '.');
  const std::optional<DecimalMark> mark = useComma ? DecimalMark::Comma : DecimalMark::Point;
  return numberCell(parseNumber(text.toStdString()).value_or(INFINITY),
                    marked ? mark : std::nullopt, point && comma);
}

std::optional<Cell> readDate(const QString& text) {
  static const QRegularExpression yearFirst(
      R"(^(\d{4})[-/](\d\d?)(?:[-/](\d\d?)(?:[T ](\d\d:[\d:.]+) ?(Z|[-+][\d:]+)?)?)?$)");
  static const QRegularExpression unclearDate(
      R"(^(\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})|\d\d?\.?[- ]\p{L}{3,9}\.?[- ]\d{2,4}|)"
      R"(\p{L}{3,9}\.? \d\d?,? \d{4})([ T].*)?$)");

  if (const QRegularExpressionMatch match = yearFirst.match(text); match.hasMatch()) {
    const QDate date(match.captured(1).toInt(), match.captured(2).toInt(),
                     match.hasCaptured(3) ? match.captured(3).toInt() : 1);
    const QString time = match.hasCaptured(4) ? match.captured(4) : "00:00";
    const QString zone = match.hasCaptured(5) ? match.captured(5) : "Z";
    const QDateTime moment =
        QDateTime::fromString(date.toString(Qt::ISODate) + 'T' + time + zone, Qt::ISODate);

    if (!moment.isValid()) return std::nullopt;
    return Cell{Kind::Date, yearsAt(static_cast<double>(moment.toMSecsSinceEpoch()) / 1000)};
  }
  return unclearDate.match(text).hasMatch() ? std::optional(Cell{Kind::UnclearDate}) : std::nullopt;
}

/// The common cases, without regular expressions.
std::optional<Cell> readPlainNumber(std::string_view text, std::optional<DecimalMark> given) {
  if (const std::optional<double> value = parseNumber(text)) {
    const std::size_t point = text.find('.');
    if (point == std::string_view::npos) return numberCell(*value);
    if (given == DecimalMark::Comma) return std::nullopt;
    return numberCell(*value, DecimalMark::Point, looksGrouped(text, point));
  }
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos || comma + 1 == text.size() || given == DecimalMark::Point) {
    return std::nullopt;
  }
  std::string withPoint(text);
  withPoint[comma] = '.';
  const std::optional<double> value = parseNumber(withPoint);
  if (!value) return std::nullopt;
  return numberCell(*value, DecimalMark::Comma, looksGrouped(text, comma));
}

}  // namespace

Cell readCell(std::string_view text, std::optional<DecimalMark> decimalMark) {
  if (const auto cell = readPlainNumber(text, decimalMark)) return *cell;
  if (std::find(kMissingWords.begin(), kMissingWords.end(), text) != kMissingWords.end()) {
    return {Kind::Missing};
  }
  if (std::none_of(text.begin(), text.end(), isDigit)) return {};
  const QString wide = toQt(text).trimmed();
  if (const auto cell = readLocalNumber(wide, decimalMark)) return *cell;
  return readDate(wide).value_or(Cell());
}

bool isDressedNumber(std::string_view text) {
  static const QRegularExpression dressed(
      R"(^[-+(]?\p{Sc}? ?[-+]?[\d.,]*\d(\s?[%‰°\p{Sc}]\p{L}?|\s\p{L}[\p{L}/²³]{0,4}|[kcm]?[gmls]|[-)])?$)",
      QRegularExpression::UseUnicodePropertiesOption);
  return dressed.match(toQt(text)).hasMatch();
}

}  // namespace bochner
