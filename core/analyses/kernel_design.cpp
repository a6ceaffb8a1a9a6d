#include "core/analyses/kernel_design.h"

#include <cmath>

#include "core/analyses/process_samples.h"
#include "core/features/sum_map.h"
#include "core/features/term_scores.h"
#include "core/features/wave_map.h"

namespace bochner {
namespace {

struct PeriodogramCache : StageCache<std::shared_ptr<const PreparedData>, const Periodogram> {};

class FrequencyReader final : public MapVisitor {
 public:
  void visit(const GridMap& /*map*/, const Matrix& /*weights*/) override {}
  void visit(const KernelMap& /*map*/, const Matrix& /*weights*/) override {}
  void visit(const NeuronMap& /*map*/, const Matrix& /*weights*/) override {}
  void visit(const ProductMap& /*map*/, const Matrix& /*weights*/) override {}

  void visit(const WaveMap& map, const Matrix& /*weights*/) override {
    for (const double turns : map.waves().frequencies.row(0))
      frequencies.push_back(std::abs(turns));
  }

  void visit(const SumParts& sum, const Matrix& weights) override {
    if (sum.drawn) sum.drawn->accept(*this, weights);
  }

  std::vector<double> frequencies;
};

void addSpectrum(KernelDesign& design, Stages& stages, const Execution& execution) {
  const auto find = [](const std::shared_ptr<const PreparedData>& data, const Execution& now) {
    return Periodogram(data->train.inputs.dense(), data->train.targets, now);
  };
  if (design.scene->oneInput)
    design.periodogram = stages.cache<PeriodogramCache>().get(design.data, find, execution);
  for (const MethodFit& result : design.trained) {
    if (result.method->takesLambda() &&
        (design.part == KernelDesign::Part::Priors || &result == design.leading()))
      design.priors[result.method] = sampleFunctions(PriorOrPosterior::Prior, design, result,
                                                     *design.scene, design.scene->home, execution);
  }
  if (const MethodFit* leading = design.leading()) {
    FrequencyReader reader;
    leading->fit->model.map->accept(reader, leading->fit->model.weights);
    design.frequencies = std::move(reader.frequencies);
  }
}

void addTerms(KernelDesign& design, const Execution& execution) {
  const Matrix points = design.scene->lattice(design.scene->home, KernelDesign::kTermSide).points();
  for (const MethodFit& result : design.trained) {
    const Model& model = result.fit->model;
    if (!model.pairwise)
      design.terms[result.method] =
          termScores(*model.map, model.weights.rightCols(1), design.settings.scaledKernel(), points,
                     execution.quiet());
  }
}

/// From a thirtieth of the present ℓ to thirty times it.
void addEvidences(KernelDesign& design, const Execution& execution) {
  constexpr int kStepsEachWay = 12;
  for (const MethodFit& result : design.trained) {
    Settings settings = design.settings;
    for (int step = -kStepsEachWay; step <= kStepsEachWay && result.fit->evidence; ++step) {
      const double length = design.settings.lengthScale.value() * std::pow(10, step / 8.0);
      settings.lengthScale = length;
      FitKey key = fitKey(design.data, *result.method, settings);
      key.testRows = 0;
      if (const std::optional<Evidence> evidence = fitFromScratch(key, execution.quiet()).evidence)
        design.evidences[result.method][length] = *evidence;
    }
  }
}

}  // namespace

const MethodFit* KernelDesign::leading() const {
  const auto found = std::find_if(trained.begin(), trained.end(), [](const MethodFit& result) {
    return result.method->takesLambda();
  });
  return found != trained.end() ? &*found : nullptr;
}

KernelDesign designKernel(const MapRequest& request, KernelDesign::Part part, Stages& stages,
                          const Execution& execution) {
  const MapSettings coarse{.slice = request.maps.slice, .side = 64, .forecastBand = false};
  KernelDesign design(
      fitDecisionMaps({request.document, coarse, request.timeLimit}, stages, execution), part);
  design.stage = KernelDesign::Stage::Done;
  const Execution threaded = design.withItsThreads(execution);
  if (part == KernelDesign::Part::Spectrum || part == KernelDesign::Part::Priors)
    addSpectrum(design, stages, threaded);
  if (part == KernelDesign::Part::Terms) addTerms(design, threaded);
  if (part == KernelDesign::Part::Evidence)
    addEvidences(design, threaded.during("Finding the evidence"));
  return design;
}

}  // namespace bochner
