#include "core/validation/validator.h"

#include "core/base/errors.h"
#include "core/training/cost.h"

namespace bochner {
namespace {

/// No more out-of-fold scores than this are held at once.
constexpr Index kMostScores = 16'000'000;

/// The mean of each output's targets over the first `rows` training rows.
RowVector meanTargets(const PreparedData& data, Index rows) {
  return centredTargets(data.train.targets.head(rows), data.outcome()).means;
}

/// How a margin machine keeps the balance of classes. It drops at most one training row of each
/// class, so that no class draws level with, or passes, one that has more of the first `modelRows`
/// rows.
void keepOrderOfClasses(std::vector<Index>& training, const PreparedData& data, Index modelRows) {
  constexpr Index kFewestToSpareOne = 4;
  const auto classOf = [&](Index row) { return static_cast<std::size_t>(data.train.targets(row)); };
  std::vector<Index> before(data.outcome().classCount());
  std::vector<Index> after(before.size());
  for (Index row = 0; row < modelRows; ++row) ++before[classOf(row)];
  for (const Index row : training) ++after[classOf(row)];
  for (std::size_t c = 0; c < before.size(); ++c) {
    bool gains = false;
    for (std::size_t other = 0; other < before.size(); ++other)
      gains |= before[other] == before[c] ? after[c] > after[other]
                                          : before[other] > before[c] && after[c] >= after[other];
    if (gains && after[c] >= kFewestToSpareOne)
      training.erase(std::ranges::find(training, c, classOf));
  }
}

/// The key of the same model on a fold's rows. It scores no test rows by itself.
FitKey onFold(FitKey model, const std::shared_ptr<const PreparedData>& rows) {
  model.features.data = rows;
  model.features.draw.kernel = model.features.draw.kernel.withDirections(rows->directions);
  model.features.trainRows = rows->train.rows();
  model.testRows = 0;
  return model;
}

}  // namespace

Validator::Validator(std::shared_ptr<const PreparedData> data, FoldPlan plan, FoldScalings scalings)
    : data_(std::move(data)),
      plan_(std::move(plan)),
      scalings_(std::move(scalings)),
      targets_(data_->train.targets(plan_.allHeldOut())) {}

Matrix Validator::scores(const FitKey& model, const Execution& execution) {
  Matrix found;
  scoreEach(model, std::array{model.penalty}, execution,
            [&](Index, const Matrix& scores) { found = scores; });
  return found;
}

void Validator::scoreEach(const FitKey& model, std::span<const double> penalties,
                          const Execution& execution,
                          const std::function<void(Index, const Matrix&)>& use) {
  const Index perPenalty = targets_.size() * data_->outcome().outputs();
  const Partition groups{std::ssize(penalties), std::max<Index>(kMostScores / perPenalty, 1)};
  for (Index g = 0; g < groups.count(); ++g) {
    const std::span some = penalties.subspan(groups[g].begin, groups[g].size);
    const std::vector<Matrix> scores =
        hasPath(model, some)
            ? pathOf(model, some, RidgePath::Scope::Folds, execution).solve(execution)
            : scoresByRefitting(model, some, execution);
    execution.quiet().forEach(std::ssize(some),
                              [&](Index p, int) { use(groups[g].begin + p, scores[p]); });
  }
}

std::vector<Matrix> Validator::scoresByRefitting(const FitKey& model,
                                                 std::span<const double> penalties,
                                                 const Execution& execution) {
  constexpr double kMostKeptBytes = 1e9;
  const Index fits = plan_.folds() * std::ssize(penalties);
  const Execution quiet = fits > 1 ? execution.quiet() : execution;
  // Ridge keeps the balance of classes by taking its offsets from all the rows.
  const bool takesWholeOffsets = model.features.method->takesLambda() &&
                                 model.fitting.loss == Loss::Squared &&
                                 plan_.keepsClassBalance(data_->outcome());
  const bool keepsFolds = plan_.folds() * workloadOf(model).bytes < kMostKeptBytes;
  if (std::exchange(drawnFor_, model.features) != model.features) drawn_.clear();
  drawn_.resize(plan_.folds());

  std::vector scores(penalties.size(), Matrix(targets_.size(), data_->outcome().outputs()));
  for (Index fold = 0, first = 0, done = 0; fold < plan_.folds(); ++fold) {
    DrawnFold& drawn = drawn_[fold];
    if (!drawn.rows) drawn = drawFold(static_cast<int>(fold), model, quiet);
    FitKey key = onFold(model, drawn.rows);
    const Examples& heldOut = drawn.rows->test;
    for (Index p = 0; p < std::ssize(penalties); ++p) {
      key.penalty = penalties[p];
      Fit fit = drawn.features && key.isRidge() ? fitOnFeatures(*drawn.features, key, quiet)
                                                : fitFromScratch(key, quiet);
      if (takesWholeOffsets) fit.model.offsets = meanTargets(*data_, model.features.trainRows);
      scores[p].middleRows(first, heldOut.rows()) = fit.model.scores(heldOut.inputs, quiet);
      execution.report(static_cast<double>(++done) / static_cast<double>(fits));
    }
    first += heldOut.rows();
    if (!keepsFolds) drawn = {};
  }
  return scores;
}

Validator::DrawnFold Validator::drawFold(int fold, FitKey model, const Execution& execution) const {
  const Method& method = *model.features.method;
  std::vector<Index> training = plan_.trainingRows(fold, model.features.trainRows);
  if ((!method.takesLambda() || model.fitting.loss != Loss::Squared) &&
      plan_.keepsClassBalance(data_->outcome()))
    keepOrderOfClasses(training, *data_, model.features.trainRows);
  DrawnFold drawn{std::make_shared<PreparedData>(withRows(fold, training)), nullptr};
  model = onFold(std::move(model), drawn.rows);
  if (const auto problem = memoryProblem(model)) throw SettingsError(*problem);
  if (method.drawsFeatures() && model.isRidge())
    drawn.features = std::make_shared<FeatureStage>(drawFeatures(model.features, execution));
  return drawn;
}

Matrix Validator::scoresOf(const std::function<Matrix(const PreparedData&)>& baseline) const {
  Matrix scores(targets_.size(), data_->outcome().outputs());
  for (Index fold = 0, first = 0; fold < plan_.folds(); ++fold) {
    const PreparedData rows = rowsOfFold(static_cast<int>(fold), plan_.rows);
    auto own = scores.middleRows(first, rows.test.rows());
    own = baseline(rows);
    if (plan_.keepsClassBalance(data_->outcome()))
      own.rowwise() += meanTargets(*data_, plan_.rows) - meanTargets(rows, rows.train.rows());
    first += own.rows();
  }
  return scores;
}

PreparedData Validator::rowsOfFold(int fold, Index modelRows) const {
  return withRows(fold, plan_.trainingRows(fold, modelRows));
}

PreparedData Validator::withRows(int fold, const std::vector<Index>& training) const {
  if (training.empty()) throw DataError("There are too few rows to train on in each fold.");
  const Examples& all = data_->train;
  const auto examplesAt = [&](const std::vector<Index>& rows) {
    // A lone fold of large data trains on its first rows, which need no copy.
    const bool first = rows.back() + 1 == std::ssize(rows);
    return all.at(rows,
                  first ? all.inputs.sharingFirst(std::ssize(rows)) : picked(all.inputs, rows));
  };
  PreparedData rows = data_->withRows(examplesAt(training), examplesAt(plan_.heldOut[fold]));
  return scalings_.empty() ? rows : scalings_[fold]->applyTo(std::move(rows));
}

// Folds that have their own scalings have different features. And a path trains each fold on all
// the other rows, which for an earlier stretch of a series would include the future.
bool Validator::foldsShareWork() const {
  return scalings_.empty() && !(plan_.forward && plan_.folds() > 1);
}

bool Validator::takesOnePass(const FitKey& model) const {
  return foldsShareWork() && PenaltyPath::takesOnePass(model);
}

bool Validator::hasPath(const FitKey& model, std::span<const double> penalties) const {
  return foldsShareWork() && PenaltyPath::suits(model, penalties);
}

PenaltyPath Validator::pathOf(const FitKey& model, std::span<const double> penalties,
                              RidgePath::Scope scope, const Execution& execution) const {
  if (heldOutRows_.empty() && takesOnePass(model)) {
    std::vector<OwnedRows> copies(plan_.folds());
    execution.quiet().forEach(plan_.folds(), [&](Index f, int) {
      copies[f] = picked(data_->train.inputs, plan_.heldOut[f]);
    });
    heldOutRows_ = std::move(copies);
  }
  return {model, penalties, plan_, heldOutRows_, scope, execution};
}

std::unique_ptr<PenaltyPath> Validator::pathWithFits(const FitKey& model,
                                                     std::span<const double> penalties,
                                                     const Execution& execution) const {
  const Index perPenalty = (targets_.size() + model.testRows) * data_->outcome().outputs();
  if (wideProduct(perPenalty, std::ssize(penalties)) > kMostScores || !hasPath(model, penalties) ||
      memoryProblem(model))
    return nullptr;
  return std::make_unique<PenaltyPath>(
      pathOf(model, penalties, RidgePath::Scope::FoldsAndWhole, execution));
}

double Validator::work(const FitKey& model) const {
  const auto heldOut = static_cast<double>(targets_.size());
  if (takesOnePass(model))
    return PenaltyPath::onePassWork(model, plan_) +
           heldOut * workloadOf(model).scoringRow.nominal();
  FitKey fold = model;
  fold.features.trainRows = std::ssize(plan_.trainingRows(0, model.features.trainRows));
  const Workload workload = workloadOf(fold);
  const bool drawn = drawnFor_ == model.features && drawn_[0].features;
  return plan_.folds() * (drawn ? workload.refitting : workload.training).nominal() +
         heldOut * workload.scoringRow.nominal();
}

}  // namespace bochner
