#include "tests/ui/lessons/lesson_claims.h"

#include <map>
#include <numeric>

#include "core/analyses/curve.h"
#include "core/analyses/decision_maps.h"
#include "core/analyses/error_bounds.h"
#include "core/analyses/error_curves.h"
#include "core/analyses/gram_matrices.h"
#include "core/analyses/kernel_probe.h"
#include "core/analyses/unsupervised.h"
#include "core/base/text.h"
#include "core/experiments/paper.h"
#include "core/features/family_table.h"
#include "core/io/files/qt_text.h"
#include "core/kernels/kernel_table.h"
#include "core/measures/metrics.h"
#include "core/training/cost.h"

namespace bochner::test {
namespace {

const MethodFit& first(const Seen& seen) {
  return seen.as<Fits>().trained.front();
}
const MethodFit& last(const Seen& seen) {
  return seen.as<Fits>().trained.back();
}
const KernelProbe& inside(const Seen& seen) {
  return seen.as<KernelProbe>();
}
const ProbedMap& firstMap(const Seen& seen) {
  return inside(seen).maps.at(0);
}
const UnsupervisedFit& firstFound(const Seen& seen) {
  return *seen.as<UnsupervisedFits>().fitted.front();
}
const UnsupervisedFit& lastFound(const Seen& seen) {
  return *seen.as<UnsupervisedFits>().fitted.back();
}
const Vector& deviations(const Seen& seen, const MethodFit& result) {
  return *seen.as<DecisionMaps>().deviations.at(result.method);
}
double error(const MethodFit& result) {
  return result.fit->testError.value();
}
Index columns(const MethodFit& result) {
  return result.fit->model.map->columns();
}
bool near(double value, double expected, double share) {
  return std::abs(value / expected - 1) < share;
}
double rms(const Matrix& values) {
  return values.norm() / std::sqrt(values.size());
}

double trainingError(const Seen& seen) {
  const PreparedData& data = *seen.first().data;
  return predictionError(predictions(last(seen).fit->model.scores(data.train.inputs, Execution()),
                                     data.outcome()),
                         data.train.targets, data.outcome().task)
      .value();
}

/// The curve's points are at D = 1, 2, 4, ….
const CurvePoint& kernelErrorAt(const Seen& seen, const MethodFit& result, std::size_t draws) {
  return seen.as<ErrorCurves>().curves.at(result.method).at(std::countr_zero(draws));
}

/// At that many length scales from x.
double at(const Vector& profile, double lengths) {
  return profile(120 + nearestWhole(30 * lengths));
}

/// The second differences of the exact profile, up to one length scale.
Vector curvature(const Seen& seen) {
  const Vector& k = inside(seen).profile;
  return k.segment(122, 28) - 2 * k.segment(121, 28) + k.segment(120, 28);
}

double shareOffAxis(const Seen& seen) {
  const std::vector<double>& all = firstMap(seen).frequencies;
  return (Vector::Map(all.data(), std::ssize(all)).array().abs() > inside(seen).spectrum.back().x)
      .cast<double>()
      .mean();
}

double workRatio(const Seen& seen, const Method& method) {
  FitKey key = fitKey(seen.first().data, method, seen.first().settings);
  key.features.trainRows = method.drawsFeatures() ? 400 : 20'000;
  const double less = workloadOf(key).training.nominal();
  key.features.trainRows *= 2;
  return workloadOf(key).training.nominal() / less;
}

/// Whether the first component's values for the two classes do not overlap.
bool separates(const Seen& seen, const UnsupervisedFit& result) {
  std::array<Interval, 2> ranges;
  for (Index i = 0; i < seen.first().data->train.rows(); ++i)
    ranges.at(nearestWhole(seen.first().data->train.targets(i))).include(result.scores(i, 0));
  return ranges[0].high < ranges[1].low || ranges[1].high < ranges[0].low;
}

/// The share of the exact map's scores that a plane explains.
double planarShare(const Seen& seen) {
  const Surface& surface = *seen.as<DecisionMaps>().surfaces.at(last(seen).method);
  const Matrix scores =
      (surface.scores.array() - surface.scores.mean()).reshaped(surface.width, surface.width);
  const Vector ramp =
      Vector::LinSpaced(surface.width, -1, 1).normalized() / std::sqrt(surface.width);
  return (std::pow((ramp.transpose() * scores).sum(), 2) + std::pow((scores * ramp).sum(), 2)) /
         scores.squaredNorm();
}

bool underHoeffding(const MapErrors& map) {
  const Index count = std::ssize(map.errors);
  for (Index k = 0; k < count; ++k) {
    if (static_cast<double>(count - k) >
        static_cast<double>(count) * hoeffdingBound(*map.method->family, map.draws, map.errors[k]))
      return false;
  }
  return true;
}

Claims paperClaims() {
  const std::span<const paper::DataSet> sets = paper::table1();
  const auto& forest = sets[3].entries;
  const auto fourierWins = [&](std::size_t set) {
    return sets[set].entries[0].error < sets[set].entries[1].error;
  };
  Claims claims{
      {"took 44 h to get 2.2%", forest[3].time == "44 h" && forest[3].error == 0.022},
      {"Binning", forest[1].error == forest[3].error && forest[0].error > forest[3].error},
      {"in 25 min", forest[1].time == "25 min"},
      {"Fourier features were the better", fourierWins(0) && fourierWins(1) && fourierWins(2)}};
  for (const paper::DataSet& set : sets) {
    // The words are made from the paper's figures, so the claim is that the table has them.
    const auto percent = [&](int entry) {
      return toQt(formatNumber(100 * set.entries.at(entry).error)) + '%';
    };
    claims.push_back({percent(0) + ' ' + percent(1) + ' ' + percent(3), set.entries[0].error > 0});
  }
  return claims;
}

const std::map<std::string_view, Judge> kOfKernels{
    {"A kernel says how alike two points are",
     [](const Seen& b, const Seen&) -> Claims {
       const double k = at(inside(b).profile, 2);
       return {{"Still over 0.8 About 0.5 Under 0.2", k < 0.2},
               {"down to 0.14", rounded(k, 2) == 0.14}};
     }},
    {"One number for every pair",
     [](const Seen& b, const Seen& a) -> Claims {
       const Index n = b.first().data->train.rows();
       FitKey large = fitKey(b.first().data, exactMethod(), b.first().settings);
       large.features.trainRows = 100'000;
       large.solver = Solver::Direct;
       const Matrix& gram = b.as<GramMatrices>().exact.values;
       return {
           {"800 training rows", n == 800},
           {"800 1,600 640,000", n * n == 640'000},
           {"100,000 rows would need 80 GB", near(trainingMemory(large), 80e9, 0.01)},
           {"two strong blocks",
            gram.topLeftCorner(50, 50).sum() > 2 * gram.topRightCorner(50, 50).sum()},
           {"looks much the same", rms(a.as<GramMatrices>().maps.at(0).gram.values - gram) < 0.06}};
     }},
    {"Approximate beside exact",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"Over 97%", first(a).differenceFromExact.value() < 0.03},
               {"a crude likeness", first(b).differenceFromExact > first(a).differenceFromExact}};
     }},
    {"Waves that agree in one place",
     [](const Seen&, const Seen& a) -> Claims {
       return {
           {"One bump, around x", near(at(firstMap(a).profile, 0), 1, 1e-9) &&
                                      std::abs(at(firstMap(a).profile, 4)) < 0.15},
           {"With 256 waves, what is left is the Gaussian kernel, with a typical error under 0.06",
            firstMap(a).draws == 256 && rms(firstMap(a).around - inside(a).around) < 0.06}};
     }},
    {"The spectrum",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"They double",
                near(firstMap(a).frequencies.at(7), 2 * firstMap(b).frequencies.at(7), 1e-9)}};
     }},
    {"A kernel with a corner",
     [](const Seen& b, const Seen& a) -> Claims {
       const Polyline& law = inside(a).spectrum;
       return {{"none of its draws is off", shareOffAxis(b) == 0},
               {"Heavier tails", law.back().y > 100 * std::abs(inside(b).spectrum.back().y)},
               {"over 5% of the draws", shareOffAxis(a) > 0.05},
               {"never negative",
                std::all_of(law.begin(), law.end(), [](Point p) { return p.y > 0; })}};
     }},
    {"Draw, map, solve, predict",
     [](const Seen& b, const Seen&) -> Claims {
       return {{"2 inputs and 800 rows",
                b.first().data->inputs() == 2 && b.first().data->train.rows() == 800},
               {"2 × 2 128 × 128 800 × 800", first(b).fit->model.weights.rows() == 128},
               {"128 columns", columns(first(b)) == 128}};
     }},
    {"Another kernel",
     [](const Seen&, const Seen& a) -> Claims {
       return {{"The distribution of W",
                a.first().settings.kernel.is(kLaplacian) && first(a).method->id == "fourier"},
               {"over 95% of the test points", first(a).differenceFromExact.value() < 0.05}};
     }},
    {"What the four lines lose",
     [](const Seen& b, const Seen& a) -> Claims {
       return {
           {"looks like the exact one", near(deviations(b, first(b)).segment(50, 200).mean(),
                                             deviations(b, last(b)).segment(50, 200).mean(), 0.3)},
           {"Too narrow", deviations(a, first(a)).head(70).mean() <
                              0.8 * deviations(a, last(a)).head(70).mean()}};
     }},
    {"Halving the error",
     [](const Seen&, const Seen& a) -> Claims {
       const auto at = [&](std::size_t draws) { return kernelErrorAt(a, first(a), draws); };
       return {{"32 64 256", near(*at(64).expected, *at(16).expected / 2, 1e-9)},
               {"the measured error follows", near(at(256).mean, *at(256).expected, 0.3) &&
                                                  near(at(64).mean, at(16).mean / 2, 0.15)}};
     }},
    {"More inputs",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"With 2 inputs", b.first().data->inputs() == 2},
               {"error is under 0.1", first(b).kernelError->measured < 0.1},
               {"30 inputs", a.first().data->inputs() == 30},
               {"About the same", near(kernelErrorAt(a, first(a), 64).mean,
                                       kernelErrorAt(b, first(b), 64).mean, 0.3)},
               {"still under 0.1", first(a).kernelError->measured < 0.1}};
     }},
    {"The unlucky pair",
     [](const Seen&, const Seen& a) -> Claims {
       const std::vector<MapErrors>& maps = a.as<ErrorBounds>().maps;
       const MapErrors& map = maps.at(0);
       const double typical = rms(Vector::Map(map.errors.data(), std::ssize(map.errors)));
       const double times = map.errors.back() / typical;
       return {{"just under a tenth", typical > 0.06 && typical < 0.1},
               {"A few times", times > 2 && times < 6},
               {"stays under Hoeffding's bound", underHoeffding(map)},
               {"falls at the same rate",
                near(map.largestErrors.at(4).mean / map.largestErrors.at(10).mean, 8, 0.25)}};
     }},
    {"One grid, shifted at random",
     [](const Seen&, const Seen& a) -> Claims {
       return {{"Half", near(at(firstMap(a).profile, 0.5), 0.5, 0.1)},
               {"falls in a straight line", curvature(a).norm() < 1e-12}};
     }},
    {"Mixing widths",
     [](const Seen&, const Seen& a) -> Claims {
       return {{"A sharp peak, with sagging sides", curvature(a).minCoeff() > 0},
               {"to within 0.06",
                (firstMap(a).profile - inside(a).profile).cwiseAbs().maxCoeff() < 0.06}};
     }},
    {"Grids and the Gaussian",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"That works for the Laplacian kernel", inside(b).maps.size() == 2},
               {"A negative number", curvature(a).maxCoeff() < 0},
               {"binning cannot make it", a.first().refusalOf(methodOf(kBinning)) != nullptr}};
     }},
};

const std::map<std::string_view, Judge> kOfFits{
    {"A smooth surface",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"Better", error(first(a)) < error(first(b))},
               {"under two thirds", error(first(a)) < error(first(b)) * 2 / 3}};
     }},
    {"A rough boundary",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"Better", error(first(a)) < 0.8 * error(first(b))}};
     }},
    {"The same D is not the same size",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"Binning", columns(last(a)) > columns(last(b))},
               {"over 10,000 columns", columns(last(a)) > 10'000},
               {"Fourier has 64", columns(first(b)) == 64 && columns(first(a)) == 64}};
     }},
    {"A narrow kernel",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"some noisy points lie on its wrong side", trainingError(b) > 0},
               {"every training point can be got right", trainingError(a) == 0},
               {"It rises", error(last(a)) > error(last(b))}};
     }},
    {"A wide kernel",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"under 5%", std::max(error(first(b)), error(last(b))) < 0.05},
               {"Nearly a straight line", planarShare(a) > 0.9},
               {"over 30%", std::min(error(first(a)), error(last(a))) > 0.3}};
     }},
    {"The ridge",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"Training rises, test falls",
                trainingError(a) > trainingError(b) && error(last(a)) < error(last(b))}};
     }},
    {"Choosing both settings",
     [](const Seen&, const Seen& a) -> Claims {
       const SweepTable& table = a.sweep.value().table;
       const Index column = table.request().positionOf(table.best(0).value(), 0);
       const auto timesBest = [&](Measure measure) {
         return table.summary(0, 0, measure).value().mean /
                table.summary(0, *table.best(0), measure).value().mean;
       };
       return {{"makes no mistakes", table.summary(0, 0, Measure::Training).value().mean == 0},
               {"Clearly worse than the best", timesBest(Measure::Test) > 1.1},
               {"over a quarter more mistakes", timesBest(Measure::Validation) > 1.25},
               {"with enough ridge", table.request().settingsOf(*table.best(0)).lambda >= 0.1},
               {"at a middling ℓ", column >= 2 && column <= 4}};
     }},
    {"Doubling the rows",
     [](const Seen& b, const Seen&) -> Claims {
       return {{"twice the arithmetic for random features",
                near(workRatio(b, *b.first().settings.methods.front()), 2, 0.15)},
               {"About four times", near(workRatio(b, exactMethod()), 4, 0.05)}};
     }},
    {"Exact on some, or approximate on all",
     [](const Seen&, const Seen& a) -> Claims {
       return {{"1,000 of the 40,000",
                last(a).fit->trainRows == 1000 && first(a).fit->trainRows == 40'000},
               {"Binning, on all the rows", error(first(a)) < error(last(a))}};
     }},
    {"What the paper found", [](const Seen&, const Seen&) { return paperClaims(); }},
    {"At right angles",
     [](const Seen&, const Seen& a) -> Claims {
       return {
           {"Lowers it", kernelErrorAt(a, last(a), 32).mean < kernelErrorAt(a, first(a), 32).mean},
           {"the same number of columns", columns(first(a)) == columns(last(a))}};
     }},
    {"Evenly spread",
     [](const Seen&, const Seen& a) -> Claims {
       const auto share = [&](std::size_t draws) {
         return kernelErrorAt(a, last(a), draws).mean / kernelErrorAt(a, first(a), draws).mean;
       };
       return {{"Faster", share(1024) < share(16) / 2}, {"under a third", share(256) < 1.0 / 3}};
     }},
    {"Look at the data first",
     [](const Seen&, const Seen& a) -> Claims {
       const auto& grams = a.as<GramMatrices>();
       const auto largest = [&](std::size_t map) {
         return (grams.maps.at(map).gram.values - grams.exact.values).cwiseAbs().maxCoeff();
       };
       return {{"Nyström", largest(1) < largest(0)},
               {"under a tenth", largest(1) < largest(0) / 10}};
     }},
    {"Kernel PCA",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"merely show the rings again", !separates(b, lastFound(b))},
               {"Yes", separates(a, firstFound(a)) && separates(a, lastFound(a))},
               {"find what the exact method does",
                agreementWithExact(a.as<UnsupervisedFits>(), firstFound(a)) > 0.98}};
     }},
    {"Kernel k-means",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"say nothing about the classes",
                std::max(agreementWithClasses(b.as<UnsupervisedFits>(), firstFound(b)),
                         agreementWithClasses(b.as<UnsupervisedFits>(), lastFound(b)))
                        .value() < 0.6},
               {"The two rings",
                agreementWithClasses(a.as<UnsupervisedFits>(), firstFound(a)) == 1 &&
                    agreementWithClasses(a.as<UnsupervisedFits>(), lastFound(a)) == 1}};
     }},
    {"Six labels",
     [](const Seen& b, const Seen& a) -> Claims {
       return {{"Only 6 points", b.first().data->labelledRows() == 6},
               {"many of the test points", std::min(error(first(b)), error(last(b))) > 0.08},
               {"Under 2%", std::max(error(first(a)), error(last(a))) < 0.02}};
     }},
};

}  // namespace

std::vector<Claim> claimsOf(std::string_view title, const Seen& before, const Seen& after) try {
  if (trainingJudges().contains(title)) return trainingJudges().at(title)(before, after);
  if (laterJudges().contains(title)) return laterJudges().at(title)(before, after);
  return (kOfKernels.contains(title) ? kOfKernels : kOfFits).at(title)(before, after);
} catch (const std::exception& error) {
  return {{error.what(), false}};
}

}  // namespace bochner::test
