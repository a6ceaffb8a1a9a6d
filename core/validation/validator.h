#pragma once

#include <functional>
#include <span>

#include "core/scaling/learned_scaling.h"
#include "core/validation/penalty_path.h"

namespace bochner {

/// The scaling that each fold learned from its own training rows.
using FoldScalings = std::vector<std::shared_ptr<const LearnedScaling>>;

/// Gives each held-out row the scores of a model that did not train on it. Tuning, the search,
/// sweeps, Recommend D and calibration all take their out-of-fold scores from here.
///
/// A model is named by the key of its fit to the validator's rows. In each fold it trains on the
/// rows that the key's fit would take, less those that the fold holds out. A validator keeps work
/// from call to call, so it must have one caller at a time.
class Validator {
 public:
  /// Whatever is learned from labels must be learned without the held-out rows. To validate a model
  /// whose scaling or input scales are learned, give the data without them, and each fold's own.
  Validator(std::shared_ptr<const PreparedData> data, FoldPlan plan, FoldScalings scalings = {});

  const FoldScalings& scalings() const { return scalings_; }
  const FoldPlan& plan() const { return plan_; }
  /// The targets of the held-out rows, in the order of the scores.
  const Vector& targets() const { return targets_; }

  /// The out-of-fold scores: a row for each held-out row, and a column for each output.
  Matrix scores(const FitKey& model, const Execution& execution);

  /// Hands `use` the out-of-fold scores for each of the penalties, which take the place of the
  /// model's own. It is called from several threads at once.
  void scoreEach(const FitKey& model, std::span<const double> penalties, const Execution& execution,
                 const std::function<void(Index penalty, const Matrix& scores)>& use);

  /// The out-of-fold scores of a baseline, which fits a fold's training rows and scores its test
  /// rows. Its offsets are taken to be the mean of its targets, as ridge's are.
  Matrix scoresOf(const std::function<Matrix(const PreparedData& fold)>& baseline) const;

  /// The rows of a fold, for a model that takes the first `modelRows` training rows. The test rows
  /// of the result are the fold's held-out rows.
  PreparedData rowsOfFold(int fold, Index modelRows) const;

  /// Whether one pass over the model's features serves every fold and every penalty.
  bool takesOnePass(const FitKey& model) const;

  /// The path that scoreEach() follows, with the fits to all the rows as well. It is null if these
  /// penalties have no path, or too many scores to hold at once.
  std::unique_ptr<PenaltyPath> pathWithFits(const FitKey& model, std::span<const double> penalties,
                                            const Execution& execution) const;

  /// The nominal flops that scores() would take now. They are fewer if the model differs from the
  /// last one only in its penalty.
  double work(const FitKey& model) const;

 private:
  /// A fold's rows, and the features that were drawn on them.
  struct DrawnFold {
    std::shared_ptr<const PreparedData> rows;
    std::shared_ptr<FeatureStage> features;  ///< Null for a method on the exact kernel.
  };

  bool foldsShareWork() const;
  bool hasPath(const FitKey& model, std::span<const double> penalties) const;
  PenaltyPath pathOf(const FitKey& model, std::span<const double> penalties, RidgePath::Scope scope,
                     const Execution& execution) const;
  PreparedData withRows(int fold, const std::vector<Index>& training) const;
  DrawnFold drawFold(int fold, FitKey model, const Execution& execution) const;
  std::vector<Matrix> scoresByRefitting(const FitKey& model, std::span<const double> penalties,
                                        const Execution& execution);

  std::shared_ptr<const PreparedData> data_;
  FoldPlan plan_;
  FoldScalings scalings_;
  Vector targets_;

  /// Each fold's held-out inputs, which are copied when a path first needs them.
  mutable std::vector<OwnedRows> heldOutRows_;

  /// The last model's folds are kept if they are small, so that another penalty draws nothing.
  std::optional<FeatureKey> drawnFor_;
  std::vector<DrawnFold> drawn_;
};

}  // namespace bochner
