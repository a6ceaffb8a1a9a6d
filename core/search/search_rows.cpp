#include "core/search/search_rows.h"

#include <numeric>

namespace bochner {

SearchRows::SearchRows(DataSource source, Settings settings, Index heldOutRows, Index mostRows,
                       const Execution& execution)
    : source_(std::move(source)), settings_(std::move(settings)) {
  // Several copies of the rows are held at once.
  constexpr double kMostValues = 3e7;
  constexpr Index kFewestRows = 1000;
  PreparedData all = prepareTrainingRows(source_, settings_, execution.quiet());
  schema_ = all.schema;
  settings_.judging = settings_.judging.suitedTo(all);
  const Index fitting = nearestWhole(kMostValues / std::max(all.train.inputs.valuesPerRow(), 1.0));
  mostRows_ = std::min({all.train.rows(), mostRows, std::max(fitting, kFewestRows)});
  plan_ = planOfAllRows_ = planFolds(all).firstFolds(heldOutRows);

  kept_.resize(mostRows_);
  std::iota(kept_.begin(), kept_.end(), 0);
  for (std::vector<Index>& fold : plan_.heldOut) {
    for (Index& row : fold) {
      if (row >= mostRows_) kept_.push_back(std::exchange(row, std::ssize(kept_)));
    }
  }
  plan_.rows = std::ssize(kept_);
  keep(*settings_.data.scaling, std::move(all));
}

std::shared_ptr<const PreparedData> SearchRows::with(const Scaling& scaling,
                                                     const Execution& execution) {
  if (prepared_.contains(&scaling)) return prepared_.at(&scaling);
  settings_.data.scaling = &scaling;
  return keep(scaling, prepareTrainingRows(source_, settings_, execution.quiet()));
}

std::shared_ptr<const PreparedData> SearchRows::keep(const Scaling& scaling, PreparedData all) {
  if (mostRows_ < all.train.rows())
    all.train = {picked(all.train.inputs, kept_), all.train.targets(kept_)};
  return prepared_[&scaling] = std::make_shared<PreparedData>(std::move(all));
}

}  // namespace bochner
