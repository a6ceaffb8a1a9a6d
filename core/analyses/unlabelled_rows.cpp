#include "core/analyses/unlabelled_rows.h"

#include "core/base/errors.h"
#include "core/features/kernel_map.h"

namespace bochner {

FeatureSpace spaceOf(const FeatureKey& key, const Execution& execution) {
  if (!key.method->drawsFeatures()) return {key.draw.kernel, key.rows(), execution};
  return FeatureSpace(key.method->family->draw(key.draw, key.rows(), execution));
}

Forecast forecastSpace(const FeatureKey& key) {
  if (key.method->drawsFeatures()) return key.method->family->forecast(key.draw, key.rows());
  const auto n = static_cast<double>(key.trainRows);
  return {{.rows = n, .columns = n, .product = {16 * n * n}, .furtherOutput = {2 * n * n}},
          {n * n * key.draw.kernel.flopsPerValue(key.rows())},
          {},
          sizeof(double) * n * n};
}

Work productWork(const DesignCosts& design, double count, double outputs) {
  return count * (design.product + outputs * design.furtherOutput);
}

double spaceBytes(const Forecast& forecast, double outputs, double perRow) {
  constexpr double kCopiesOfWeights = 3;
  const DesignCosts& design = forecast.design;
  return forecast.bytes + design.productBytes +
         sizeof(double) * outputs * (perRow * design.rows + kCopiesOfWeights * design.columns);
}

void requireRidge(const Method& method) {
  if (!method.takesLambda())
    throw SettingsError(std::string(method.name) +
                        " needs a label on every row. Use a feature map, or exact.");
}

std::optional<Cost> costOverLimit(TimeLimit limit, const Workload& workload, int threads) {
  if (!limit || surelyWithin(*limit, workload, 0)) return std::nullopt;
  const Cost cost = costOf(workload, threads, 0);
  return cost.seconds() > *limit ? std::optional(cost) : std::nullopt;
}

}  // namespace bochner
