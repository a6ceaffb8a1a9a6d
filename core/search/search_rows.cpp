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
  keep(std::move(all));
}

std::shared_ptr<const PreparedData> SearchRows::with(const Scaling& scaling,
                                                     TargetScale targetScale,
                                                     const Execution& execution) {
  if (const auto known = prepared_.find({&scaling, targetScale}); known != prepared_.end())
    return known->second;
  settings_.data.scaling = &scaling;
  settings_.data.targetScale = targetScale;
  return keep(prepareTrainingRows(source_, settings_, execution.quiet()));
}

void SearchRows::useScales(const InputScales& scales) {
  settings_.data.inputScales = scales;
  prepared_.clear();
}

std::shared_ptr<const PreparedData> SearchRows::keep(PreparedData all) {
  if (mostRows_ < all.train.rows())
    all.train = {picked(all.train.inputs, kept_), all.train.targets(kept_)};
  return prepared_[{settings_.data.scaling, settings_.data.targetScale}] =
             std::make_shared<PreparedData>(std::move(all));
}

}  // namespace bochner
