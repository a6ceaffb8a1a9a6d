#include "core/data/column.h"

#include "core/base/dates.h"
#include "core/base/text.h"

namespace bochner {

std::string Column::textOf(double value) const {
  if (std::isnan(value)) return {};
  if (categorical()) return categories.at(static_cast<std::size_t>(value));
  if (!dates || value < 1 || value > 9999) return formatExact(value);
  const std::string moment = momentText(unixSecondsAt(value));
  return moment.ends_with(" 00:00:00") ? moment.substr(0, moment.find(' ')) : moment;
}

std::string Column::textAt(Index row) const {
  return row < written.size() ? written.textAt(row) : textOf(values[row]);
}

double Column::localDate(Index row) const {
  return values[row] + (row < zoneHours.size() ? 3600 * zoneHours[row] / kSecondsPerYear : 0);
}

}  // namespace bochner
