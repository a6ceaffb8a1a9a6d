#include "core/figures/layout.h"

#include <algorithm>

namespace bochner {
namespace {

/// Tries every way to break the figures into rows of nearly equal lengths.
class RowBreaker {
 public:
  RowBreaker(std::span<const FigureGroup> groups, double shape) : groups_(groups), shape_(shape) {
    for (std::size_t group = 0; group < groups.size(); ++group)
      groupOf_.insert(groupOf_.end(), groups[group].count, group);
  }

  std::vector<std::size_t> best() {
    for (longest_ = 1; longest_ <= groupOf_.size(); ++longest_) extend(0);
    return best_;
  }

 private:
  bool isAlone(std::size_t figure) const { return groups_[groupOf_[figure]].ownRows; }

  void extend(std::size_t first) {
    if (first == groupOf_.size()) return consider();
    std::size_t most = 1;
    while (!isAlone(first) && most < longest_ && first + most < groupOf_.size() &&
           !isAlone(first + most))
      ++most;
    // With many figures, shorter rows are not tried, as there would be too many ways.
    const std::size_t slack = groupOf_.size() <= 12 ? 2 : 0;
    for (std::size_t length = most; length >= 1 && length + slack >= most; --length) {
      rows_.push_back(length);
      extend(first + length);
      rows_.pop_back();
    }
  }

  void consider() {
    constexpr double kFigureShape = 1.1;
    const double height = 1 / static_cast<double>(rows_.size());
    const auto [shortest, longest] = std::ranges::minmax(rows_);
    double size = std::min(shape_ / static_cast<double>(longest) / kFigureShape, height) *
                  std::pow(0.97, longest - shortest);
    for (std::size_t first = 0; const std::size_t length : rows_) {
      const std::size_t last = first + length - 1;
      if (first > 0 && groupOf_[first] == groupOf_[first - 1] && !isAlone(first)) size *= 0.72;
      for (std::size_t group = groupOf_[first]; group <= groupOf_[last]; ++group) {
        if (groups_[group].count > 1 && groupOf_[first] != groupOf_[last]) size *= 0.95;
      }
      first += length;
    }
    if (size <= largest_) return;
    largest_ = size;
    best_ = rows_;
  }

  std::span<const FigureGroup> groups_;
  double shape_;
  std::vector<std::size_t> groupOf_;  ///< For each figure.
  std::size_t longest_ = 0;           ///< The most figures that a row may have in this try.
  std::vector<std::size_t> rows_;
  std::vector<std::size_t> best_;
  double largest_ = 0;
};

}  // namespace

std::vector<std::size_t> rowLengths(std::span<const FigureGroup> groups, double shape) {
  return RowBreaker(groups, shape).best();
}

std::vector<double> rowHeights(std::span<const RowNeed> rows, double height) {
  double shares = 0;
  double unlimitedShares = 0;
  for (const RowNeed& row : rows) {
    shares += row.share;
    unlimitedShares += row.most ? 0 : row.share;
  }
  std::vector<double> heights;
  double left = height;
  for (const RowNeed& row : rows) {
    const double own = height * row.share / shares;
    heights.push_back(unlimitedShares > 0 ? std::min(own, row.most.value_or(0)) : own);
    left -= heights.back();
  }
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (!rows[k].most) heights[k] = left * rows[k].share / unlimitedShares;
  }
  return heights;
}

Sheet arranged(const std::vector<std::vector<Figure>>& plots, double shape) {
  std::vector<FigureGroup> groups;
  std::vector<Figure> all;
  for (const std::vector<Figure>& figures : plots) {
    if (!figures.empty()) groups.push_back({figures.size(), figures[0].ownRow.has_value()});
    all.insert(all.end(), figures.begin(), figures.end());
  }
  Sheet sheet;
  auto next = all.begin();
  for (const std::size_t length : rowLengths(groups, shape)) {
    sheet.emplace_back(next, next + static_cast<Index>(length));
    next += static_cast<Index>(length);
  }
  return sheet;
}

double widestShape(const Figure& figure) {
  if (figure.ownRow) return 100;
  if (figure.heat.empty()) return 3;
  return figure.x.sharedUnits ? std::max(1.3, figure.x.range.length() / figure.y.range.length())
                              : 1.6;
}

}  // namespace bochner
