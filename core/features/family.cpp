#include "core/features/family.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/errors.h"
#include "core/features/dense_map.h"
#include "core/features/kernel_map.h"
#include "core/features/sum_map.h"
#include "core/kernels/kernel_table.h"

namespace bochner {
namespace {

std::vector<KernelTerm> termsToDraw(const Kernel& kernel) {
  std::vector<KernelTerm> terms = kernel.terms();
  std::erase_if(terms, [](const KernelTerm& term) { return term.shape->isLinear; });
  return terms;
}

/// Each term gets a draw, even if D is less than their number.
DrawSettings dealtAmong(const std::vector<KernelTerm>& terms, const DrawSettings& settings) {
  return {Kernel(terms), std::max(settings.draws, std::ssize(terms)), settings.seed};
}

double drawsOfTerm(Index term, Index terms, Index draws) {
  const Index own = (std::max(draws, terms) - term + terms - 1) / terms;
  return static_cast<double>(own);
}

/// The map divides by √D, where a term needs its amplitude over the root of its own draws.
Vector factorsOfColumns(const FeatureMap& map, const DrawSettings& settings) {
  const std::vector<KernelTerm>& terms = settings.kernel.terms();
  Vector factors(map.columns());
  for (Index column = 0; const Index draw : drawOfEachColumn(map)) {
    const Index term = draw % std::ssize(terms);
    factors(column++) =
        terms[term].amplitude * std::sqrt(static_cast<double>(settings.draws) /
                                          drawsOfTerm(term, std::ssize(terms), settings.draws));
  }
  return factors;
}

bool isOneMap(const Family& family, const Kernel& kernel) {
  const KernelTerm& first = kernel.terms()[0];
  return family.adaptive || (!kernel.isSum() && first.amplitude == 1 && !first.shape->isLinear);
}

}  // namespace

bool Family::supports(const Kernel& kernel) const {
  return std::all_of(kernel.terms().begin(), kernel.terms().end(), [this](const KernelTerm& term) {
    return term.shape->isLinear ? dense : takes(*term.shape);
  });
}

DrawnFeatures Family::draw(const DrawSettings& settings, const Rows& trainingRows,
                           const Execution& execution) const {
  if (!supports(settings.kernel))
    throw SettingsError(std::string(name) + " cannot use the " + settings.kernel.name() +
                        " kernel.");
  if (isOneMap(*this, settings.kernel)) return drawMap(settings, trainingRows, execution);
  SumParts parts;
  DrawnFeatures plain;
  if (const std::vector<KernelTerm> terms = termsToDraw(settings.kernel); !terms.empty()) {
    const DrawSettings dealt = dealtAmong(terms, settings);
    plain = drawMap(dealt, trainingRows, execution);
    parts = {plain.map, factorsOfColumns(*plain.map, dealt)};
  }
  for (const KernelTerm& term : settings.kernel.terms()) {
    if (!term.shape->isLinear) continue;
    parts.slope = std::hypot(parts.slope, term.amplitude / term.lengthScale);
    parts.bias = std::hypot(parts.bias, term.amplitude);
    parts.linearColumns = trainingRows.cols() + 1;
  }
  DrawnFeatures sum = sumFeatures(std::move(parts), std::move(plain.design), trainingRows);
  sum.warnings = std::move(plain.warnings);
  return sum;
}

Forecast Family::forecast(const DrawSettings& settings, const Rows& trainingRows) const {
  if (isOneMap(*this, settings.kernel)) return forecastMap(settings, trainingRows);
  const std::vector<KernelTerm> terms = termsToDraw(settings.kernel);
  Forecast sum =
      terms.empty() ? Forecast() : forecastMap(dealtAmong(terms, settings), trainingRows);
  if (!dense) return sum;
  const double linear = terms.size() < settings.kernel.terms().size()
                            ? static_cast<double>(trainingRows.cols() + 1)
                            : 0;
  const double columns = sum.design.columns + linear;
  sum.design = denseCosts(trainingRows.rows(), columns, 4 + sum.scoringRow.nominal() / columns);
  sum.design.roundable = false;
  sum.scoringRow = sum.scoringRow + Work{4 * linear};
  return sum;
}

EstimateVariance::EstimateVariance(const Kernel& kernel, const Rows& x, const Rows& y,
                                   const Execution& execution)
    : zeros_(Matrix::Zero(x.rows(), y.rows())) {
  const OwnedRows twiceX = scaled(x, 2);
  execution.checkStop();
  const OwnedRows twiceY = &x == &y ? twiceX : scaled(y, 2);
  for (KernelTerm term : termsToDraw(kernel)) {
    const double amplitude = std::exchange(term.amplitude, 1);
    const Kernel unit({term});
    terms_.push_back({amplitude, kernelValues(unit, x, y, execution),
                      kernelValues(unit, twiceX, twiceY, execution)});
  }
}

Matrix EstimateVariance::of(const Family& family, Index draws) const {
  Matrix variances = zeros_;
  for (Index t = 0; const DrawnTerm& term : terms_)
    variances += std::pow(term.amplitude, 4) / drawsOfTerm(t++, std::ssize(terms_), draws) *
                 term.values.binaryExpr(term.atDouble, family.variance).cwiseMax(0);
  return variances;
}

}  // namespace bochner
