#include "core/scaling/warp.h"

#include <algorithm>

namespace bochner {
namespace {

constexpr Index kInnerPieces = 10;
constexpr double kStraightShare = 0.3;

double spreadOf(const Eigen::ArrayXd& values) {
  return std::sqrt((values - values.mean()).square().mean());
}

/// The different values in order, each with its rank.
struct Levels {
  explicit Levels(const std::vector<double>& sorted) {
    const auto rows = static_cast<double>(sorted.size());
    double evenTotal = 0;
    for (auto first = sorted.begin(); first != sorted.end();) {
      const auto past = std::upper_bound(first, sorted.end(), *first);
      const double share = static_cast<double>(past - first) / rows;
      const double evenShare = std::min(share, 1.0 / (kInnerPieces + 2));
      values.push_back(*first);
      ranks.push_back(static_cast<double>(first - sorted.begin()) / rows + share / 2);
      evenRanks.push_back(evenTotal + evenShare / 2);
      evenTotal += evenShare;
      first = past;
    }
    const Interval ends{evenRanks.front(), evenRanks.back()};
    for (double& rank : evenRanks) rank = ends.fractionOf(rank);
  }

  /// The positions of the values that serve as knots. Each tail has two short pieces of its own.
  std::vector<std::size_t> knots() const {
    std::vector<double> wanted{0, 0.01, 0.99, 1};
    for (Index k = 0; k <= kInnerPieces; ++k)
      wanted.push_back(Interval{0.04, 0.96}.at(static_cast<double>(k) / kInnerPieces));
    if (values.size() <= wanted.size()) wanted = evenRanks;
    std::vector<std::size_t> positions(wanted.size());
    std::ranges::transform(wanted, positions.begin(), [&](double rank) {
      return std::min<std::size_t>(std::ranges::lower_bound(evenRanks, rank) - evenRanks.begin(),
                                   values.size() - 1);
    });
    std::ranges::sort(positions);
    positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
    return positions;
  }

  std::vector<double> values;
  std::vector<double> ranks;
  /// Ranks from 0 to 1 in which no value counts for more than one piece. A column that is mostly
  /// zeros then still has knots among its other values.
  std::vector<double> evenRanks;
};

}  // namespace

Warp Warp::straightFor(const std::vector<double>& values) {
  const Eigen::ArrayXd all = Eigen::ArrayXd::Map(values.data(), std::ssize(values));
  const Interval ends{all.minCoeff(), all.maxCoeff()};
  if (!(ends.length() > 1e-100)) return Warp();
  return Warp((all == ends.low || all == ends.high).all() ? 2 / ends.length() : 1 / spreadOf(all));
}

Warp Warp::startingFrom(std::vector<double> values) {
  std::ranges::sort(values);
  const Levels levels(values);
  Warp warp = straightFor(values);
  if (levels.values.size() <= 2) return warp;
  const std::vector<std::size_t> knots = levels.knots();
  const auto risesOf = [&](const std::vector<double>& heights) {
    return Vector::NullaryExpr(std::ssize(knots) - 1,
                               [&](Index k) { return heights[knots[k + 1]] - heights[knots[k]]; })
        .eval();
  };
  const auto standardise = [&](const Vector& rises) {
    warp.rises_ = rises;
    const Transform transform = warp.at(Vector::Zero(rises.size()), 1);
    warp.rises_ /= spreadOf(Eigen::ArrayXd::NullaryExpr(
        std::ssize(values), [&](Index i) { return transform.scaled(values[i]); }));
  };
  for (const std::size_t knot : knots) warp.knots_.push_back(levels.values[knot]);
  standardise(risesOf(levels.ranks) + risesOf(levels.evenRanks));
  standardise((1 - kStraightShare) * warp.rises_ +
              kStraightShare * warp.slope_ * risesOf(levels.values));
  return warp;
}

Transform Warp::at(const Eigen::Ref<const Vector>& logStretches, double factor) const {
  if (knots_.empty()) return {.scale = 1 / (factor * slope_)};
  std::vector<Point> points{{knots_[0], 0}};
  for (Index k = 0; k < rises_.size(); ++k)
    points.push_back({knots_[k + 1], points.back().y + rises_(k) * std::exp(logStretches(k))});
  Transform transform = Transform::throughKnots(std::move(points));
  transform.shift = transform.warped(0);
  transform.scale = 1 / factor;
  return transform;
}

// Stretching a piece moves every result past it by the whole of its rise, and a result within it by
// a share of that. The result for 0 is then taken from all.
Vector Warp::gradient(const Eigen::Ref<const Vector>& logStretches,
                      const Eigen::Ref<const Vector>& values,
                      const Eigen::Ref<const Vector>& byResults) const {
  Vector sums(rises_.size());
  for (Index k = 0; k < sums.size(); ++k) {
    const Interval piece{knots_[k], knots_[k + 1]};
    const auto shares = ((values.array() - piece.low) * (1 / piece.length())).max(0).min(1);
    sums(k) = (byResults.array() * (shares - std::clamp(piece.fractionOf(0), 0.0, 1.0))).sum();
  }
  return sums.array() * rises_.array() * logStretches.array().exp();
}

}  // namespace bochner
