#pragma once

#include <string>
#include <vector>

#include "core/data/prepared_data.h"

namespace bochner {

/// Holding out this many rows measures an error to about a point, so work that must fit every fold
/// anew scores no more folds than it takes to reach it.
constexpr Index kEnoughHeldOutRows = 2500;

/// Which training rows are held out in turn. Rows are named by their positions among the prepared
/// training rows, so test rows can take no part.
struct FoldPlan {
  Index rows = 0;                           ///< The number of training rows.
  std::vector<std::vector<Index>> heldOut;  ///< Each fold's held-out rows, in ascending order.
  /// Whether they are the latest stretches of a series. The very latest is then first.
  bool forward = false;
  /// If whole groups are held out, each held-out row's group, in the order of allHeldOut().
  std::vector<Index> groups{};

  int folds() const { return static_cast<int>(heldOut.size()); }

  /// The rows that a fold trains on, for a model that takes the first `modelRows` training rows.
  /// They are all of those that the fold does not hold out or, in a series, all the earlier ones.
  std::vector<Index> trainingRows(int fold, Index modelRows) const;

  /// Whether each fold's model keeps the balance of classes of all the rows. A model that is nearly
  /// flat predicts whichever class is commonest. Taking a fold out can tip that balance, and always
  /// against the fold's own rows, which would make the error look far too high. But the balance of
  /// a series may drift, and its model must not learn that from the future.
  bool keepsClassBalance(const Outcome& outcome) const {
    return outcome.task == Task::Classification && !forward;
  }

  /// The held-out rows, fold after fold. Out-of-fold scores come in this order.
  std::vector<Index> allHeldOut() const;

  /// The plan with only as many of its folds as it takes to hold out `enoughRows`.
  FoldPlan firstFolds(Index enoughRows) const;

  /// "5-fold cross-validation", or "validation on 2,600 of the 13,000 training rows".
  std::string describe() const;
};

/// The folds that follow the data's split. Everything that validates a model takes its folds from
/// here, so a new kind of split needs only a new case here. A series holds out its latest fifth,
/// once. Other data gets five folds, each with an even share of every class, or one if it is large.
/// If whole groups are held out, no fold parts a group. Throws DataError if there are too few rows.
FoldPlan planFolds(const PreparedData& data);

/// The same folds, unless a class is missing from one side of a series' cut. A calibration would
/// then give that class no probability at all, so it gets the folds of data that is not a series.
FoldPlan planFoldsToCalibrate(const PreparedData& data);

/// A series' plan with a second fold, which holds out as long a stretch just before the first. Any
/// other plan is returned as it is, and so is that of a series that is too short.
FoldPlan withEarlierStretch(FoldPlan plan, const PreparedData& data);

}  // namespace bochner
