#pragma once

#include <array>

#include "core/kernels/kernel.h"
#include "core/scaling/batch_loss.h"
#include "core/scaling/batches.h"
#include "core/scaling/learned_scaling.h"
#include "core/scaling/warp.h"

namespace bochner {

/// How much about the inputs is learned.
enum class Freedom {
  Factors,  ///< Only a factor for each column, by the evidence.
  Warps,    ///< A warp of each input too, and directions for isotropic kernels, by leaving one out.
};

/// The distance that a term goes by. It is also a column of the log factors.
enum Distance { kL1, kEuclidean };

/// The numbers that are learned. A gradient has the same shape.
struct ScalingParameters {
  Matrix logFactors;    ///< A row for each column. The first is for L1 terms, the second for
                        ///< isotropic ones.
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

  /// The batch's mean squared miss. Writes its gradient to `gradient`.
  double loss(const ScalingParameters& at, const Batch& batch, ScalingParameters& gradient,
              const Execution& execution) const;

  /// The gradient of minus the log of a normal prior. It holds the factors near each other, and the
  /// stretches and the mixing near 0.
  ScalingParameters priorGradient(const ScalingParameters& at) const;

 private:
  void chooseWarps(const Schema& schema);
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

  std::vector<Warp> warps_;
  std::vector<Block> stretchesOf_;  ///< Each input's place among the log stretches.
  std::vector<Index> factorOf_;  ///< Each input's row of the log factors, or −1 if it is muted.
  Index factors_ = 0;
  ScalingParameters start_;
};

}  // namespace bochner
