#include "core/data/numbers.h"

#include <algorithm>

namespace bochner {

Index NumberList::bytes() const {
  return static_cast<Index>(sizeof(float) * narrow_.size() + sizeof(double) * wide_.size() +
                            sizeof(std::int32_t) * places_.size());
}

double NumberList::lookUp(Index row) const {
  const auto place = std::lower_bound(places_.begin(), places_.end(), row);
  return place != places_.end() && *place == row ? heldAt(place - places_.begin()) : 0;
}

NumberList NumberList::filledIn() const {
  NumberList all;
  const auto zerosUpTo = [&](Index row) {
    while (all.size() < row) all.append(0);
  };
  forEachHeld([&](Index row, double value) {
    zerosUpTo(row);
    all.append(value);
  });
  zerosUpTo(size_);
  return all;
}

const NumberList& Numbers::list() const {
  static const NumberList empty;
  return list_ ? *list_ : empty;
}

}  // namespace bochner
