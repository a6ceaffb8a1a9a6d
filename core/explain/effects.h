#pragma once

#include "core/explain/column_sample.h"
#include "core/model/model.h"

namespace bochner {

/// The values at which a column's effect on the predictions is found.
struct EffectGrid {
  /// A column of numbers that goes closely with this one, and so must move when this one does.
  struct Follower {
    Index column = 0;
    double slope = 0;  ///< How far it moves for each unit that this one does, both as scaled.
  };

  /// Chooses at most `mostSteps` values from the training rows: the commonest categories, or every
  /// distinct number if there are few, or otherwise even steps from the 1st to the 99th percentile.
  EffectGrid(const Setup& setup, Index whichColumn, Index mostSteps, const Execution& execution);

  Index size() const { return std::ssize(steps); }

  Index column;
  ColumnSample training;
  std::vector<double> steps;  ///< The values, in ascending order.
  bool even = false;  ///< Whether the steps are evenly spaced, instead of being values that occur.
  std::vector<Follower> followers;
};

/// Finds the effect of one column, or of two, without asking a model about rows that are unlike any
/// in the data.
///
/// - For numbers, it is the accumulated local effect (Apley and Zhu 2020). Each row moves only
///   across its own step of the grid, and the mean changes are added up from step to step.
/// - For categories, a row takes another category only if one of its neighbours has that one.
/// - For two columns, rows take each pair of values that some training row is near.
class EffectProbe {
 public:
  /// `rowsPerStep` training rows, or fewer, are asked about at each step. The data and the grids
  /// must outlive this.
  EffectProbe(const PreparedData& data, std::span<const EffectGrid> grids, Index rowsPerStep);

  /// The model's scores of each set of changed rows.
  std::vector<Matrix> scores(const Model& model, const Execution& execution) const;

  /// The response at each step, or at each pair of steps with the first grid varying fastest, from
  /// the mean response of each set of rows. It is NaN at a pair that no training row is near.
  RowVector effect(const Vector& meanResponses) const;

 private:
  /// Some training rows, and the value that they take in each grid's column. With no values, they
  /// stay as they are.
  struct Change {
    std::vector<Index> rows;
    std::vector<double> values{};
  };

  void changeWithinSteps(Index rowsPerStep);
  void changeToNeighbouringCategories(Index rowsPerStep);
  void changeToOccupiedPairs(Index rowsPerStep);

  const PreparedData& data_;
  std::span<const EffectGrid> grids_;
  std::vector<Change> changes_;
  std::vector<double> rowsInStep_;
};

/// The quantity whose changes are explained (the "response"), for each row of scores. For a
/// regression it is the prediction. For classes it is the probability of `shownClass` or, with no
/// calibration, the score.
Vector responseOf(const Matrix& scores, const std::optional<Calibration>& calibration,
                  Index shownClass);
/// The name of the quantity that responseOf() returns, such as "probability of “yes”".
std::string nameOfResponse(const Outcome& outcome, bool calibrated, Index shownClass);

}  // namespace bochner
