#include "core/analyses/double_descent.h"

#include <cmath>
#include <set>

#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/measures/metrics.h"

namespace bochner {
namespace {

constexpr Index kMostDescentRows = 500;

struct DoubleDescentCache : StageCache<FitKey, const DescentCurve> {};

const Method* methodThatGrows(const Settings& settings) {
  std::vector<const Method*> methods = settings.methods;
  methods.insert(methods.end(), {&methodOf(kFourier), &methodOf(kNeurons), &methodOf(kSketch)});
  const std::vector<KernelTerm>& terms = settings.kernel.terms();
  const bool draws = std::any_of(terms.begin(), terms.end(),
                                 [](const KernelTerm& term) { return !term.shape->isLinear; });
  for (const Method* method : methods) {
    if (draws && method->drawsFeatures() && method->family->dense && !method->family->adaptive &&
        method->canUse(settings.kernel))
      return method;
  }
  return nullptr;
}

DescentCurve::Step descentStep(FitKey key, const Execution& execution) {
  const PreparedData& data = *key.features.data;
  const Rows rows = key.features.rows();
  Eigen::Matrix3d measures;
  Index columns = 0;
  for (Index draw = 0; draw < measures.rows(); ++draw, ++key.features.draw.seed) {
    const Fit fit = fitFromScratch(key, execution);
    const Vector predicted = fit.model.predict(rows, execution).values;
    measures.row(draw) << predictionError(predicted, data.train.targets.head(rows.rows()),
                                          data.outcome().task)
                              .value(),
        fit.testError.value_or(0), fit.model.weights.stableNorm();
    columns = fit.model.map->columns();
  }
  for (auto column : measures.colwise()) std::sort(column.begin(), column.end());
  return {columns, measures(1, 0), key.testRows > 0 ? std::optional(measures(1, 1)) : std::nullopt,
          measures(1, 2)};
}

/// The steps crowd around the peak, which is narrow.
DescentCurve traceDescent(const FitKey& at, const Execution& execution) {
  const Family& family = *at.features.method->family;
  const auto columnsAt = [&](Index draws) {
    return family.forecast({at.features.draw.kernel, draws}, at.features.rows()).design.columns;
  };
  const double each = columnsAt(101) - columnsAt(100);
  const double peak =
      std::max(100 + (static_cast<double>(at.features.trainRows) - columnsAt(100)) / each, 1.0);
  std::set<Index> counts;
  for (const double share : {0.01, 0.02, 0.04, 0.08, 0.15, 0.25, 0.4, 0.55, 0.7, 0.8, 0.9,
                             0.96, 1.0,  1.04, 1.1,  1.25, 1.5,  2.0, 3.0,  5.0, 10.0})
    counts.insert(std::max(nearestWhole(share * peak), Index{1}));

  DescentCurve curve{at.features.method, at.features.trainRows, nearestWhole(each)};
  FitKey key = at;
  for (const Index draws : counts) {
    key.features.draw.draws = draws;
    curve.steps.push_back(descentStep(key, execution.quiet()));
    execution.report(static_cast<double>(curve.steps.size()) / static_cast<double>(counts.size()));
  }
  return curve;
}

}  // namespace

DoubleDescent traceDoubleDescent(const Document& document, Stages& stages,
                                 const Execution& execution) {
  constexpr Index kMostTestRows = 1000;
  DoubleDescent found(stages.prepare(document, execution));
  found.stage = DoubleDescent::Stage::Done;
  const Method* method = methodThatGrows(found.settings);
  if (method == nullptr) return found;
  FitKey key = found.keyOf(*method);
  key.features.draw.draws = 0;
  key.features.trainRows = std::min(key.features.trainRows, kMostDescentRows);
  key.testRows = std::min(key.testRows, kMostTestRows);
  key.solver = Solver::Direct;
  found.curve = stages.cache<DoubleDescentCache>().get(
      key, traceDescent, found.withItsThreads(execution).during("Adding columns"));
  return found;
}

}  // namespace bochner
