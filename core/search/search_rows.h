#pragma once

#include "core/search/budget.h"
#include "core/training/setup.h"
#include "core/validation/fold_plan.h"

namespace bochner {

/// The training rows that a search works on, under each scaling that it tries. Every candidate is
/// judged on the same folds of them. The data's test rows are not here.
class SearchRows {
 public:
  /// Uses as many of the data's folds as the budget asks for. Beside the rows that those hold out,
  /// it keeps only as many of the first rows as the budget allows.
  SearchRows(DataSource source, const Settings& settings, const Budget& budget,
             const Execution& execution);

  /// The rows that are kept, prepared for these settings, but with nothing learned from their
  /// labels.
  std::shared_ptr<const PreparedData> under(const Settings& settings, const Execution& execution);

  /// The folds, as positions among the rows that are kept.
  const FoldPlan& plan() const { return plan_; }
  /// The same folds, as positions among all the training rows.
  const FoldPlan& planOfAllRows() const { return planOfAllRows_; }

  /// The most rows that a model may train on. They come first among those that are kept.
  Index mostRows() const { return mostRows_; }
  /// The settings' judging, as it applies to this data.
  const Judging& judging() const { return judging_; }
  const Schema& schema() const { return *schema_; }

 private:
  std::shared_ptr<const PreparedData> keep(const DataSettings& settings, PreparedData all);

  DataSource source_;
  Judging judging_;
  Index mostRows_ = 0;
  FoldPlan planOfAllRows_;
  FoldPlan plan_;
  std::vector<Index> kept_;
  std::shared_ptr<const Schema> schema_;
  std::vector<std::pair<DataSettings, std::shared_ptr<const PreparedData>>> prepared_;
};

}  // namespace bochner
