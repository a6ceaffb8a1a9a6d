#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/data/prepared_data.h"

namespace bochner {

/// The time of a row of `later`, which is `data` or its test file. It is the local date or the
/// number in the column `orderBy` or, without that, the row's position after those of `data`. It is
/// NaN if missing.
double timeOfRow(const Dataset& data, const Dataset& later,
                 const std::optional<std::string>& orderBy, Index row);

/// The baseline for a series, which forecasts by repeating the last season that it has seen. In a
/// table of several series, each repeats its own.
class LastSeason {
 public:
  /// The baseline for a regression on rows that are in order of the column `orderBy`, or of the
  /// file. The season is the one whose repetition best forecasts the latest fifth of `all` the
  /// examples. It is absent if the rows show no season.
  static std::optional<LastSeason> of(const Dataset& data,
                                      const std::optional<std::string>& orderBy,
                                      const Examples& all, const Execution& execution);

  /// The forecast of the given `rows` of `later`, from the `known` examples of `data`.
  Vector forecast(const Dataset& data, const Examples& known, const Dataset& later,
                  const std::vector<Index>& rows) const;

  /// "last week", or "last season" if it is none of the calendar's.
  std::string name() const;

 private:
  double timeOf(const Dataset& data, Index row) const {
    return timeOfRow(data, data, timeColumn_, row);
  }
  std::string seriesOf(const Dataset& data, Index row) const;
  void findSeriesColumn(const Dataset& data, const std::vector<Index>& rows);

  std::optional<std::string> timeColumn_;
  std::optional<std::size_t> seriesColumn_;  ///< Its position among the inputs.
  bool dates_ = false;
  double period_ = 0;
};

}  // namespace bochner
