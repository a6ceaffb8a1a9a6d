#pragma once

#include <map>

#include "core/training/setup.h"
#include "core/validation/fold_plan.h"

namespace bochner {

/// The training rows that a search works on, under each scaling that it tries. Every candidate is
/// judged on the same folds of them. The data's test rows are not here.
class SearchRows {
 public:
  /// Uses as many of the data's folds as hold out `heldOutRows`. Beside those rows, it keeps no
  /// more than the first `mostRows`.
  SearchRows(DataSource source, Settings settings, Index heldOutRows, Index mostRows,
             const Execution& execution);

  /// The rows that are kept, under that scaling and that scale of the target.
  std::shared_ptr<const PreparedData> with(const Scaling& scaling, TargetScale targetScale,
                                           const Execution& execution);
  /// From now on, the rows have these input scales.
  void useScales(const InputScales& scales);

  /// The folds, as positions among the rows that are kept.
  const FoldPlan& plan() const { return plan_; }
  /// The same folds, as positions among all the training rows.
  const FoldPlan& planOfAllRows() const { return planOfAllRows_; }

  /// The most rows that a model may train on. They come first among those that are kept.
  Index mostRows() const { return mostRows_; }
  /// The settings' judging, as it applies to this data.
  const Judging& judging() const { return settings_.judging; }
  const Schema& schema() const { return *schema_; }

 private:
  std::shared_ptr<const PreparedData> keep(PreparedData all);

  DataSource source_;
  Settings settings_;
  Index mostRows_ = 0;
  FoldPlan planOfAllRows_;
  FoldPlan plan_;
  std::vector<Index> kept_;
  std::shared_ptr<const Schema> schema_;
  std::map<std::pair<const Scaling*, TargetScale>, std::shared_ptr<const PreparedData>> prepared_;
};

}  // namespace bochner
