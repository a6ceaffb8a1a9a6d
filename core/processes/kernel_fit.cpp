#include "core/processes/kernel_fit.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/features/kernel_map.h"
#include "core/kernels/kernel_table.h"
#include "core/kernels/length_scale.h"
#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"
#include "core/model/model.h"
#include "core/processes/descent.h"
#include "core/processes/periodogram.h"
#include "core/solvers/exact_ridge.h"

namespace bochner {
namespace {

constexpr double kGearingPerCycle = 20;
constexpr Interval kFittedLambdas{1e-10, 1e4};

/// One free number of a kernel. The search moves its logarithm, times `gearing`.
struct Knob {
  std::size_t term = 0;
  std::string_view key;
  Interval allowed;
  double gearing = 1;
};

double spanOf(const ConstMatrixRef& rows) {
  const double span = (rows.colwise().maxCoeff() - rows.colwise().minCoeff()).norm();
  return span > 0 ? span : 1;
}

bool isHeld(const FreeParameters& free, std::size_t term, std::string_view key) {
  return free.held.contains(std::to_string(term + 1) + "." + std::string(key));
}

/// The signal's size is fitted anyway, so with λ and every amplitude free, one of them is idle.
bool hasIdleAmplitude(const Kernel& kernel, const FreeParameters& free) {
  for (std::size_t t = 0; t < kernel.terms().size(); ++t) {
    if (isHeld(free, t, KernelTerm::kAmplitudeKey)) return false;
  }
  return free.lambda;
}

Knob knobOf(const KernelTerm& term, std::size_t position, std::string_view key, double span,
            bool slow) {
  const double value = term.get(key).value();
  Knob knob{position, key, {1e-5 * span, 1e3 * span}};
  if (key == KernelTerm::kAmplitudeKey) {
    knob.allowed = {1e-6, 1e4};
  } else if (key == KernelTerm::kLengthKey && term.shape == &kPeriodic) {
    knob.allowed = {0.05, 30};
  } else if (key == "period") {
    // A change of period adds up over all the cycles, and a far one would only find an alias.
    knob.gearing = kGearingPerCycle * std::clamp(span / value, 1.0, 1e4);
    knob.allowed = {value / 1.5, value * 1.5};
  } else if (key != KernelTerm::kLengthKey && key != "decay") {
    knob.allowed = {1e-2, 1e4};
  }
  if (slow && key == KernelTerm::kLengthKey) knob.allowed.low = span;
  if (!slow) knob.allowed.include(value);
  return knob;
}

std::vector<Knob> knobsOf(const Kernel& kernel, const FreeParameters& free, double span) {
  std::vector<Knob> knobs;
  for (std::size_t t = 0; t < kernel.terms().size(); ++t) {
    const KernelTerm& term = kernel.terms()[t];
    for (const std::string_view key : term.keys()) {
      const bool idle = t == 0 && key == KernelTerm::kAmplitudeKey &&
                        (!kernel.isSum() || hasIdleAmplitude(kernel, free));
      // For a line alone, ℓ would only trade against λ.
      if (term.shape == &kLinear && !kernel.isSum() && free.lambda) continue;
      if (term.get(key) && !isHeld(free, t, key) && !idle)
        knobs.push_back(knobOf(term, t, key, span, t == 0 && free.slowTrend));
    }
  }
  return knobs;
}

/// Adds Σ weights∘∂K for each knob, over one tile of K. A forward difference serves every shape.
void addSlopes(const Kernel& kernel, const std::vector<Knob>& knobs, const Matrix& x,
               const Matrix& y, const Matrix& weights, Eigen::Ref<Vector> sums) {
  constexpr double kStep = 1e-6;
  Matrix values;
  for (std::size_t k = 0; k < knobs.size(); ++k) {
    const Knob& knob = knobs[k];
    KernelTerm term = kernel.terms()[knob.term];
    if (k == 0 || knobs[k - 1].term != knob.term) values = Kernel({term})(x, y);
    const double step = knob.gearing > 1 ? kGearingPerCycle * kStep : kStep;
    term.set(knob.key, term.get(knob.key).value() * std::exp(step / knob.gearing));
    sums(static_cast<Index>(k)) +=
        knob.key == KernelTerm::kAmplitudeKey
            ? 2 * weights.cwiseProduct(values).sum()
            : weights.cwiseProduct(Kernel({term})(x, y) - values).sum() / step;
  }
}

/// Fills in the evidence, and returns its slopes ½·tr((ααᵀ/s² − A⁻¹)·∂A), with that by log λ last.
Vector slopesAt(FittedKernel& at, const std::vector<Knob>& knobs, const ConstMatrixRef& rows,
                const Matrix& targets, const Execution& execution) {
  const Cholesky factor([&] { return kernelMatrix(at.kernel, rows, execution); }, at.lambda,
                        execution);
  const Matrix alpha = factor.solve(targets, execution);
  const Matrix inverse = factor.inverse(execution);
  const auto outputs = static_cast<double>(targets.cols());
  at.evidence = {static_cast<double>(targets.size()), alpha.cwiseProduct(targets).sum(),
                 outputs * factor.logDeterminant()};
  const double precision = at.evidence.values / at.evidence.misfit;

  const Partition bands{rows.rows(), 64};
  Matrix sums = Matrix::Zero(std::ssize(knobs) + 1, bands.count());
  execution.forEach(bands.count(), [&](Index task, int) {
    const Index band = bands.count() - 1 - task;
    const Matrix x = rowsOf(rows, bands[band]);
    for (Index other = 0; other <= band; ++other) {
      Matrix weights = tileOf(inverse, bands[band], bands[other]);
      if (other == band) weights.triangularView<Eigen::StrictlyUpper>().setZero();
      blas::multiply(blas::Product::ABt, rowsOf(alpha, bands[band]), rowsOf(alpha, bands[other]),
                     weights, precision, -outputs);
      if (other == band) {
        weights.triangularView<Eigen::StrictlyUpper>().setZero();
        weights.diagonal() /= 2;
      }
      addSlopes(at.kernel, knobs, x, rowsOf(rows, bands[other]), weights, sums.col(band));
    }
  });
  sums(std::ssize(knobs), 0) =
      at.lambda * (precision * alpha.squaredNorm() - outputs * inverse.trace()) / 2;
  return sums.rowwise().sum();
}

/// Other places to climb from: the first term is the broadest and largest, and the rest are at
/// random.
class StartMaker {
 public:
  StartMaker(const FittedKernel& given, const FreeParameters& free, const Examples& train,
             const Execution& execution)
      : given_(given),
        free_(free),
        automatic_(automaticLengthScale(kGaussian, train.inputs, execution)) {
    if (train.inputs.cols() == 1 && given.kernel.parameter("period"))
      periods_ = Periodogram(train.inputs.dense(), train.targets, execution).periods();
  }

  /// The given start, with each period on the peak that is nearest, if one is near.
  FittedKernel snapped() const {
    return changed([&](const KernelTerm& term, std::size_t, std::string_view key) {
      const double value = term.get(key).value();
      const auto near = [&](double period) { return std::abs(std::log(period / value)) < 0.15; };
      const auto peak = std::find_if(periods_.begin(), periods_.end(), near);
      return key == "period" && peak != periods_.end() ? *peak : value;
    });
  }

  FittedKernel random(Index count) const {
    RandomStream stream(Purpose::Probe, 1, count);
    const Kernel near = snapped().kernel;
    std::size_t rank = count % 4 == 3 ? 1 : 0;
    double period = automatic_;
    FittedKernel start = changed([&](const KernelTerm& term, std::size_t t, std::string_view key) {
      if (key != "period") return between(rangeOf(term, t == 0, key, period), stream);
      period = count % 4 == 0 ? near.terms()[t].get(key).value() : peakOrGuess(rank++, stream);
      return period;
    });
    if (free_.lambda) start.lambda = between({1e-4, 0.3}, stream);
    return start;
  }

 private:
  /// Uniform in the logarithm.
  static double between(Interval range, RandomStream& stream) {
    if (range.length() == 0) return range.low;
    return range.low * std::pow(range.high / range.low, stream.uniform());
  }

  double peakOrGuess(std::size_t rank, RandomStream& stream) const {
    return rank < periods_.size() ? periods_[rank] : automatic_ * between({0.2, 5}, stream);
  }

  Interval rangeOf(const KernelTerm& term, bool first, std::string_view key, double period) const {
    const auto lengths = [&](double low, double high) {
      return Interval{low * automatic_, high * automatic_};
    };
    if (key == KernelTerm::kAmplitudeKey) return first ? Interval{1, 1} : Interval{0.01, 0.5};
    if (key == "decay") return lengths(0.5, 10);
    if (key != KernelTerm::kLengthKey) return {0.5, 5};
    if (term.shape == &kPeriodic) return {0.5, 2};
    if (term.shape == &kWave) return {period, 30 * period};
    if (!given_.kernel.isSum()) return lengths(0.01, 5);
    if (!first) return lengths(0.005, 0.5);
    return free_.slowTrend ? lengths(4, 30) : lengths(0.3, 5);
  }

  FittedKernel changed(const std::function<double(const KernelTerm&, std::size_t,
                                                  std::string_view)>& valueOf) const {
    std::vector<KernelTerm> terms = given_.kernel.terms();
    for (const Knob& knob : knobsOf(given_.kernel, free_, 1))
      terms[knob.term].set(knob.key, valueOf(terms[knob.term], knob.term, knob.key));
    return {Kernel(terms), given_.lambda};
  }

  const FittedKernel& given_;
  const FreeParameters& free_;
  double automatic_;
  std::vector<double> periods_;
};

/// With few digits, and amplitudes in the units of the targets that it was fitted to.
FittedKernel tidied(const FittedKernel& fitted, const FreeParameters& free) {
  const bool rescale = fitted.kernel.isSum() && hasIdleAmplitude(fitted.kernel, free);
  const double factor = rescale ? fitted.evidence.signal() : 1;
  std::vector<KernelTerm> terms = fitted.kernel.terms();
  for (KernelTerm& term : terms)
    term.amplitude =
        rescale ? rounded(std::max(factor * term.amplitude, 1e-12), 4) : term.amplitude;
  for (const Knob& knob : knobsOf(fitted.kernel, free, 1))
    terms[knob.term].set(
        knob.key, rounded(terms[knob.term].get(knob.key).value(), knob.key == "period" ? 7 : 4));
  return {Kernel(terms), free.lambda ? rounded(factor * factor * fitted.lambda, 4) : fitted.lambda};
}

}  // namespace

FittedKernel climbEvidence(const FittedKernel& start, const FreeParameters& free,
                           const ConstMatrixRef& rows, const Matrix& targets, int steps,
                           const Execution& execution) {
  const std::vector<Knob> knobs = knobsOf(start.kernel, free, spanOf(rows));
  const Index count = std::ssize(knobs);
  Vector place(count + 1);
  Vector low = place;
  Vector high = place;
  const auto lay = [&](Index k, double value, Interval allowed, double gearing) {
    low(k) = gearing * std::log(allowed.low);
    high(k) = gearing * std::log(allowed.high);
    place(k) = std::clamp(gearing * std::log(value), low(k), high(k));
  };
  for (Index k = 0; const Knob& knob : knobs)
    lay(k++, start.kernel.terms()[knob.term].get(knob.key).value(), knob.allowed, knob.gearing);
  lay(count, start.lambda, kFittedLambdas, 1);

  std::optional<FittedKernel> best;
  const auto loss = [&](const Vector& at, Vector& slopes) {
    std::vector<KernelTerm> terms = start.kernel.terms();
    for (Index k = 0; const Knob& knob : knobs)
      terms[knob.term].set(knob.key, std::exp(at(k++) / knob.gearing));
    FittedKernel here{Kernel(terms), free.lambda ? std::exp(at(count)) : start.lambda};
    slopes = -slopesAt(here, knobs, rows, targets, execution.quiet());
    if (!free.lambda) slopes(count) = 0;
    if (!best || here.evidence.logarithm() > best->evidence.logarithm()) best = here;
    return -here.evidence.logarithm();
  };
  descend(loss, place, low, high, steps, execution);
  return best.value();
}

FittedKernel fitByEvidence(const FittedKernel& start, const FreeParameters& free,
                           const PreparedData& data, const Execution& execution) {
  constexpr Index kRowsToScout = 500;
  constexpr Index kRandomStarts = 32;
  constexpr std::size_t kClimbs = 4;
  const Execution quiet = execution.quiet();
  const DenseRows rows = data.train.sample(kMostEvidenceRows).dense();
  const Matrix centred =
      centredTargets(data.train.targets.head(rows.rows()), data.outcome()).values;
  const double spread = centred.stableNorm() / std::sqrt(centred.size());
  if (!(spread > 0)) throw DataError("The evidence is undefined, as the target does not vary.");
  const Matrix targets = centred / spread;
  const DenseRows few = data.train.sample(kRowsToScout).dense();
  const auto measured = [&](FittedKernel at, const ConstMatrixRef& on, const Matrix& of) {
    at.evidence = solveExactRidge(at.kernel, on, of.topRows(on.rows()), at.lambda, quiet)
                      .summary.evidence.value();
    return at;
  };
  const auto higher = [](const FittedKernel& a, const FittedKernel& b) {
    return a.evidence.logarithm() > b.evidence.logarithm();
  };

  const StartMaker maker(start, free, data.train, quiet);
  std::vector<FittedKernel> starts;
  starts.reserve(kRandomStarts);
  for (Index k = 0; k < kRandomStarts; ++k)
    starts.push_back(measured(maker.random(k), few, targets));
  std::erase_if(starts,
                [](const FittedKernel& each) { return !std::isfinite(each.evidence.logarithm()); });
  std::stable_sort(starts.begin(), starts.end(), higher);
  starts.resize(std::min(starts.size(), kClimbs - 1), start);
  starts.insert(starts.begin(), maker.snapped());
  for (std::size_t k = 0; k < starts.size(); ++k) {
    starts[k] = climbEvidence(starts[k], free, few, targets.topRows(few.rows()), 25, quiet);
    execution.report(0.15 * static_cast<double>(k + 1));
  }
  const FittedKernel best =
      climbEvidence(*std::min_element(starts.begin(), starts.end(), higher), free, rows, targets,
                    rows.rows() > 2 * kRowsToScout ? 40 : 100,
                    execution.asPart([](double share) { return 0.6 + 0.4 * share; }));
  return measured(tidied(best, free), rows, centred);
}

}  // namespace bochner
