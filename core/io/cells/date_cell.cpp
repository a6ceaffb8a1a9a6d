#include "core/io/cells/date_cell.h"

#include <QDate>
#include <QHash>
#include <QLocale>
#include <QRegularExpression>
#include <cmath>

#include "core/base/dates.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr double kNoDate = NAN;

/// Two digits are a year from 1969 to 2068, as in POSIX.
int yearOf(const QString& digits) {
  const int year = digits.toInt();
  return digits.size() > 2 ? year : year + (year < 69 ? 2000 : 1900);
}

/// By its English name, or the first three letters or more of that; 0 if there is none.
int monthNamed(const QString& name) {
  for (int month = 1; month <= 12; ++month) {
    if (QLocale::c().monthName(month).startsWith(name, Qt::CaseInsensitive)) return month;
  }
  return 0;
}

double yearsOf(int year, int month, int day, double seconds) {
  const QDate date(year, month, day);
  if (!date.isValid()) return kNoDate;
  return yearsAt(86'400 * static_cast<double>(QDate(1970, 1, 1).daysTo(date)) + seconds);
}

WrittenDate inAnyOrder(double years) {
  return {{years, years, years}};
}

/// Rewrites a zone's abbreviation as its offset, and 20240131T0930 with its dashes and colons.
void useStandardForm(QString& text) {
  static const QHash<QString, QString> offsets{
      {"WET", "+00"},  {"WEST", "+01"},  {"BST", "+01"},    {"CET", "+01"},  {"MEZ", "+01"},
      {"CEST", "+02"}, {"MESZ", "+02"},  {"EET", "+02"},    {"SAST", "+02"}, {"EEST", "+03"},
      {"MSK", "+03"},  {"IST", "+0530"}, {"HKT", "+08"},    {"SGT", "+08"},  {"AWST", "+08"},
      {"JST", "+09"},  {"KST", "+09"},   {"ACST", "+0930"}, {"AEST", "+10"}, {"ACDT", "+1030"},
      {"AEDT", "+11"}, {"NZST", "+12"},  {"NZDT", "+13"},   {"BRT", "-03"},  {"ADT", "-03"},
      {"AST", "-04"},  {"EDT", "-04"},   {"EST", "-05"},    {"CDT", "-05"},  {"CST", "-06"},
      {"MDT", "-06"},  {"MST", "-07"},   {"PDT", "-07"},    {"PST", "-08"},  {"AKDT", "-08"},
      {"AKST", "-09"}, {"HST", "-10"}};
  static const QRegularExpression basic(R"(^(\d{4})(\d\d)(\d\d)[T ](\d\d):?(\d\d):?(\d\d)?)");
  if (text.endsWith('T') || text.endsWith('Z') || text.endsWith('K')) {
    const qsizetype zone = text.lastIndexOf(' ') + 1;
    if (const auto offset = offsets.find(text.mid(zone)); zone > 0 && offset != offsets.end())
      text.replace(zone, text.size(), *offset);
  }
  if (text.size() < 13 || (text[8] != 'T' && text[8] != ' ')) return;
  if (const QRegularExpressionMatch match = basic.match(text); match.hasMatch())
    text.replace(basic, match.hasCaptured(6) ? R"(\1-\2-\3T\4:\5:\6)" : R"(\1-\2-\3T\4:\5)");
}

struct WrittenTime {
  double seconds = 0;  ///< Since midnight in UTC.
  double zoneHours = 0;
};

/// Takes the time off the end of the text.
WrittenTime takeTime(QString& text) {
  static const QRegularExpression time(
      R"((?:T|,? +)([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?: ?([AaPp])[Mm])?)"
      R"( ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$)");
  const QRegularExpressionMatch match = time.match(text);
  if (!match.hasMatch()) return {};
  const auto part = [&](int k) { return match.capturedView(k).toInt(); };
  int hours = part(1);
  if (match.hasCaptured(4)) hours = hours % 12 + (match.captured(4).toLower() == "p" ? 12 : 0);
  const int ahead = (match.capturedView(5) == u"-" ? -1 : 1) * (60 * part(6) + part(7));
  const double seconds = std::round(1000 * match.capturedView(3).toDouble()) / 1000;
  text = text.left(match.capturedStart());
  return {60 * (60 * hours + part(2) - ahead) + seconds, ahead / 60.0};
}

/// 2024-01-31, 2024/1, 2024.01.31, 2024M01 and 2024-Q1.
std::optional<WrittenDate> readYearFirst(const QString& text, double seconds) {
  static const QRegularExpression standard(R"(^(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?$)");
  static const QRegularExpression other(R"(^(\d{4})(?|\.(\d\d?)\.(\d\d?)|[- ]?M(\d\d))$)");
  static const QRegularExpression quarter(R"(^(\d{4})[- ]?Q([1-4])$)");
  for (const QRegularExpression* form : {&standard, &other, &quarter}) {
    const QRegularExpressionMatch match = form->match(text);
    if (!match.hasMatch()) continue;
    const int period = match.capturedView(2).toInt();
    WrittenDate date = inAnyOrder(
        yearsOf(match.capturedView(1).toInt(), form == &quarter ? 3 * period - 2 : period,
                match.hasCaptured(3) ? match.capturedView(3).toInt() : 1, seconds));
    date.standard = form == &standard;
    return date;
  }
  return std::nullopt;
}

/// 31/01/2024, 1-31-24 and 31.01.24. Dots need more digits, or version numbers would pass.
std::optional<WrittenDate> readYearLast(const QString& text, double seconds) {
  static const QRegularExpression form(
      R"(^(?|(\d\d?)[-/](\d\d?)[-/](\d\d|\d{4})|(\d\d?)\. ?(\d\d?)\. ?(\d{4})|(\d\d)\.(\d\d)\.(\d\d))$)");
  const QRegularExpressionMatch match = form.match(text);
  if (!match.hasMatch()) return std::nullopt;
  const int first = match.capturedView(1).toInt();
  const int second = match.capturedView(2).toInt();
  const QString last = match.captured(3);
  return WrittenDate{{last.size() == 2 && match.capturedLength(1) == 2
                          ? yearsOf(yearOf(match.captured(1)), second, last.toInt(), seconds)
                          : kNoDate,
                      yearsOf(yearOf(last), second, first, seconds),
                      yearsOf(yearOf(last), first, second, seconds)},
                     false,
                     last.size() == 2};
}

/// 31 Jan 2024, 31-Jan-24, January 31st, 2024, Jan 2024 and 2024 JAN, perhaps after a weekday.
std::optional<WrittenDate> readWithMonthName(const QString& text, double seconds) {
  const auto form = [](const QString& pattern) {
    return QRegularExpression("^(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?" + pattern + '$',
                              QRegularExpression::CaseInsensitiveOption);
  };
  static const std::array forms{
      form(
          R"((?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<month>[a-z]{3,9})[.,]?[-/ ]?(?<year>\d\d|\d{4}))"),
      form(R"((?<month>[a-z]{3,9})\.?[- ](?:(?<day>\d\d?)(?:st|nd|rd|th)?,?[- ])?(?<year>\d{4}))"),
      form(R"((?<year>\d{4})[- ](?<month>[a-z]{3,9})(?:[- ](?<day>\d\d?))?)")};
  for (const QRegularExpression& each : forms) {
    const QRegularExpressionMatch match = each.match(text);
    if (!match.hasMatch()) continue;
    const QString day = match.captured("day");
    WrittenDate date =
        inAnyOrder(yearsOf(yearOf(match.captured("year")), monthNamed(match.captured("month")),
                           day.isEmpty() ? 1 : day.toInt(), seconds));
    date.twoDigitYear = match.capturedLength("year") == 2;
    return date;
  }
  return std::nullopt;
}

}  // namespace

double WrittenDate::in(DateOrder order, int lastYear) const {
  if (!twoDigitYear || std::isnan(in(order))) return in(order);
  const double seconds = std::round(1000 * unixSecondsAt(in(order))) / 1000;
  const double days = std::floor(seconds / 86'400);
  const QDate date = QDate(1970, 1, 1).addDays(static_cast<qint64>(days));
  if (date.year() <= lastYear) return in(order);
  return yearsOf(date.year() - 100, date.month(), date.day(), seconds - 86'400 * days);
}

std::optional<double> compactDate(double number) {
  if (!(number > 1900'00'00 && number < 2101'00'00) || number != std::floor(number))
    return std::nullopt;
  const auto digits = static_cast<int>(number);
  const double years = yearsOf(digits / 10'000, digits / 100 % 100, digits % 100, 0);
  return std::isnan(years) ? std::nullopt : std::optional(years);
}

std::optional<WrittenDate> readDate(std::string_view text) {
  constexpr std::size_t kShortest = 6;
  constexpr std::size_t kLongest = 60;
  if (text.size() < kShortest || text.size() > kLongest) return std::nullopt;
  QString day = toQt(text).trimmed();
  useStandardForm(day);
  const auto [seconds, zoneHours] = day.contains(':') ? takeTime(day) : WrittenTime();
  for (const auto read : {readYearFirst, readYearLast, readWithMonthName}) {
    std::optional<WrittenDate> date = read(day, seconds);
    if (!date || std::all_of(date->years.begin(), date->years.end(),
                             [](double years) { return std::isnan(years); }))
      continue;
    date->zoneHours = zoneHours;
    // ISO 8601 has no "0:30", "PM" or "UTC".
    const std::string_view time = text.substr(std::min<std::size_t>(day.size(), text.size()));
    if (time.size() > 3 && (time[3] != ':' || time.find_first_of("UMm") != std::string_view::npos))
      date->standard = false;
    return date;
  }
  return std::nullopt;
}

}  // namespace bochner
