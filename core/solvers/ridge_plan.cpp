#include "core/solvers/ridge_plan.h"

#include <cmath>

#include "core/base/memory_shortage.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/rounded_gram.h"

namespace bochner {
namespace {

constexpr double kMostSteps = 2000;
// These thresholds choose among solvers that give the same answer to within its tolerance. They are
// in nominal flops, of which a core does some tens of billions in a second.
constexpr double kCheapStep = 4e7;  // Steps cheaper than this run to kTightTolerance.
constexpr double kLongDirectFit = 5e10;
// Single precision is tried only if the Gram matrix takes at least this much work. The thresholds
// are for when it is sure to serve, and for when it may not.
constexpr double kLeastForFloats = 1.5e8;
constexpr double kLeastForDoubtfulFloats = 2e10;
// The time of multiplying out a rounded Gram matrix, as a share of the time in double precision.
constexpr double kRoundedShare = 0.3;

class Planner {
 public:
  Planner(const DesignCosts& costs, const RidgeDemands& demands)
      : costs_(costs), demands_(demands), side_(std::min(costs.rows, costs.columns)) {}

  RidgePlan plan() const {
    RidgePlan usual = planIf(true);
    if (!usual.canFactorise || !memoryShortage({}, direct().bytes)) return usual;
    RidgePlan lean = planIf(false);
    lean.stepsGivenMemory = usual.steps;
    return lean;
  }

 private:
  RidgePlan planIf(bool memorySuffices) const {
    const RidgePlan whole = direct();
    if (demands_.solver == Solver::Direct) return whole;
    const bool forced = demands_.solver == Solver::Iterative;
    constexpr double kLargestSparseFactor = 12'000;
    const bool fits =
        !forced && (!costs_.sparse || side_ <= kLargestSparseFactor) && memorySuffices;
    if (!costs_.sparse && dual() && !forced) return whole;

    RidgePlan other = costs_.sparse || dual() ? unpreconditioned() : preconditioned();
    other.canFactorise = fits;
    other.steps = static_cast<Index>(kMostSteps);
    if (!fits) return other;
    // Conjugate gradients give way to factorising once they have cost as much as it would.
    const double affordable = whole.work.nominal() / product().nominal();
    other.steps = static_cast<Index>(std::min(affordable, kMostSteps));
    if (!costs_.sparse) return worthSketching(other, whole) ? other : whole;
    constexpr double kFewestUsefulSteps = 100;
    if (whole.work.nominal() < kFewestUsefulSteps * costs_.product.nominal()) return whole;
    if (other.work.nominal() > whole.work.nominal()) {
      other.work = 2 * whole.work;
      other.bytes = whole.bytes;
    }
    return other;
  }

  bool dual() const { return costs_.rows < costs_.columns; }
  Work product() const { return costs_.product + (demands_.outputs - 1) * costs_.furtherOutput; }
  Work factorising() const { return {side_ * side_ * Cholesky::flopsPerEntry(side_)}; }
  double vectorBytes(double count) const {
    return sizeof(double) * count * demands_.outputs * (costs_.rows + costs_.columns);
  }
  double blockBytes(Precision precision) const {
    if (costs_.sparse) return 0;
    return (precision == Precision::Single ? 6.0 : 8.0) * demands_.threads *
           std::min<double>(costs_.rows, kGramBlockRows) * side_;
  }

  Work forming(Precision precision) const {
    return precision == Precision::Single ? 0.5 * costs_.making + kRoundedShare * costs_.gram
                                          : costs_.making + costs_.gram;
  }

  /// The plan that forms the Gram matrix and factorises it.
  RidgePlan direct() const {
    // Rounding does the most harm if ZᵀZ is singular, which only a factorisation would show.
    const double worstError = kGramRounding / std::sqrt(demands_.lambda);
    const Work refining = 2 * product();
    const bool canRefine = refining.nominal() < forming(Precision::Double).nominal() / 2;
    const double leastFlops =
        canRefine && worstError < kMostRefinableError ? kLeastForFloats : kLeastForDoubtfulFloats;
    const bool single =
        !costs_.sparse && costs_.roundable && !dual() && costs_.gram.flops >= leastFlops;
    const Precision precision = single ? Precision::Single : Precision::Double;
    return {.precision = precision,
            .canRefine = canRefine,
            .work = forming(precision) + factorising() + (dual() ? costs_.making : Work{}) +
                    (single && canRefine ? product() : Work{}),
            .bytes = 2 * sizeof(double) * side_ * side_ + blockBytes(precision) + vectorBytes(2) +
                     (single ? costs_.productBytes : 0)};
  }

  RidgePlan unpreconditioned() const {
    const bool tight = costs_.product.nominal() < kCheapStep;
    const double condition =
        1 + costs_.meanKernelRowSum / (demands_.lambda + costs_.singletonCellShare + 1e-9);
    // The classical bound, √κ·ln(2/tolerance)/2, is far too high for a kernel's quickly falling
    // spectrum.
    const double steps =
        0.7 * std::pow(condition, 0.4) * std::log(2 / (tight ? kTightTolerance : kRidgeTolerance));
    return {.tight = tight,
            .work = std::min(steps, kMostSteps) * product(),
            .bytes = vectorBytes(1) + 8 * sizeof(double) * demands_.outputs * side_};
  }

  /// The cheapest plan for conjugate gradients with a sketch as the preconditioner. A sketch with
  /// smaller groups costs more to multiply out, but needs fewer steps: with g rows in a group, a
  /// step multiplies the squared error by (g − 1)·columns/rows.
  RidgePlan preconditioned() const {
    RidgePlan best;
    // A fused pass takes eight rows at a time, so larger groups are multiples of eight.
    for (const double groupRows : {1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 256, 512, 1024}) {
      const double shrinkage = std::max((groupRows - 1) * side_ / costs_.rows, 1e-4);
      if (shrinkage > 0.5) break;
      const double steps = std::ceil(2 * std::log(2 * kRidgeTolerance) / std::log(shrinkage));
      // The last step takes no pass over the rows, but the sketch does.
      const double passes = std::max(steps - 1, 2.0) + std::max(8 / groupRows, 1.0);
      const RidgePlan plan{
          .groupRows = static_cast<Index>(groupRows),
          .work = kRoundedShare / groupRows * costs_.gram + factorising() + passes * product(),
          .bytes = sizeof(double) * side_ * side_ + blockBytes(Precision::Single) + vectorBytes(2) +
                   costs_.productBytes};
      if (best.groupRows == 0 || plan.work.nominal() < best.work.nominal()) best = plan;
    }
    return best;
  }

  /// A direct fit's Gram matrix can be reused for other values of λ, so the direct fit is preferred
  /// unless it is long and clearly slower. The iterations' products are in single precision, so
  /// they also need a λ that is not lost in their rounding.
  bool worthSketching(const RidgePlan& sketched, const RidgePlan& whole) const {
    return whole.work.nominal() > kLongDirectFit &&
           sketched.work.nominal() < 0.7 * whole.work.nominal() &&
           demands_.lambda > 1e-10 * costs_.rows;
  }

  const DesignCosts& costs_;
  const RidgeDemands& demands_;
  double side_;
};

}  // namespace

RidgePlan planRidge(const DesignCosts& costs, const RidgeDemands& demands) {
  return Planner(costs, demands).plan();
}

}  // namespace bochner
