#include "core/solvers/ridge_plan.h"

#include <cmath>
#include <limits>

#include "core/base/memory_shortage.h"
#include "core/linalg/cholesky.h"

namespace bochner {
namespace {

constexpr double kMostSteps = 2000;
// These thresholds choose among solvers that give the same answer to within its tolerance. They are
// in nominal flops, of which a core does some tens of billions in a second.
constexpr double kCheapStep = 4e7;  // Steps cheaper than this run to kTightTolerance.
constexpr double kLongDirectFit = 5e10;
// Single precision is tried only if the Gram matrix takes at least this much work. The three
// thresholds are for when it is expected to be accurate enough, to need refining, and to fail.
constexpr double kLeastForFloats = 1.5e8;
constexpr double kLeastForRefinedFloats = 2e9;
constexpr double kLeastForDoubtfulFloats = 2e10;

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
    return (precision == Precision::Single ? 4.0 : 8.0) * demands_.threads *
           std::min<double>(costs_.rows, kGramBlockRows) * side_;
  }

  /// Roughly the error that single precision leaves in a Gram matrix that is summed over `rows`
  /// rows, of Z or of a sketch, and has the scale of the whole ZᵀZ.
  double singleRounding(double rows) const {
    return 2 * std::numeric_limits<float>::epsilon() * costs_.rows /
           std::sqrt(side_ * std::max(8.0, rows / kGramBlockRows));
  }

  Work forming(Precision precision) const {
    return (precision == Precision::Single ? 0.5 : 1) * (costs_.making + costs_.gram);
  }

  /// The plan that forms the Gram matrix and factorises it.
  RidgePlan direct() const {
    // Single precision is tried wherever it would save much work. Where it would save little, it is
    // used only if it is expected to be accurate enough.
    const double drift = singleRounding(costs_.rows) / demands_.lambda;
    const Work refining = 3 * product();
    const bool canRefine = refining.nominal() < forming(Precision::Single).nominal();
    const bool willDo = drift < kRidgeTolerance;
    const bool willRefine = !willDo && canRefine && drift < kMostRefinableDrift;
    const double leastFlops = willDo       ? kLeastForFloats
                              : willRefine ? kLeastForRefinedFloats
                                           : kLeastForDoubtfulFloats;
    const bool single = !costs_.sparse && !dual() && costs_.gram.flops >= leastFlops;
    const Precision precision = single ? Precision::Single : Precision::Double;
    return {.precision = precision,
            .canRefine = canRefine,
            .work = forming(precision) + factorising() + (dual() ? costs_.making : Work{}) +
                    (single && willRefine ? refining : Work{}),
            .bytes = 2 * sizeof(double) * side_ * side_ + blockBytes(precision) + vectorBytes(2) +
                     (single && canRefine && !willDo ? costs_.productBytes : 0)};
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
  /// more rows costs more to multiply out, but needs fewer steps: with r rows for each column of Z,
  /// a step divides the squared error by r.
  RidgePlan preconditioned() const {
    RidgePlan best;
    for (const double wanted : {2, 3, 4, 6, 8, 12, 16, 24, 32, 64}) {
      // A fused pass takes eight rows at a time.
      const double group = std::max(1.0, std::round(costs_.rows / (wanted * side_)));
      const double groupRows = group > 8 ? 8 * std::round(group / 8) : group;
      const double rows = costs_.rows / groupRows;
      const Precision precision =
          singleRounding(rows) < demands_.lambda / 2 ? Precision::Single : Precision::Double;
      const double steps =
          2 - 2 * std::log(2 * kRidgeTolerance) / std::log(std::max(rows / side_, 1.5));
      const RidgePlan plan{
          .precision = precision,
          .groupRows = static_cast<Index>(groupRows),
          .work = rows / costs_.rows * forming(precision) + factorising() + steps * product(),
          .bytes = sizeof(double) * side_ * side_ + blockBytes(precision) + vectorBytes(2) +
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
