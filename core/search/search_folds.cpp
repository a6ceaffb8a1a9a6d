#include "core/search/search_folds.h"

#include "core/base/text.h"
#include "core/validation/validator.h"

namespace bochner {

SearchFolds::SearchFolds(DataSource source, Settings settings, Index wantedRows, Index mostRows,
                         const Execution& execution)
    : source_(std::move(source)), settings_(std::move(settings)), mostRows_(mostRows) {
  constexpr Index kMostHeldOut = 20'000;
  settings_.data.inputScales = {};
  const PreparedData& first = data(*settings_.data.scaling, execution);
  schema_ = first.schema;
  settings_.judging = settings_.judging.suitedTo(first);
  const Folds folds = Folds::of(first.train.rows(), mostRows).suitedTo(first.isSeries());
  const std::vector<Index> order = folds.order(first);
  std::vector<Index> allHeldOut;
  for (int fold = 0; fold < folds.count && std::ssize(allHeldOut) < wantedRows; ++fold) {
    const auto begin = order.begin() + folds[fold].begin;
    const std::vector<Index>& heldOut =
        heldOut_.emplace_back(begin, begin + std::min(folds[fold].size, kMostHeldOut));
    allHeldOut.insert(allHeldOut.end(), heldOut.begin(), heldOut.end());
    std::vector<Index>& kept = kept_.emplace_back();
    if (folds.forward) kept.assign(order.begin(), begin);
    for (Index row = 0; row < folds.rows && !folds.forward; ++row) {
      if (!std::binary_search(heldOut.begin(), heldOut.end(), row)) kept.push_back(row);
    }
  }
  targets_ = first.train.targets(allHeldOut);
}

const PreparedData& SearchFolds::data(const Scaling& scaling, const Execution& execution) {
  if (!prepared_.contains(&scaling)) {
    settings_.data.scaling = &scaling;
    PreparedData whole = prepareTrainingRows(source_, settings_, execution.quiet());
    allRows_ = whole.train.rows();
    // Several copies of the rows are held at once.
    constexpr double kMostValues = 3e7;
    mostRows_ = std::min(
        mostRows_,
        std::max<Index>(
            nearestWhole(kMostValues / std::max(whole.train.inputs.valuesPerRow(), 1.0)), 1000));
    prepared_.emplace(&scaling,
                      allRows_ > mostRows_ ? subsample(whole, mostRows_, 0) : std::move(whole));
  }
  return prepared_.at(&scaling);
}

std::shared_ptr<const PreparedData> SearchFolds::part(const Scaling& scaling, int fold, Index rows,
                                                      std::span<const double> factors,
                                                      const Execution& execution) {
  const PreparedData& whole = data(scaling, execution);
  const auto examplesAt = [&](std::span<const Index> which) {
    execution.checkStop();
    const RowVector byInput =
        factors.empty() ? RowVector() : whole.schema->encoder.byInput(factors);
    return Examples{picked(whole.train.inputs, which, byInput), whole.train.targets(which)};
  };
  const std::span<const Index> kept = kept_[fold];
  Examples train = examplesAt(kept.first(std::min(rows, std::ssize(kept))));
  Examples test = examplesAt(heldOut_[fold]);
  return std::make_shared<PreparedData>(
      PreparedData{whole.name, whole.schema, std::move(train), std::move(test)});
}

HeldOutScore SearchFolds::score(const std::function<Matrix(int fold)>& scoresOf) const {
  Matrix scores(targets_.size(), schema_->outcome.outputs());
  for (Index fold = 0, row = 0; fold < count(); row += std::ssize(heldOut_[fold++]))
    rowsOf(scores, {row, std::ssize(heldOut_[fold])}) = scoresOf(static_cast<int>(fold));
  return {scores, targets_, schema_->outcome, judging()};
}

std::string SearchFolds::describe() const {
  if (targets_.size() == allRows_) return formatCount(count()) + "-fold cross-validation";
  return "validation on " + std::string(isSeries() ? "the last " : "") +
         formatCount(targets_.size()) + " of the " + counted(allRows_, "training row");
}

}  // namespace bochner
