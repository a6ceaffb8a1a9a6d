#pragma once

#include <map>

#include "core/data/prepared_data.h"
#include "core/features/plane.h"

namespace bochner {

/// An axis of dates, for data whose only inputs are a date and the parts of its calendar.
class CalendarAxis {
 public:
  explicit CalendarAxis(const PreparedData& data);

  /// Gives the plane, which runs along the date, the calendar of each of its points.
  void follow(Plane& plane) const;

 private:
  std::shared_ptr<const Schema> schema_;
  /// From each of these dates on, the local clock is so many years ahead of UTC.
  std::map<double, double> clockAhead_{{-INFINITY, 0}};
};

}  // namespace bochner
