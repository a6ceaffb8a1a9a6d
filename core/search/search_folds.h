#pragma once

#include <map>

#include "core/search/held_out_score.h"
#include "core/training/setup.h"

namespace bochner {

/// The training rows under each scaling, and the fifths of them that are held out in turn. Every
/// candidate is judged on the same rows. The data's test rows are not here.
class SearchFolds {
 public:
  /// As many fifths are used as make up `wantedRows` to validate on. No more than `mostRows` are
  /// kept.
  SearchFolds(DataSource source, Settings settings, Index wantedRows, Index mostRows,
              const Execution& execution);

  int count() const { return static_cast<int>(heldOut_.size()); }
  Index allRows() const { return allRows_; }
  /// The most that any fold trains on.
  Index trainRows() const { return std::ssize(kept_.back()); }
  bool isSeries() const { return settings_.data.split == SplitKind::Last; }
  const Judging& judging() const { return settings_.judging; }
  const Schema& schema() const { return *schema_; }

  const PreparedData& data(const Scaling& scaling, const Execution& execution);

  /// A fold's first training rows, with its held-out rows for test rows. Without factors, all
  /// are 1.
  std::shared_ptr<const PreparedData> part(const Scaling& scaling, int fold, Index rows,
                                           std::span<const double> factors,
                                           const Execution& execution);

  /// From the scores of each fold's held-out rows.
  HeldOutScore score(const std::function<Matrix(int fold)>& scoresOf) const;

  /// "5-fold cross-validation".
  std::string describe() const;

 private:
  DataSource source_;
  Settings settings_;
  Index mostRows_;
  Index allRows_ = 0;
  std::shared_ptr<const Schema> schema_;
  std::map<const Scaling*, PreparedData> prepared_;
  std::vector<std::vector<Index>> heldOut_;
  std::vector<std::vector<Index>> kept_;
  Vector targets_;  ///< Of the held-out rows, fold after fold.
};

}  // namespace bochner
