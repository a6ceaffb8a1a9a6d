#pragma once

#include <array>

#include "core/kernels/kernel.h"
#include "core/scaling/batch_loss.h"
#include "core/scaling/batches.h"
#include "core/scaling/input_warps.h"
#include "core/scaling/learned_scaling.h"

namespace bochner {

/// The distance that a term goes by. It is also a column of the log factors.
enum Distance : std::uint8_t { kL1, kEuclidean };

/// The numbers that are learned. A gradient has the same shape.
struct ScalingParameters {
  Matrix logFactors;    ///< A row for each column of the data, and a column for each Distance.
  Matrix logStretches;  ///< The parameters of all the warps, in one column.
  Matrix mixing;        ///< B, where the directions are I + B. It is empty if they are not learned.
  Matrix logLambda;

  std::array<Matrix*, 4> parts() { return {&logFactors, &logStretches, &mixing, &logLambda}; }
};

/// Kernel ridge as a function of its scaling. Each input is warped, v = w(x). An L1 term then sees
/// v∘exp(s), and an isotropic term sees (v∘exp(t))(I + B), where s and t are the columns' log
/// factors.
class ScalingModel {
 public:
  /// The examples and the schema must outlive this.
  ScalingModel(const Kernel& kernel, Freedom freedom, const Examples& examples,
               const Schema& schema, const Execution& execution);

  /// Equal factors at which the median distance between rows is 1, and no stretching or mixing.
  const ScalingParameters& start() const { return start_; }

  LearnedScaling scalingAt(const ScalingParameters& at) const;

  /// Returns the batch's loss (see batch_loss.h), and writes its gradient to `gradient`.
  double loss(const ScalingParameters& at, const Batch& batch, ScalingParameters& gradient,
              const Execution& execution) const;

  /// The gradient of minus the log of a normal prior. It holds the factors near each other, and the
  /// stretches and the mixing near 0.
  ScalingParameters priorGradient(const ScalingParameters& at) const;

 private:
  void chooseStart(const Execution& execution);
  /// exp(s) or exp(t), for each input.
  RowVector factorsAt(const ScalingParameters& at, Distance wanted) const;
  BatchLoss lossOfKernel(const Matrix& kernel, const Batch& batch, double lambda,
                         const Execution& execution) const;
  Transform warpAt(const ScalingParameters& at, Index input, double factor) const;

  Freedom freedom_;
  const Examples& examples_;
  const Outcome& outcome_;
  RowVector meanTargets_;
  double targetUnit_ = 1;
  /// The kernel's terms, for each kind of distance.
  std::array<std::vector<KernelTerm>, 2> terms_;

  /// The linear terms of a sum add up to constantVariance_ + linearVariance_·x·y.
  double constantVariance_ = 0;
  double linearVariance_ = 0;

  InputWarps inputs_;
  ScalingParameters start_;
};

}  // namespace bochner
