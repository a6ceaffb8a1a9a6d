#include "core/features/neuron_map.h"

#include "core/base/random.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"

namespace bochner {
namespace {

double flopsPerNeuron(const Rows& rows) {
  return flopsPerProjection(rows) + 20;
}

DrawnFeatures drawNeurons(const DrawSettings& settings, const Rows& rows,
                          const Execution& execution) {
  Matrix directions(rows.cols(), settings.draws);
  RowVector biases(settings.draws);
  execution.quiet().forEachBlock(
      {settings.draws, std::max<Index>(512 / rows.cols(), 1)}, [&](Block draws, int) {
        for (Index j = draws.begin; j < draws.end(); ++j) {
          RandomStream random(Purpose::Neuron, settings.seed, j);
          biases(j) = quantile::normal(random.uniform());
          const double length = settings.kernel.terms()[settings.termOf(j)].lengthScale;
          for (double& weight : directions.col(j))
            weight = quantile::normal(random.uniform()) / length;
        }
      });
  return withDesign(std::make_shared<NeuronMap>(std::move(directions), std::move(biases)), rows);
}

Forecast forecastNeurons(const DrawSettings& settings, const Rows& rows) {
  const auto count = static_cast<double>(settings.draws);
  const double values = count * static_cast<double>(rows.cols() + 1);
  return {denseCosts(rows.rows(), count, flopsPerNeuron(rows)),
          {kFlopsPerQuantile * values},
          {count * flopsPerNeuron(rows)},
          sizeof(double) * values};
}

}  // namespace

void NeuronMap::features(const Rows& rows, Index firstColumn, MatrixRef out) const {
  out.rowwise() = biases_.segment(firstColumn, out.cols());
  rows.multiply(directions_.middleCols(firstColumn, out.cols()), out, amplitude(), amplitude());
  out = out.cwiseMax(0);
}

DesignCosts NeuronMap::costs(const Rows& rows) const {
  return denseCosts(rows.rows(), static_cast<double>(columns()), flopsPerNeuron(rows));
}

FeatureMap::Rescorer NeuronMap::rescorerOf(const Rows& rows, const Matrix& weights,
                                           const Execution& /*execution*/) const {
  return [project = projectionsOf(rows, directions_, biases_),
          scaled = Matrix(amplitude() * weights)](const Change& change) {
    const Matrix units = project(change).cwiseMax(0);
    return Rows(units).times(scaled);
  };
}

constinit const Family kNeurons{
    .id = "neurons",
    .name = "Neurons",
    .help =
        "A layer of ReLU units with random weights, of which only the output is trained. It is for "
        "the ReLU kernel.",
    .drawName = "neuron",
    .drawsName = "neurons",
    .requirement = "network of ReLU units that tends to it",
    .takes = [](const KernelShape& shape) { return &shape == &kRelu; },
    .drawMap = drawNeurons,
    .forecastMap = forecastNeurons,
    .learns = true,
};

}  // namespace bochner
