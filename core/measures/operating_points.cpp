#include "core/measures/operating_points.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <boost/sort/pdqsort/pdqsort.hpp>

namespace bochner {

OperatingPoints::OperatingPoints(const Vector& scores, const Vector& actual, Index sought,
                                 Index classes)
    : points_{{INFINITY}} {
  if (actual.size() == 0) return;
  std::array<std::vector<double>, 2> sorted;
  auto& [others, hits] = sorted;
  for (Index i = 0; i < actual.size(); ++i) {
    if (const auto own = static_cast<Index>(actual(i)); own < classes)
      sorted[own == sought ? 1 : 0].push_back(std::isnan(scores(i)) ? -INFINITY : scores(i));
  }
  for (std::vector<double>& some : sorted)
    boost::sort::pdqsort_branchless(some.begin(), some.end());
  points_.reserve(actual.size() + 1);
  // Equal rows can get scores that differ by rounding, which must not rank one above the other.
  const double rounding =
      1e-11 * scores.array().isFinite().select(scores.array().abs(), 0).maxCoeff();
  while (!hits.empty() || !others.empty()) {
    const bool hit = others.empty() || (!hits.empty() && hits.back() > others.back());
    std::vector<double>& highest = hit ? hits : others;
    const double score = highest.back();
    highest.pop_back();
    if (size() == 1 || score < points_.back().threshold - rounding)
      points_.push_back({score, positives(), negatives()});
    ++(hit ? points_.back().hits : points_.back().falseAlarms);
  }
}

Index OperatingPoints::at(double threshold) const {
  const auto picks = [&](const Counts& point) { return point.threshold >= threshold; };
  return std::partition_point(points_.begin() + 1, points_.end(), picks) - points_.begin() - 1;
}

double OperatingPoints::area() const {
  double pairs = 0;
  for (Index k = 1; k < size(); ++k)
    pairs += (points_[k].falseAlarms - points_[k - 1].falseAlarms) *
             (points_[k].hits + points_[k - 1].hits) / 2;
  return pairs / (positives() * negatives());
}

double OperatingPoints::averagePrecision() const {
  double sum = 0;
  for (Index k = 1; k < size(); ++k) sum += (recall(k) - recall(k - 1)) * precision(k);
  return sum;
}

}  // namespace bochner
