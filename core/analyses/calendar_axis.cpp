#include "core/analyses/calendar_axis.h"

#include "core/base/dates.h"

namespace bochner {

// The rows no longer have their zones, but each has its date in UTC and its hour by the local
// clock.
CalendarAxis::CalendarAxis(const PreparedData& data) : schema_(data.schema) {
  const Encoder& encoder = schema_->encoder;
  if (encoder.sources()[0].calendar.at(0) != CalendarPart::Hour) return;
  for (const Examples* examples : {&data.train, &data.test}) {
    const Matrix values = examples->sample(5000).columns({0, 2});
    for (Index i = 0; i < values.rows(); ++i) {
      const double date = encoder.inputs()[0].transform.unscaled(values(i, 0));
      const double hours = encoder.inputs()[1].transform.unscaled(values(i, 1)) -
                           partOfDate(CalendarPart::Hour, date);
      if (std::isfinite(hours))
        clockAhead_[date] = 3600 * std::remainder(hours, 24) / kSecondsPerYear;
    }
  }
}

void CalendarAxis::follow(Plane& plane) const {
  const std::vector<Input>& inputs = schema_->encoder.inputs();
  plane.followers = Matrix::Zero(plane.u.size(), plane.origin.size());
  for (Index i = 0; i < plane.u.size(); ++i) {
    const double date = inputs[0].transform.unscaled(plane.u(i));
    const double local = date + std::prev(clockAhead_.upper_bound(date))->second;
    for (Index m = 1; const CalendarPart part : schema_->encoder.sources()[0].calendar) {
      if (const double value = partOfDate(part, local); !std::isnan(value))
        plane.followers(i, m) = inputs[m].transform.scaled(value) - plane.origin(m);
      ++m;
    }
  }
}

}  // namespace bochner
