#include "core/analyses/margins.h"
#include "core/analyses/training_curves.h"
#include "tests/ui/lessons/lesson_claims.h"

namespace bochner::test {
namespace {

const Fit& onlyFit(const Seen& seen) {
  return *seen.as<Fits>().trained.at(0).fit;
}

double testErrorIn(const Seen& seen) {
  return onlyFit(seen).testError.value();
}

double trainingErrorIn(const Seen& seen) {
  return seen.as<DecisionMaps>().trained.at(0).trainingError.value();
}

const Vector& marginsIn(const Seen& seen) {
  return seen.as<TrainingMargins>().margins.begin()->second;
}

/// The root mean square of how far each feature's direction has moved.
double distanceMoved(const Seen& seen) {
  const std::vector<Matrix>& path = seen.as<FeaturePaths>().directions.begin()->second;
  return (path.back() - path.front()).norm() / std::sqrt(path.front().cols());
}

double shareThatDiffers(const Fit& a, const Fit& b) {
  return (a.test.values.array() != b.test.values.array()).cast<double>().mean();
}

Claims ofRidgeBesideDescent(const Seen& /*before*/, const Seen& after) {
  const TrainingCurve& curve = after.as<TrainingCurves>().curves.at(&exactMethod());
  double apart = 0;
  for (std::size_t k = 0; k < curve.test.size(); ++k)
    apart = std::max(apart, std::abs(curve.ridge.at(k).y / curve.test[k].y - 1));
  return {{"The wiggly ones", apart < 0.25}, {"stays close", apart < 0.25}};
}

Claims ofFrozenNetwork(const Seen& /*before*/, const Seen& after) {
  const Fit& frozen = *dynamic_cast<const Fits&>(*after.results.back()).trained.at(0).fit;
  return {{"About the same",
           &frozen != &onlyFit(after) && shareThatDiffers(frozen, onlyFit(after)) < 0.03}};
}

}  // namespace

const std::map<std::string_view, Judge>& trainingJudges() {
  static const std::map<std::string_view, Judge> judges{
      {"Two rings and a line",
       [](const Seen&, const Seen& a) -> Claims {
         return {{"About half", std::abs(testErrorIn(a) - 0.5) < 0.15}};
       }},
      {"Add a third input",
       [](const Seen&, const Seen& a) -> Claims {
         return {{"Yes", trainingErrorIn(a) < 0.01}};
       }},
      {"The kernel trick",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"A line fails", testErrorIn(b) > 0.3},
                 {"Part the four corners", testErrorIn(a) < 0.1}};
       }},
      {"Infinitely many features",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"cannot follow", testErrorIn(b) > 0.3},
                 {"It will follow them", testErrorIn(a) < 0.05}};
       }},
      {"The margin",
       [](const Seen&, const Seen& a) -> Claims {
         return {{"A cost that grows with the margin", marginsIn(a).maxCoeff() > 1.2}};
       }},
      {"The hinge loss",
       [](const Seen&, const Seen& a) -> Claims {
         return {
             {"Fewer than a third", (marginsIn(a).array() < 1.001).cast<double>().mean() < 1.0 / 3},
             {"The support vectors are ringed", std::ssize(onlyFit(a).supportRows.value()) ==
                                                    (marginsIn(a).array() < 1.001).count()}};
       }},
      {"The cost C",
       [](const Seen& b, const Seen& a) -> Claims {
         const auto band = [](const Seen& seen) {
           return (seen.as<DecisionMaps>().surfaces.begin()->second->scores.array().abs() < 1)
               .count();
         };
         return {{"It widens", band(a) > 2 * band(b)},
                 {"more support vectors",
                  onlyFit(a).supportRows->size() > 2 * onlyFit(b).supportRows->size()}};
       }},
      {"The logistic loss",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"Much the same", shareThatDiffers(onlyFit(a), onlyFit(b)) <= 0.05}};
       }},
      {"One step at a time",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"The broad shape",
                  testErrorIn(a) < 0.7 * testErrorIn(b) && trainingErrorIn(a) > 0.15}};
       }},
      {"A long descent",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"The test error rises again", testErrorIn(a) > 1.5 * testErrorIn(b) &&
                                                    trainingErrorIn(a) < trainingErrorIn(b)}};
       }},
      {"Stopping early and ridge", ofRidgeBesideDescent},
      {"The step size",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"The error grows without end", trainingErrorIn(a) > 3 * trainingErrorIn(b)}};
       }},
      {"Let the neurons move",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"Surround the inner ring", testErrorIn(a) < 0.1},
                 {"more than halved", testErrorIn(a) < testErrorIn(b) / 2}};
       }},
      {"Let the waves move",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"No", distanceMoved(a) > 0.3},
                 {"far better", testErrorIn(a) < testErrorIn(b) / 2}};
       }},
      {"Many neurons",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"Hardly at all", distanceMoved(a) < distanceMoved(b) / 8}};
       }},
      {"Trained beside frozen", ofFrozenNetwork}};
  return judges;
}

}  // namespace bochner::test
