#include "core/validation/last_season.h"

#include <map>
#include <set>

#include "core/processes/periodogram.h"

namespace bochner {
namespace {

/// The mean target at each time.
class History {
 public:
  void add(double time, double target) {
    auto& [sum, count] = totals_[time];
    sum += target;
    ++count;
  }

  /// The value at the known time that is nearest to a whole number of periods before `time`.
  double repeatedAt(double time, double period) const {
    // A month or a year is not always the same length, so half a step past the end counts as the
    // end.
    if (totals_.empty()) return NAN;
    const double last = totals_.rbegin()->first;
    const double step = (last - totals_.begin()->first) / static_cast<double>(totals_.size());
    const double wanted = time - period * std::ceil((time - last - step / 2) / period);
    auto found = totals_.lower_bound(wanted);
    if (found == totals_.end() ||
        (found != totals_.begin() && wanted - std::prev(found)->first < found->first - wanted))
      --found;
    return found->second.first / found->second.second;
  }

 private:
  std::map<double, std::pair<double, double>> totals_;
};

}  // namespace

double timeOfRow(const Dataset& data, const Dataset& later,
                 const std::optional<std::string>& orderBy, Index row) {
  if (!orderBy) return static_cast<double>(row + (&later != &data ? data.rows() : 0));
  const Column* column = later.findColumn(*orderBy);
  return column != nullptr && !column->textOnly && row < column->values.size()
             ? column->localDate(row)
             : NAN;
}

std::optional<LastSeason> LastSeason::of(const Dataset& data,
                                         const std::optional<std::string>& orderBy,
                                         const Examples& all, const Execution& execution) {
  if (all.times.empty() || all.sourceRows.empty()) return std::nullopt;
  std::vector<Index> dated;
  for (Index i = 0; i < all.rows(); ++i) {
    if (!std::isnan(timeOfRow(data, data, orderBy, all.sourceRows[i]))) dated.push_back(i);
  }
  if (dated.empty()) return std::nullopt;
  const Examples train = all.at(dated, {});
  LastSeason baseline;
  baseline.timeColumn_ = orderBy;
  baseline.dates_ = orderBy && data.findColumn(*orderBy)->dates;
  baseline.findSeriesColumn(data, train.sourceRows);
  const Vector times = Vector::NullaryExpr(
      train.rows(), [&](Index i) { return baseline.timeOf(data, train.sourceRows[i]); });

  std::vector<Index> earlier;
  std::vector<Index> latest;
  const double cut = Interval{times.minCoeff(), times.maxCoeff()}.at(0.8);
  for (Index i = 0; i < train.rows(); ++i) (times(i) <= cut ? earlier : latest).push_back(i);
  if (latest.empty()) return std::nullopt;
  const Examples known = train.at(earlier, {});
  const Examples held = train.at(latest, {});
  std::optional<LastSeason> best;
  double least = INFINITY;
  for (const double period : baseline.dates_
                                 ? seasonsThatRecur({times.begin(), times.end()})
                                 : Periodogram(times, train.targets, execution).periods()) {
    baseline.period_ = period;
    const double error =
        (baseline.forecast(data, known, data, held.sourceRows) - held.targets).stableNorm();
    if (error < least) std::tie(least, best) = std::tie(error, baseline);
  }
  return best;
}

// The column that names the series is the one with the fewest values that tells apart nearly all
// the rows of each time.
void LastSeason::findSeriesColumn(const Dataset& data, const std::vector<Index>& rows) {
  constexpr std::size_t kMostColumns = 100;
  const auto tellsApart = [&](const auto& keys) { return 10 * keys.size() > 9 * rows.size(); };
  std::vector<double> times(rows.size());
  std::ranges::transform(rows, times.begin(), [&](Index row) { return timeOf(data, row); });
  if (tellsApart(std::set(times.begin(), times.end()))) return;
  std::size_t fewest = rows.size() / 4;
  for (std::size_t j = 0; j < std::min(data.inputs.size(), kMostColumns); ++j) {
    std::set<double> values;
    std::set<std::pair<double, double>> keys;
    for (std::size_t k = 0; k < rows.size() && values.size() < fewest; ++k) {
      const double value = data.inputs[j].values[rows[k]];
      if (!std::isnan(value)) keys.emplace(times[k], *values.insert(value).first);
    }
    if (values.size() < fewest && tellsApart(keys))
      std::tie(fewest, seriesColumn_) = std::pair(values.size(), j);
  }
}

Vector LastSeason::forecast(const Dataset& data, const Examples& known, const Dataset& later,
                            const std::vector<Index>& rows) const {
  History ofAll;
  std::map<std::string, History> ofSeries;
  for (Index i = 0; i < known.rows(); ++i) {
    const Index row = known.sourceRows[i];
    if (std::isnan(timeOf(data, row))) continue;
    ofAll.add(timeOf(data, row), known.targets(i));
    if (seriesColumn_) ofSeries[seriesOf(data, row)].add(timeOf(data, row), known.targets(i));
  }
  return Vector::NullaryExpr(std::ssize(rows), [&](Index k) {
    const double time = timeOfRow(data, later, timeColumn_, rows[k]);
    const auto own = ofSeries.find(seriesOf(later, rows[k]));
    return std::isnan(time)
               ? known.targets.mean()
               : (own != ofSeries.end() ? own->second : ofAll).repeatedAt(time, period_);
  });
}

std::string LastSeason::name() const {
  return !dates_          ? "last season"
         : period_ == 1   ? "last year"
         : period_ > 0.01 ? "last week"
                          : "last day";
}

std::string LastSeason::seriesOf(const Dataset& data, Index row) const {
  if (!seriesColumn_) return {};
  const Column& column = data.inputs.at(*seriesColumn_);
  return column.textOf(column.values[row]);
}

}  // namespace bochner
