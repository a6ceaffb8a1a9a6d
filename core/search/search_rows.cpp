#include "core/search/search_rows.h"

#include <numeric>

#include "core/validation/fold_scalings.h"

namespace bochner {

SearchRows::SearchRows(DataSource source, const Settings& settings, const Budget& budget,
                       const Execution& execution)
    : source_(std::move(source)) {
  // Several copies of the rows are held at once.
  constexpr double kMostValues = 3e7;
  constexpr Index kFewestRows = 1000;
  const Settings unlearned = beforeLearning(settings);
  PreparedData all = prepareTrainingRows(source_, unlearned, execution.quiet());
  schema_ = all.schema;
  judging_ = settings.judging.suitedTo(all);
  const Index fitting = nearestWhole(kMostValues / std::max(all.train.inputs.valuesPerRow(), 1.0));
  mostRows_ = std::min({all.train.rows(), budget.mostRows, std::max(fitting, kFewestRows)});
  planOfAllRows_ = planFolds(all).firstFolds(budget.heldOutRows);
  if (budget.forecastsTwice) planOfAllRows_ = withEarlierStretch(planOfAllRows_, all);
  plan_ = planOfAllRows_;

  kept_.resize(mostRows_);
  std::iota(kept_.begin(), kept_.end(), 0);
  for (std::vector<Index>& fold : plan_.heldOut) {
    for (Index& row : fold) {
      if (row >= mostRows_) kept_.push_back(std::exchange(row, std::ssize(kept_)));
    }
  }
  plan_.rows = std::ssize(kept_);
  keep(unlearned.dataForKernel(), std::move(all));
}

std::shared_ptr<const PreparedData> SearchRows::under(const Settings& settings,
                                                      const Execution& execution) {
  const Settings unlearned = beforeLearning(settings);
  for (const auto& [known, rows] : prepared_) {
    if (known == unlearned.dataForKernel()) return rows;
  }
  return keep(unlearned.dataForKernel(),
              prepareTrainingRows(source_, unlearned, execution.quiet()));
}

std::shared_ptr<const PreparedData> SearchRows::keep(const DataSettings& settings,
                                                     PreparedData all) {
  if (mostRows_ < all.train.rows())
    all.train = all.train.at(kept_, picked(all.train.inputs, kept_));
  return prepared_.emplace_back(settings, std::make_shared<PreparedData>(std::move(all))).second;
}

}  // namespace bochner
