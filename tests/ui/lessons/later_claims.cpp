#include "core/analyses/double_descent.h"
#include "core/analyses/kernel_design.h"
#include "core/analyses/kernel_probe.h"
#include "core/explain/error_explanation.h"
#include "core/explain/input_explanation.h"
#include "tests/ui/lessons/lesson_claims.h"

namespace bochner::test {
namespace {

const Fit& leadingFit(const Seen& seen) {
  return *seen.as<Fits>().trained.front().fit;
}
const Fit& closingFit(const Seen& seen) {
  return *seen.as<Fits>().trained.back().fit;
}
double leadingError(const Seen& seen) {
  return leadingFit(seen).testError.value();
}
double closingError(const Seen& seen) {
  return closingFit(seen).testError.value();
}

double weightsOf(const Seen& seen) {
  return leadingFit(seen).model.weights.norm();
}

const Matrix& priorOf(const Seen& seen) {
  return seen.as<KernelDesign>().priors.begin()->second;
}

double crossingsOf(const Matrix& samples) {
  const Eigen::ArrayXXd centred = samples.rowwise() - samples.colwise().mean().eval();
  return (centred.topRows(centred.rows() - 1) * centred.bottomRows(centred.rows() - 1) < 0)
      .cast<double>()
      .sum();
}

/// Exact's deviation at x, as a share of its largest.
double bandAt(const Seen& seen, double x) {
  const Vector& band = *seen.as<DecisionMaps>().deviations.at(&exactMethod());
  return band(nearestWhole(seen.as<DecisionMaps>().scene->home.x.fractionOf(x) *
                           static_cast<double>(band.size() - 1))) /
         band.maxCoeff();
}

double noiseOf(const Seen& seen) {
  return leadingFit(seen).evidence.value().signal() * std::sqrt(seen.first().settings.lambda);
}

/// The step whose columns are nearest to that multiple of the rows.
const DescentCurve::Step& descentAt(const Seen& seen, double multiple) {
  const DescentCurve& curve = *seen.as<DoubleDescent>().curve;
  return *std::ranges::min_element(curve.steps, {}, [&](const DescentCurve::Step& step) {
    return std::abs(static_cast<double>(step.columns) - multiple * static_cast<double>(curve.rows));
  });
}

double descentError(const Seen& seen, double multiple) {
  return descentAt(seen, multiple).testError.value();
}

Claims ofEvidence(const Seen& /*before*/, const Seen& after) {
  const std::map<double, Evidence>& all = after.as<KernelDesign>().evidences.at(&exactMethod());
  const Evidence& best = std::ranges::max_element(all, {}, [](const auto& entry) {
                           return entry.second.logarithm();
                         })->second;
  const Evidence& narrowest = all.begin()->second;
  const Evidence& widest = all.rbegin()->second;
  return {{"A middling one",
           best.logarithm() > std::max(narrowest.logarithm(), widest.logarithm()) + 5},
          {"which is poor for a wide kernel", widest.fitPart() < best.fitPart()},
          {"which is low for a narrow kernel", narrowest.complexityPart() < best.complexityPart()}};
}

Claims ofScales(const Seen& before, const Seen& after) {
  const std::vector<double>& factors = after.first().settings.data.inputScales.factors;
  const Importances& importances = *after.as<InputExplanation>().leadingImportances();
  const std::vector<Index> ranking = importances.ranking();
  return {{"The two real ones", *std::max_element(factors.begin() + 2, factors.end()) <
                                    0.1 * std::min(factors[0], factors[1])},
          {"The fit is good again", closingError(after) < closingError(before) / 2},
          {"Only the two real inputs",
           ranking[0] + ranking[1] == 1 &&
               importances.mean(ranking[2]) < 0.05 * importances.mean(ranking[1])}};
}

}  // namespace

const std::map<std::string_view, Judge>& laterJudges() {
  static const std::map<std::string_view, Judge> judges{
      {"Functions before any data",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"They wiggle faster", crossingsOf(priorOf(a)) > 2 * crossingsOf(priorOf(b))}};
       }},
      {"Conditioning on points",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"where the band is wide", bandAt(b, 2) > 0.9},
                 {"It narrows near that point", bandAt(a, 2) < 0.1},
                 {"fan out again", bandAt(a, 4) > 0.9}};
       }},
      {"The evidence chooses ℓ", ofEvidence},
      {"Reading a spectrum",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"swings away", leadingError(b) > 8},
                 {"Left, to lower frequencies", leadingError(a) < leadingError(b)},
                 {"under a quarter", leadingError(a) < leadingError(b) / 4}};
       }},
      {"Kernels add up",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"one cycle a year",
                  std::abs(b.as<KernelDesign>().periodogram->periods().at(0) - 1) < 0.01},
                 {"It repeats the yearly cycle", noiseOf(a) < noiseOf(b) * 2 / 3}};
       }},
      {"Taking the fit apart",
       [](const Seen&, const Seen& a) -> Claims {
         const Matrix& parts = a.as<KernelDesign>().terms.at(&exactMethod());
         const RowVector variances =
             (parts.rowwise() - parts.colwise().mean().eval()).colwise().squaredNorm();
         return {{"Under a twentieth", variances(1) < variances.sum() / 20}};
       }},
      {"One hidden layer, left at random",
       [](const Seen&, const Seen& a) -> Claims {
         const double apart = a.as<Fits>().trained[0].differenceFromExact.value();
         return {{"It settles on a smooth boundary", apart < 0.02}, {"over 98%", apart < 0.02}};
       }},
      {"Units that add up to a kernel",
       [](const Seen&, const Seen& a) -> Claims {
         const Vector& profile = a.as<KernelProbe>().maps.at(0).profile;
         return {{"Far out, beyond x", profile(Eigen::last) > 1.5 * profile(profile.size() / 2)}};
       }},
      {"As many columns as rows",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"12 training points", b.first().data->train.rows() == 12},
                 {"a column for each point", leadingFit(a).model.map->columns() == 12},
                 {"It leaps up", leadingError(a) > 3 * leadingError(b)},
                 {"huge weights", weightsOf(a) > 20 * weightsOf(b)}};
       }},
      {"More columns than rows",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"It falls again", leadingError(a) < leadingError(b) / 3},
                 {"still passes through every point", a.as<Fits>().trained[0].trainingError < 0.01},
                 {"with small weights", weightsOf(a) < weightsOf(b) / 10}};
       }},
      {"The whole curve",
       [](const Seen&, const Seen& a) -> Claims {
         const double least = descentError(a, 0.15);
         return {{"It falls, rises, and falls again",
                  descentError(a, 0) > 1.5 * least &&
                      descentError(a, 1) > 2 * std::max(least, descentError(a, 10))},
                 {"peaks in the same place",
                  descentAt(a, 1).weightNorm >
                      5 * std::max(descentAt(a, 0.15).weightNorm, descentAt(a, 10).weightNorm)}};
       }},
      {"Adding a penalty",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"peaks at the interpolation threshold",
                  descentError(b, 1) > 2 * std::max(descentError(b, 0.15), descentError(b, 10))},
                 {"Removes it", descentError(a, 1) < descentError(a, 0.15) + 0.02}};
       }},
      {"A blurred picture",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"It falls", leadingError(a) < 0.9 * leadingError(b)}};
       }},
      {"Narrower still",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"Noise", leadingError(a) > 2 * leadingError(b)},
                 {"no better than a plain grey",
                  leadingError(a) > 0.95 * constantPredictorError(*a.first().data).value()}};
       }},
      {"Waves beside boxes",
       [](const Seen& b, const Seen& a) -> Claims {
         const double columns = static_cast<double>(leadingFit(a).model.map->columns()) /
                                static_cast<double>(closingFit(b).model.map->columns());
         return {{"far better", closingError(b) < 0.8 * leadingError(b)},
                 {"With about as many columns", a.first().settings.seed != 0 || columns == 1},
                 {"About as well", leadingError(a) < 1.1 * closingError(b)}};
       }},
      {"Random features read handwriting",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"64 pixels", b.first().data->inputs() == 64},
                 {"over a fifth", leadingError(b) > 0.2},
                 {"Under one in thirty", leadingError(a) < 1.0 / 30}};
       }},
      {"What more waves buy",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"The first",
                  leadingError(b) - leadingError(a) > 3 * (leadingError(a) - closingError(a))}};
       }},
      {"Columns of noise",
       [](const Seen& b, const Seen& a) -> Claims {
         return {{"It more than doubles", closingError(a) > 2 * closingError(b)}};
       }},
      {"A scale for each input", ofScales}};
  return judges;
}

}  // namespace bochner::test
