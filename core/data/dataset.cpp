#include "core/data/dataset.h"

#include <algorithm>

namespace bochner {

std::vector<const Column*> Dataset::allColumns() const {
  std::vector<const Column*> all;
  all.reserve(inputs.size() + leftOut.size() + 1);
  for (const Column& column : inputs) all.push_back(&column);
  if (hasTarget()) all.push_back(&target);
  for (const Column& column : leftOut) all.push_back(&column);
  // The inputs are nearly always in order already, and there may be very many.
  const auto before = [](const Column* a, const Column* b) { return a->place < b->place; };
  const auto rest = std::is_sorted_until(all.begin(), all.end(), before);
  std::stable_sort(rest, all.end(), before);
  std::inplace_merge(all.begin(), rest, all.end(), before);
  return all;
}

const Column* Dataset::findColumn(const std::string& nameOrNumber) const {
  const std::vector<const Column*> all = allColumns();
  auto found = std::ranges::find(all, nameOrNumber, &Column::name);
  if (found == all.end())
    found = std::ranges::find(
        all, nameOrNumber, [](const Column* column) { return std::to_string(column->place + 1); });
  return found != all.end() ? *found : nullptr;
}

}  // namespace bochner
