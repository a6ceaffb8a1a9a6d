#pragma once

#include <map>

#include "core/solvers/basis.h"
#include "core/solvers/losses.h"

namespace bochner {

/// Gradient descent from zero weights: w ← w − η·(Zᵀℓ′(Zw) + λw). The length η of a step is
/// `stepSize` over the objective's largest curvature, so sizes under 2 are stable. It remembers
/// points along its way, so that a slider can move back and forth.
class GradientDescent {
 public:
  GradientDescent(const GradientDescent&) = delete;
  GradientDescent& operator=(const GradientDescent&) = delete;
  virtual ~GradientDescent() = default;

  /// The model after that many steps. Throws SettingsError if the descent has diverged by then.
  WeightedMap after(Index steps, const Execution& execution);

  /// The ridge fit that stopping after t steps resembles, whose penalty is λ + 1/ηt. It is absent
  /// unless the loss is squared and the features are few enough to be diagonalised.
  virtual std::optional<WeightedMap> ridgeLike(Index /*steps*/,
                                               const Execution& /*execution*/) const {
    return std::nullopt;
  }

  /// The next of 1, 2, 3, 4, 5, 6, 8, 10 and so on, each about a sixth more than the one before.
  /// The states after these numbers of steps are remembered.
  static Index checkpointAfter(Index steps);

 protected:
  struct State {
    Matrix weights;       ///< The bias is in the last row.
    Matrix directions{};  ///< Those of features that learn, with a last row for neurons' biases.
    Vector steepest{};    ///< The leading eigenvector of ZᵀZ, where that moves with the features.
  };

  GradientDescent(LossProblem problem, double stepSize)
      : problem_(std::move(problem)),
        stepSize_(stepSize),
        largestTarget_(problem_.targets.cwiseAbs().maxCoeff()) {}

  /// η, given the largest eigenvalue of ZᵀZ.
  double stepLength(double eigenvalue) const;
  /// The losses' derivatives for those rows. Throws SettingsError if the scores show that the
  /// descent diverges.
  Matrix derivativesAt(const Matrix& scores, Block rows) const;
  [[noreturn]] void refuseToDiverge() const;
  const LossProblem& problem() const { return problem_; }

  virtual State start() const = 0;
  /// Goes from the state after `from` steps to that after `to`.
  virtual void advance(State& state, Index from, Index to, const Execution& execution) const = 0;
  virtual WeightedMap modelAt(const State& state, const Execution& execution) const = 0;

 private:
  LossProblem problem_;
  double stepSize_;
  double largestTarget_;
  std::map<Index, State> checkpoints_;
  Index latest_ = 0;  ///< The checkpoint that is kept only because it was the last asked for.
};

/// Descent on the weights of fixed features, or of the exact kernel.
std::unique_ptr<GradientDescent> descentOn(Basis basis, LossProblem problem, double stepSize,
                                           const Execution& execution);

/// With the squared loss and at most this many columns, any number of steps takes the same time.
constexpr Index kMostColumnsToDiagonalise = 1500;

}  // namespace bochner
