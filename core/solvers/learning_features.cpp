#include "core/solvers/learning_features.h"

#include <numbers>

#include "core/base/errors.h"
#include "core/features/neuron_map.h"
#include "core/features/wave_map.h"
#include "core/linalg/blas.h"

namespace bochner {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

class LearningDescent final : public GradientDescent {
 public:
  LearningDescent(std::shared_ptr<const FeatureMap> drawn, const Rows& rows, double lengthScale,
                  LossProblem problem, double stepSize)
      : GradientDescent(std::move(problem), stepSize),
        drawn_(std::move(drawn)),
        waves_(dynamic_cast<const WaveMap*>(drawn_.get())),
        rows_(rows),
        lengthScale_(lengthScale),
        spread_(rows.squaredNorms().sum() / (lengthScale * lengthScale) +
                static_cast<double>(rows.rows())) {}

 private:
  /// What one pass over the rows adds up.
  struct Sums {
    Matrix byWeights;     ///< The gradient of the losses by the weights.
    Matrix byDirections;  ///< The gradient of the losses by the directions.
    Vector stretched;     ///< ZᵀZ times the state's steepest direction.
  };

  State start() const override {
    const Index columns = drawn_->columns() + 1;
    return {Matrix::Zero(columns, problem().targets.cols()), directionsOf(*drawn_),
            Vector::Ones(columns).normalized()};
  }

  std::shared_ptr<const DenseMap> mapOf(const Matrix& directions, double addedPhase = 0) const {
    const auto onInputs = directions.topRows(rows_.cols());
    if (waves_ == nullptr) return std::make_shared<NeuronMap>(onInputs, directions.bottomRows(1));
    return std::make_shared<WaveMap>(
        waves_->form(),
        Waves{onInputs / kTurn, directions.bottomRows(1).array() / kTurn + addedPhase});
  }

  /// Each row's derivative of its loss by each unit's argument. `pulls` is that by each column.
  Matrix byArguments(const State& state, const Rows& rows, const Matrix& z, Matrix pulls) const {
    if (waves_ == nullptr)
      return (z.array() > 0).select(std::sqrt(2 / static_cast<double>(z.cols())) * pulls, 0);
    if (waves_->form() == WaveMap::Form::Shifted) {
      // The slope of a cosine is the cosine a quarter of a turn later.
      Matrix slopes(z.rows(), z.cols());
      mapOf(state.directions, 0.25)->features(rows, 0, slopes);
      return pulls.cwiseProduct(slopes);
    }
    Matrix byPair(z.rows(), z.cols() / 2);
    for (Index j = 0; j < byPair.cols(); ++j)
      byPair.col(j) = pulls.col(2 * j + 1).cwiseProduct(z.col(2 * j)) -
                      pulls.col(2 * j).cwiseProduct(z.col(2 * j + 1));
    return byPair;
  }

  /// The sums over one block of the rows.
  Sums sumsOver(Block block, const State& state, const DenseMap& map) const {
    const Rows rows = rows_.block(block);
    const Index width = map.columns();
    Matrix z(block.size, width);
    map.features(rows, 0, z);
    const auto times = [&](const Matrix& w) -> Matrix {
      Matrix scores = w.bottomRows(1).replicate(block.size, 1);
      blas::multiply(blas::Product::AB, z, w.topRows(width), scores, 1, 1);
      return scores;
    };
    const auto transposeTimes = [&](const Matrix& u) {
      Matrix sums = Matrix::Zero(width + 1, u.cols());
      blas::multiply(blas::Product::AtB, z, u, sums.topRows(width));
      if (problem().loss != Loss::Squared) sums.bottomRows(1) = u.colwise().sum();
      return sums;
    };
    const Matrix derivatives = derivativesAt(times(state.weights), block);
    Matrix pulls(block.size, width);
    blas::multiply(blas::Product::ABt, derivatives, state.weights.topRows(width), pulls);
    const Matrix arguments = byArguments(state, rows, z, std::move(pulls));
    Sums sums{transposeTimes(derivatives), Matrix(state.directions.rows(), arguments.cols()),
              transposeTimes(times(state.steepest))};
    // A direction is g/ℓ on the inputs, and it is g that takes the step.
    sums.byDirections << rows.transposeTimes(arguments) / (lengthScale_ * lengthScale_),
        arguments.colwise().sum();
    // A pair of a cosine and a sine has every phase already.
    if (waves_ != nullptr && waves_->form() == WaveMap::Form::Pairs)
      sums.byDirections.bottomRows(1).setZero();
    return sums;
  }

  /// Makes one pass, which is also one step of the power method for the steepest direction.
  Sums pass(State& state, const Execution& execution) const {
    const std::shared_ptr<const DenseMap> map = mapOf(state.directions);
    const Partition blocks{rows_.rows(), std::clamp<Index>(60'000 / map->columns(), 32, 2000)};
    const Partition shares{blocks.count(), (blocks.count() + 7) / 8};
    std::vector<Sums> parts(shares.count());
    const auto add = [](Sums& total, const Sums& more) {
      if (total.stretched.size() == 0) return void(total = more);
      total.byWeights += more.byWeights;
      total.byDirections += more.byDirections;
      total.stretched += more.stretched;
    };
    execution.forEach(shares.count(), [&](Index share, int) {
      for (Index b = shares[share].begin; b < shares[share].end(); ++b) {
        execution.checkStop();
        add(parts[share], sumsOver(blocks[b], state, *map));
      }
    });
    Sums total;
    for (const Sums& part : parts) add(total, part);
    state.steepest = total.stretched.normalized();
    return total;
  }

  // The curvature by the directions is at most Σ‖(x/ℓ, 1)‖²·‖w‖²·2/D. They take the weights' step
  // unless that bound is over half of the weights' own curvature, and then a shorter one.
  void advance(State& state, Index from, Index to, const Execution& execution) const override {
    constexpr int kFirstPowerSteps = 15;
    for (int k = 0; from == 0 && k < kFirstPowerSteps; ++k) pass(state, execution);
    for (Index step = from; step < to; ++step) {
      const Sums sums = pass(state, execution);
      const double eigenvalue = sums.stretched.norm();
      const double bound = 2 * spread_ * state.weights.topRows(drawn_->columns()).squaredNorm() /
                           static_cast<double>(drawn_->columns());
      state.directions -= stepLength(std::max(eigenvalue, 2 * bound)) * sums.byDirections;
      state.weights -=
          stepLength(eigenvalue) * (sums.byWeights + problem().penaltyGradient(state.weights));
    }
  }

  WeightedMap modelAt(const State& state, const Execution& /*execution*/) const override {
    return {mapOf(state.directions), state.weights.topRows(drawn_->columns()),
            state.weights.bottomRows(1)};
  }

  std::shared_ptr<const FeatureMap> drawn_;
  const WaveMap* waves_;  ///< It is null for neurons.
  Rows rows_;
  double lengthScale_;
  double spread_;  ///< Σ‖(x/ℓ, 1)‖² over the rows.
};

}  // namespace

Matrix directionsOf(const FeatureMap& map) {
  const auto stacked = [](const Matrix& onInputs, const RowVector& constants) {
    Matrix both(onInputs.rows() + 1, onInputs.cols());
    both << onInputs, constants;
    return both;
  };
  if (const auto* neurons = dynamic_cast<const NeuronMap*>(&map))
    return stacked(neurons->directions(), neurons->biases());
  const auto* waves = dynamic_cast<const WaveMap*>(&map);
  return waves != nullptr
             ? Matrix(kTurn * stacked(waves->waves().frequencies, waves->waves().phases))
             : Matrix();
}

std::unique_ptr<GradientDescent> learningDescentOn(std::shared_ptr<const FeatureMap> map,
                                                   const Rows& rows, double lengthScale,
                                                   LossProblem problem, double stepSize) {
  if (directionsOf(*map).size() == 0) throw SettingsError("Only waves and neurons can be trained.");
  return std::make_unique<LearningDescent>(std::move(map), rows, lengthScale, std::move(problem),
                                           stepSize);
}

}  // namespace bochner
