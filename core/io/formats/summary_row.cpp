#include "core/io/formats/summary_row.h"

#include <QRegularExpression>
#include <numeric>

#include "core/base/median.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

/// In the order of the groups in the pattern below. Sum is for a row without a name.
enum class Statistic { Total, Mean, Median, Least, Greatest, Count, Variance, Deviation, Sum };

std::optional<Statistic> statisticNamed(std::string_view field) {
  if (field.size() < 2 || field.size() > 18 || field[0] < 'A') return std::nullopt;
  static const QRegularExpression names(
      R"(^(?:((?:grand )?tota(?:ls?|le|al)|sum(?:ma?|a|me)?|somme|(?:ins)?gesamt)|)"
      R"((mean|average|avg)|(median)|(min|minimum)|(max|maximum)|)"
      R"((count)|(variance)|(sd|std?\.? ?dev\.?|std|standard deviation)):?$)",
      QRegularExpression::CaseInsensitiveOption);
  const QRegularExpressionMatch match = names.match(toQt(field));
  if (!match.hasMatch()) return std::nullopt;
  return static_cast<Statistic>(match.lastCapturedIndex() - 1);
}

/// Whether `given` is that statistic of the values, to within `slack` or a hundredth.
bool isStatisticOf(std::vector<double> values, Statistic statistic, double given, double slack) {
  const auto is = [&](double value) {
    return std::abs(given - value) <= std::max(slack, std::abs(value) / 100);
  };
  const auto count = static_cast<double>(values.size());
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  const auto [least, greatest] = std::ranges::minmax(values);
  double squares = 0;
  for (const double value : values) squares += std::pow(value - sum / count, 2);
  switch (statistic) {
    case Statistic::Total:
      // A row of totals has means for its rates, and subtotals or left-out rows upset its sums.
      return is(sum) || is(sum / count) || (given > greatest && given >= 0.49 * sum && least >= 0);
    case Statistic::Sum:
      return count > 2 && given != greatest && std::abs(given - sum) <= slack;
    case Statistic::Mean:
      return is(sum / count);
    case Statistic::Median:
      return is(medianOf(values));
    case Statistic::Least:
      return std::abs(given - least) <= slack;
    case Statistic::Greatest:
      return std::abs(given - greatest) <= slack;
    case Statistic::Count:
      return is(count);
    case Statistic::Variance:
      return is(squares / count) || is(squares / (count - 1));
    default:
      return is(std::sqrt(squares / count)) || is(std::sqrt(squares / (count - 1)));
  }
}

/// The column has not yet settled whether the mark in 1,234 groups thousands, so both are tried.
bool summarisesColumn(std::string_view field, const WrittenNumber& given, Statistic statistic,
                      const RawColumn& column) {
  std::vector<WrittenNumber> numbers;
  for (Index row = 0; row < column.size(); ++row) {
    if (const auto found = readNumberWithUnit(column.textSoFarAt(row)))
      numbers.push_back(found->number);
  }
  const std::string_view fraction = field.substr(field.find_last_of(".,") + 1);
  const Index decimals = given.mark && given.value != std::floor(given.value)
                             ? std::count_if(fraction.begin(), fraction.end(), isDigit)
                             : 0;
  for (const double thousand : {1.0, 1000.0}) {
    const auto valueOf = [thousand](const WrittenNumber& number) {
      return number.markMayGroupThousands ? thousand * number.value : number.value;
    };
    std::vector<double> values(numbers.size());
    std::transform(numbers.begin(), numbers.end(), values.begin(), valueOf);
    if (!values.empty() && isStatisticOf(std::move(values), statistic, valueOf(given),
                                         0.5 * std::pow(10.0, -decimals)))
      return true;
  }
  return false;
}

}  // namespace

bool namesAStatistic(std::string_view field) {
  return statisticNamed(field).has_value();
}

bool summarises(Record row, const Table& table) {
  constexpr Index kEnoughColumns = 12;
  const bool alone = std::ssize(row) - std::ranges::count(row, "") == 1;
  const Statistic statistic =
      statisticNamed(row[0]).value_or(alone ? Statistic::Total : Statistic::Sum);
  Index numbers = 0;
  Index borneOut = 0;
  for (Index j = 1; j < std::min(table.width(), std::ssize(row)) && numbers < kEnoughColumns; ++j) {
    const std::optional<NumberWithUnit> given = readNumberWithUnit(row[j]);
    if (!given) continue;
    ++numbers;
    borneOut += summarisesColumn(row[j], given->number, statistic, table.columns[j]) ? 1 : 0;
  }
  if (numbers == 0) return isBlank(row.subspan(1));
  // An ordinary row often has some column's least or greatest value, or lacks its first cell.
  const bool strict = statistic == Statistic::Least || statistic == Statistic::Greatest ||
                      statistic == Statistic::Sum;
  return strict ? borneOut == numbers : 2 * borneOut >= numbers;
}

}  // namespace bochner
