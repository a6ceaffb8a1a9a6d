#include "core/explain/effects.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/base/text.h"
#include "core/measures/correlated_columns.h"

namespace bochner {
namespace {

constexpr Index kRowsForGrid = 50'000;

std::vector<EffectGrid::Follower> followersOf(Index column, const PreparedData& data) {
  const std::vector<Encoder::Source>& sources = data.schema->encoder.sources();
  const auto centred = [&](Index j) -> Vector {
    const Vector values = data.train.sample(2000).columns({sources[j].inputs.begin, 1});
    return values.array() - values.mean();
  };
  std::vector<EffectGrid::Follower> followers;
  for (const std::vector<Index>& group : correlatedColumns(data, kCloseCorrelation)) {
    if (!std::ranges::binary_search(group, column)) continue;
    const Vector own = centred(column);
    for (const Index other : group) {
      if (other != column && !sources[other].categorical)
        followers.push_back({other, own.dot(centred(other)) / own.squaredNorm()});
    }
  }
  return followers;
}

void giveValue(MatrixRef rows, const Encoder& encoder, const EffectGrid& grid, double value,
               bool withFollowers) {
  const Encoder::Source& source = encoder.sources()[grid.column];
  const Transform& transform = encoder.inputs()[source.inputs.begin].transform;
  // A date keeps its place in the calendar, so that its effect is the trend.
  auto inputs =
      columnsOf(rows, {source.inputs.begin, source.inputs.size - std::ssize(source.calendar)});
  const Vector before = inputs.col(0);
  inputs.setZero();
  inputs.col(source.categorical ? static_cast<Index>(value) : 0)
      .setConstant(transform.scaled(source.categorical ? 1 : value));
  if (!withFollowers) return;
  for (const EffectGrid::Follower& follower : grid.followers)
    rows.col(encoder.sources()[follower.column].inputs.begin) +=
        follower.slope * (inputs.col(0) - before);
}

std::vector<Index> firstRows(Index count) {
  std::vector<Index> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

/// Whether a training row's value is at this step or, on an even grid, within a step of it.
bool isNear(const EffectGrid& grid, Index row, Index step) {
  const double apart = std::abs(grid.training.values(row) - grid.steps[step]);
  return apart <= (grid.even ? grid.steps[1] - grid.steps[0] : 0);
}

}  // namespace

EffectGrid::EffectGrid(const Setup& setup, Index whichColumn, Index mostSteps,
                       const Execution& execution)
    : column(whichColumn),
      training(setup, column, false, kRowsForGrid, execution),
      followers(followersOf(column, *setup.data)) {
  constexpr Index kMostCategorySteps = 16;
  if (training.categorical()) {
    steps = training.commonest(std::min(mostSteps, kMostCategorySteps));
    return;
  }
  const std::vector<double> sorted = training.sorted();
  std::unique_copy(sorted.begin(), sorted.end(), std::back_inserter(steps));
  if (steps.empty()) steps = {0};
  if (size() <= mostSteps) return;
  const std::size_t tail = sorted.size() / 100;
  Interval range{sorted[tail], sorted[sorted.size() - 1 - tail]};
  if (range.length() == 0) range = {sorted.front(), sorted.back()};
  even = true;
  steps.resize(mostSteps);
  for (Index k = 0; k < mostSteps; ++k)
    steps[k] = range.at(static_cast<double>(k) / static_cast<double>(mostSteps - 1));
}

EffectProbe::EffectProbe(const PreparedData& data, std::span<const EffectGrid> grids,
                         Index rowsPerStep)
    : data_(data), grids_(grids) {
  rowsPerStep = std::min(rowsPerStep, grids[0].training.values.size());
  if (grids.size() > 1 || grids[0].size() == 1) {
    changeToOccupiedPairs(rowsPerStep);
  } else if (grids[0].training.categorical()) {
    changeToNeighbouringCategories(rowsPerStep);
  } else {
    changeWithinSteps(rowsPerStep);
  }
}

// Each step gets two changes: its rows at its lower end, and the same rows at its upper end.
void EffectProbe::changeWithinSteps(Index rowsPerStep) {
  const EffectGrid& grid = grids_[0];
  const auto valueOf = [&](Index row) { return grid.training.values(row); };
  std::vector<Index> order = firstRows(grid.training.values.size());
  std::erase_if(order, [&](Index row) { return std::isnan(valueOf(row)); });
  std::ranges::stable_sort(order, {}, valueOf);
  for (Index k = 1; k < grid.size(); ++k) {
    auto first = std::ranges::lower_bound(order, grid.steps[k - 1], {}, valueOf);
    auto past = std::ranges::upper_bound(order, grid.steps[k], {}, valueOf);
    rowsInStep_.push_back(static_cast<double>(past - first));
    // A gap in the data is crossed by the rows on either side of it.
    if (first == past) {
      first -= first != order.begin() ? 1 : 0;
      past += past != order.end() ? 1 : 0;
    }
    std::vector<Index> rows(first, past);
    std::sort(rows.begin(), rows.end());
    rows.resize(std::min(std::ssize(rows), rowsPerStep));
    changes_.push_back({rows, {grid.steps[k - 1]}});
    changes_.push_back({rows, {grid.steps[k]}});
  }
}

// Each category gets two changes: the rows that could have it as they are, and with it. The last
// change is all the rows as they are.
void EffectProbe::changeToNeighbouringCategories(Index rowsPerStep) {
  constexpr Index kNearestRows = 30;
  constexpr Index kMostValues = 4'000'000;
  const EffectGrid& grid = grids_[0];
  const std::vector<Encoder::Source>& sources = data_.schema->encoder.sources();
  Matrix others =
      data_.train.sample(std::clamp<Index>(kMostValues / data_.inputs(), kNearestRows, 2000))
          .dense();
  columnsOf(others, sources[grid.column].inputs).setZero();
  for (const EffectGrid::Follower& follower : grid.followers)
    columnsOf(others, sources[follower.column].inputs).setZero();
  const Index asked = std::min(rowsPerStep, others.rows());
  Matrix distances = -2 * Rows(others).times(others.topRows(asked).transpose());
  distances.colwise() += Rows(others).squaredNorms();

  std::map<double, std::vector<Index>> couldHave;
  for (Index row = 0; row < asked; ++row) {
    std::vector<Index> nearest = firstRows(others.rows());
    const auto last = nearest.begin() + std::min(kNearestRows, others.rows());
    std::ranges::partial_sort(nearest, last, {},
                              [&](Index other) { return distances(other, row); });
    std::set<double> around{grid.training.values(row)};
    std::for_each(nearest.begin(), last,
                  [&](Index other) { around.insert(grid.training.values(other)); });
    for (const double category : around) couldHave[category].push_back(row);
  }
  for (const double category : grid.steps) {
    std::vector<Index> rows = couldHave[category];
    // A category too rare to be among the neighbours is judged by a row of its own.
    if (rows.empty())
      rows = {std::ranges::find(grid.training.values, category) - grid.training.values.begin()};
    changes_.push_back({rows});
    changes_.push_back({rows, {category}});
  }
  changes_.push_back({firstRows(asked)});
}

void EffectProbe::changeToOccupiedPairs(Index rowsPerStep) {
  const EffectGrid& across = grids_.front();
  const EffectGrid& up = grids_.back();
  for (Index j = 0; j < up.size(); ++j) {
    for (Index i = 0; i < across.size(); ++i) {
      bool occupied = grids_.size() == 1;
      for (Index row = 0; !occupied && row < across.training.values.size(); ++row)
        occupied = isNear(across, row, i) && isNear(up, row, j);
      changes_.push_back({firstRows(occupied ? rowsPerStep : 0), {across.steps[i], up.steps[j]}});
    }
  }
}

std::vector<Matrix> EffectProbe::scores(const Model& model, const Execution& execution) const {
  std::vector<Matrix> all(changes_.size());
  const Execution serial = execution.quiet().withThreads(1);
  execution.forEach(std::ssize(all), [&](Index k, int) {
    const Change& change = changes_[k];
    if (change.rows.empty()) return;
    Matrix rows = picked(data_.train.inputs, change.rows).dense();
    // If two columns follow each other, giving the second its value moves the first.
    for (int pass = 0; pass < 2 && !change.values.empty(); ++pass) {
      for (std::size_t g = 0; g < grids_.size(); ++g)
        giveValue(rows, model.schema->encoder, grids_[g], change.values[g], pass == 0);
    }
    all[k] = model.scores(rows, serial);
  });
  return all;
}

RowVector EffectProbe::effect(const Vector& meanResponses) const {
  const EffectGrid& grid = grids_[0];
  if (grids_.size() > 1 || grid.size() == 1) return meanResponses.transpose();
  const auto rise = [&](Index k) { return meanResponses(2 * k + 1) - meanResponses(2 * k); };
  if (grid.training.categorical())
    return RowVector::NullaryExpr(grid.size(),
                                  [&](Index k) { return meanResponses(Eigen::last) + rise(k); });

  // The curve is placed so that its mean over the rows is their mean response.
  RowVector curve = RowVector::Zero(grid.size());
  double shortfall = 0;
  for (Index k = 0; k + 1 < grid.size(); ++k) {
    curve(k + 1) = curve(k) + rise(k);
    shortfall += rowsInStep_[k] * (meanResponses(2 * k) - curve(k));
  }
  return curve.array() + shortfall / std::accumulate(rowsInStep_.begin(), rowsInStep_.end(), 0.0);
}

Vector responseOf(const Matrix& scores, const std::optional<Calibration>& calibration,
                  Index shownClass) {
  if (calibration) return calibration->probabilities(scores).col(shownClass);
  return scores.col(scores.cols() > 1 ? shownClass : 0);
}

std::string nameOfResponse(const Outcome& outcome, bool calibrated, Index shownClass) {
  if (outcome.task == Task::Regression) return "predicted " + onOneLine(outcome.name);
  return (calibrated ? "probability of " : "score for ") + inQuotes(outcome.classes[shownClass]);
}

}  // namespace bochner
