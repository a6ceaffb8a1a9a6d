#include "core/data/dataset.h"

#include <algorithm>

namespace bochner {

std::vector<const Column*> Dataset::allColumns() const {
  std::vector<const Column*> all;
  all.reserve(inputs.size() + leftOut.size() + 1);
  for (const Column& column : inputs) all.push_back(&column);
  if (hasTarget()) all.push_back(&target);
  for (const Column& column : leftOut) all.push_back(&column);
  std::stable_sort(all.begin(), all.end(),
                   [](const Column* a, const Column* b) { return a->place < b->place; });
  return all;
}

}  // namespace bochner
