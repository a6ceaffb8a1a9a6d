#include "core/processes/kernel_fit.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/kernels/kernel_table.h"
#include "core/kernels/length_scale.h"
#include "core/model/model.h"
#include "core/processes/descent.h"
#include "core/processes/evidence_gradient.h"
#include "core/processes/periodogram.h"
#include "core/solvers/exact_ridge.h"

namespace bochner {
namespace {

constexpr double kScalePerCycle = 20;
constexpr Interval kFittedLambdas{1e-10, 1e4};

/// A parameter of the kernel that the evidence may change. Its coordinate in the search is its
/// logarithm times `scale`.
struct FreeParameter {
  std::size_t term = 0;
  std::string_view key;
  Interval allowed;
  double scale = 1;
};

double spanOf(const ConstMatrixRef& rows) {
  const double span = (rows.colwise().maxCoeff() - rows.colwise().minCoeff()).norm();
  return span > 0 ? span : 1;
}

bool isHeld(const EvidenceOptions& free, std::size_t term, std::string_view key) {
  return free.held.contains(std::to_string(term + 1) + "." + std::string(key));
}

/// The signal's size is fitted anyway, so with λ and every amplitude free, one of them is idle.
bool hasIdleAmplitude(const Kernel& kernel, const EvidenceOptions& free) {
  for (std::size_t t = 0; t < kernel.terms().size(); ++t) {
    if (isHeld(free, t, KernelTerm::kAmplitudeKey)) return false;
  }
  return free.lambda;
}

FreeParameter freeParameterOf(const KernelTerm& term, std::size_t position, std::string_view key,
                              double span, bool slow) {
  const double value = term.get(key).value();
  FreeParameter parameter{position, key, {1e-5 * span, 1e3 * span}};
  if (key == KernelTerm::kAmplitudeKey) {
    parameter.allowed = {1e-6, 1e4};
  } else if (key == KernelTerm::kLengthKey && !term.shape->lengthHasUnits) {
    parameter.allowed = {0.05, 30};
  } else if (key == KernelTerm::kPeriodKey) {
    // A change of period adds up over all the cycles, and a far one would only find an alias.
    parameter.scale = kScalePerCycle * std::clamp(span / value, 1.0, 1e4);
    parameter.allowed = {value / 1.5, value * 1.5};
  } else if (!term.isDistance(key)) {
    parameter.allowed = {1e-2, 1e4};
  }
  if (slow && key == KernelTerm::kLengthKey) parameter.allowed.low = span;
  if (!slow) parameter.allowed.include(value);
  return parameter;
}

std::vector<FreeParameter> freeParametersOf(const Kernel& kernel, const EvidenceOptions& free,
                                            double span) {
  std::vector<FreeParameter> parameters;
  for (std::size_t t = 0; t < kernel.terms().size(); ++t) {
    const KernelTerm& term = kernel.terms()[t];
    for (const std::string_view key : term.keys()) {
      const bool idle = t == 0 && key == KernelTerm::kAmplitudeKey &&
                        (!kernel.isSum() || hasIdleAmplitude(kernel, free));
      // For a line alone, ℓ would only trade against λ.
      if (term.shape->isLinear && !kernel.isSum() && free.lambda) continue;
      const bool whole = std::ranges::any_of(
          term.shape->parameters,
          [&](const KernelParameter& own) { return own.whole && own.key == key; });
      if (term.get(key) && !isHeld(free, t, key) && !idle && !whole)
        parameters.push_back(freeParameterOf(term, t, key, span, t == 0 && free.slowTrend));
    }
  }
  return parameters;
}

/// The evidence's gradient by each parameter's coordinate, and last by log λ.
EvidenceGradient gradientAt(const FittedKernel& at, const std::vector<FreeParameter>& parameters,
                            const ConstMatrixRef& rows, const Matrix& targets,
                            const Execution& execution) {
  // A forward difference serves every shape.
  constexpr double kStep = 1e-6;
  const auto derivative = [&](const WeightedTile& tile, Matrix& sums) {
    Matrix values;
    for (Index k = 0; k < std::ssize(parameters); ++k) {
      const FreeParameter& parameter = parameters[k];
      KernelTerm term = at.kernel.terms()[parameter.term];
      if (k == 0 || parameters[k - 1].term != parameter.term)
        values = Kernel({term})(tile.x, tile.y);
      const double step = parameter.scale > 1 ? kScalePerCycle * kStep : kStep;
      term.set(parameter.key, term.get(parameter.key).value() * std::exp(step / parameter.scale));
      const Matrix change = parameter.key == KernelTerm::kAmplitudeKey
                                ? Matrix(2 * values)
                                : (Kernel({term})(tile.x, tile.y) - values) / step;
      for (Index w = 0; w < 2; ++w) sums(k, w) += tile.weights[w].cwiseProduct(change).sum();
    }
  };
  return evidenceGradient(at.kernel, rows, targets, at.lambda, std::ssize(parameters), derivative,
                          execution);
}

/// Other points to climb from: the first term is the broadest and largest, and the rest are at
/// random.
class StartMaker {
 public:
  StartMaker(const FittedKernel& given, const EvidenceOptions& free, const Examples& train,
             const Execution& execution)
      : given_(given),
        free_(free),
        automatic_(automaticLengthScale(kGaussian, train.inputs, execution)) {
    if (train.inputs.cols() == 1 && given.kernel.parameter(KernelTerm::kPeriodKey))
      periods_ = Periodogram(train.inputs.dense(), train.targets, execution).periods();
  }

  /// The given start, with each period on the peak that is nearest, if one is near.
  FittedKernel snapped() const {
    return changed([&](const KernelTerm& term, std::size_t, std::string_view key) {
      const double value = term.get(key).value();
      const auto near = [&](double period) { return std::abs(std::log(period / value)) < 0.15; };
      const auto peak = std::find_if(periods_.begin(), periods_.end(), near);
      return key == KernelTerm::kPeriodKey && peak != periods_.end() ? *peak : value;
    });
  }

  FittedKernel random(Index count) const {
    RandomStream stream(Purpose::Probe, 1, count);
    const Kernel near = snapped().kernel;
    std::size_t rank = count % 4 == 3 ? 1 : 0;
    double period = automatic_;
    FittedKernel start = changed([&](const KernelTerm& term, std::size_t t, std::string_view key) {
      if (key != KernelTerm::kPeriodKey) return between(rangeOf(term, t == 0, key, period), stream);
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
    if (key == KernelTerm::kDecayKey) return lengths(0.5, 10);
    if (key != KernelTerm::kLengthKey) return {0.5, 5};
    if (!term.shape->lengthHasUnits) return {0.5, 2};
    if (term.period()) return {period, 30 * period};
    if (!given_.kernel.isSum()) return lengths(0.01, 5);
    if (!first) return lengths(0.005, 0.5);
    return free_.slowTrend ? lengths(4, 30) : lengths(0.3, 5);
  }

  FittedKernel changed(const std::function<double(const KernelTerm&, std::size_t,
                                                  std::string_view)>& valueOf) const {
    std::vector<KernelTerm> terms = given_.kernel.terms();
    for (const FreeParameter& parameter : freeParametersOf(given_.kernel, free_, 1))
      terms[parameter.term].set(parameter.key,
                                valueOf(terms[parameter.term], parameter.term, parameter.key));
    return {Kernel(terms), given_.lambda};
  }

  const FittedKernel& given_;
  const EvidenceOptions& free_;
  double automatic_;
  std::vector<double> periods_;
};

/// With few digits, and amplitudes in the units of the targets that it was fitted to.
FittedKernel tidied(const FittedKernel& fitted, const EvidenceOptions& free) {
  const bool rescale = fitted.kernel.isSum() && hasIdleAmplitude(fitted.kernel, free);
  const double factor = rescale ? fitted.evidence.signal() : 1;
  std::vector<KernelTerm> terms = fitted.kernel.terms();
  for (KernelTerm& term : terms)
    term.amplitude =
        rescale ? rounded(std::max(factor * term.amplitude, 1e-12), 4) : term.amplitude;
  for (const FreeParameter& parameter : freeParametersOf(fitted.kernel, free, 1))
    terms[parameter.term].set(parameter.key,
                              rounded(terms[parameter.term].get(parameter.key).value(),
                                      parameter.key == KernelTerm::kPeriodKey ? 7 : 4));
  return {Kernel(terms), free.lambda ? rounded(factor * factor * fitted.lambda, 4) : fitted.lambda};
}

}  // namespace

FittedKernel climbEvidence(const FittedKernel& start, const EvidenceOptions& free,
                           const ConstMatrixRef& rows, const Matrix& targets, int steps,
                           const Execution& execution) {
  const std::vector<FreeParameter> parameters = freeParametersOf(start.kernel, free, spanOf(rows));
  const Index count = std::ssize(parameters);
  Vector point(count + 1);
  Vector low = point;
  Vector high = point;
  const auto lay = [&](Index k, double value, Interval allowed, double scale) {
    low(k) = scale * std::log(allowed.low);
    high(k) = scale * std::log(allowed.high);
    point(k) = std::clamp(scale * std::log(value), low(k), high(k));
  };
  for (Index k = 0; const FreeParameter& parameter : parameters)
    lay(k++, start.kernel.terms()[parameter.term].get(parameter.key).value(), parameter.allowed,
        parameter.scale);
  lay(count, start.lambda, kFittedLambdas, 1);

  std::optional<FittedKernel> best;
  const auto loss = [&](const Vector& at, Vector& gradient) {
    std::vector<KernelTerm> terms = start.kernel.terms();
    for (Index k = 0; const FreeParameter& parameter : parameters)
      terms[parameter.term].set(parameter.key, std::exp(at(k++) / parameter.scale));
    FittedKernel here{Kernel(terms), free.lambda ? std::exp(at(count)) : start.lambda};
    const EvidenceGradient found = gradientAt(here, parameters, rows, targets, execution);
    here.evidence = found.evidence;
    gradient = -found.ofLogarithm();
    if (!free.lambda) gradient(count) = 0;
    if (!best || here.evidence.logarithm() > best->evidence.logarithm()) best = here;
    return -here.evidence.logarithm();
  };
  descend(loss, point, low, high, steps, execution);
  return best.value();
}

FittedKernel fitByEvidence(const FittedKernel& start, const EvidenceOptions& free,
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
    at.evidence =
        solveExactRidge(at.kernel, on, of.topRows(on.rows()), at.lambda, Solver::Direct, quiet)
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
