#include "core/io/models/map_forms.h"

#include <QJsonArray>

#include "core/features/grid_map.h"
#include "core/features/kernel_map.h"
#include "core/features/neuron_map.h"
#include "core/features/product_map.h"
#include "core/features/sum_map.h"
#include "core/features/wave_map.h"
#include "core/io/files/qt_text.h"
#include "core/io/models/saved_rows.h"
#include "core/settings/kernel_text.h"

namespace bochner {
namespace {

enum class Form { WavePairs, ShiftedWaves, Grids, Centres, Neurons, Products, None };
constexpr std::array<std::string_view, 7> kFormIds{
    "wave-pairs", "shifted-waves", "grids", "centres", "neurons", "products", "none"};
constexpr std::array<std::string_view, 4> kFoldIds{"sum-of-squares", "sum-of-magnitudes",
                                                   "product-of-cauchies", "product-of-hats"};
constexpr std::array<std::string_view, 4> kDecayIds{"none", "exponential", "of-root", "formula"};

QJsonObject recipeJson(const Recipe& recipe) {
  QJsonObject json{{"fold", idAmong(kFoldIds, recipe.fold)},
                   {"scale", recipe.scale},
                   {"decay", idAmong(kDecayIds, recipe.decay)},
                   {"linear", recipe.linear},
                   {"quadratic", recipe.quadratic}};
  if (recipe.decay != Recipe::Decay::ByFormula) return json;
  QJsonArray steps;
  for (const auto& [operation, constant] : recipe.formula.steps())
    steps.append(operation == Formula::Operation::Constant
                     ? QJsonValue(constant)
                     : idAmong(Formula::kOperationIds, operation));
  json["formula"] = steps;
  return json;
}

QJsonObject termJson(const KernelTerm& term) {
  QJsonObject json{{"shape", toQt(term.shape->id)},
                   {"length_scale", term.lengthScale},
                   {"amplitude", term.amplitude}};
  for (const KernelParameter& parameter : term.shape->parameters) {
    if (const std::optional<double> value = term.get(parameter.key))
      json[toQt(parameter.key)] = *value;
  }
  if (term.shape->recipe != nullptr) json["recipe"] = recipeJson(term.recipe());
  if (term.directions) json["directed"] = true;
  return json;
}

class MapWriter final : public MapVisitor {
 public:
  explicit MapWriter(BundleWriter& writer) : writer_(writer) {}

  void visit(const WaveMap& map, const Matrix& weights) override {
    begin(map.form() == WaveMap::Form::Pairs ? Form::WavePairs : Form::ShiftedWaves, weights);
    writer_.add("frequencies", map.waves().frequencies);
    writer_.add("phases", map.waves().phases);
  }

  void visit(const GridMap& map, const Matrix& weights) override {
    begin(Form::Grids, weights);
    const Index count = std::ssize(map.grids());
    const Index inputs = std::ssize(map.grids()[0].lattice().offsets);
    Matrix inversePitches(inputs, count);
    Matrix shifts(inputs, count);
    UInt64Matrix multipliers(inputs, count);
    UInt64Matrix cells(count, 1);
    UInt64Matrix keys(map.columns(), 1);
    for (Index g = 0; g < count; ++g) {
      const RandomGrid& grid = map.grids()[g];
      std::copy_n(grid.lattice().inversePitches.begin(), inputs, &inversePitches(0, g));
      std::copy_n(grid.lattice().offsets.begin(), inputs, &shifts(0, g));
      std::copy_n(grid.lattice().multipliers.begin(), inputs, &multipliers(0, g));
      std::copy(grid.keys().begin(), grid.keys().end(), &keys(map.gridColumns()[g].begin));
      cells(g) = grid.occupiedCells();
    }
    writer_.add("inverse_pitches", inversePitches);
    writer_.add("shifts", shifts);
    writer_.addWords("multipliers", multipliers);
    writer_.addWords("cells", cells);
    writer_.addWords("keys", keys);
  }

  void visit(const KernelMap& map, const Matrix& weights) override {
    begin(Form::Centres, weights);
    writeRows(writer_, "centres", map.centres());
    const Kernel& kernel = map.kernel();
    const KernelTerm& first = kernel.terms()[0];
    entry["kernel"] = toQt(kernelText(kernel.isPlain() ? kernel : kernel.withOwnLengths()));
    entry["length_scale"] = kernel.isPlain() ? first.lengthScale : 1;
    if (const auto directions = kernel.directions()) {
      entry["directed"] = true;
      writer_.add("kernel_directions", directions->matrix);
    } else if (kernel.isPlain() && first.shape->recipe != nullptr) {
      entry["recipe"] = recipeJson(first.recipe());
    }
    QJsonArray terms;
    for (const KernelTerm& term : kernel.terms()) terms.append(termJson(term));
    entry["terms"] = terms;
  }

  void visit(const NeuronMap& map, const Matrix& weights) override {
    begin(Form::Neurons, weights);
    writer_.add("directions", map.directions());
    writer_.add("biases", map.biases());
  }

  void visit(const ProductMap& map, const Matrix& weights) override {
    begin(Form::Products, weights);
    entry["degree"] = qint64{map.degree()};
    writer_.add("directions", map.directions());
    writer_.add("biases", map.biases());
  }

  void visit(const SumParts& sum, const Matrix& weights) override {
    begin(Form::None, weights);
    entry["sum"] = QJsonObject{{"slope", sum.slope}, {"bias", sum.bias}};
    if (!sum.drawn) return;
    writer_.add("factors", sum.factors);
    sum.drawn->accept(*this, weights);
  }

  QJsonObject entry;

 private:
  void begin(Form form, const Matrix& weights) {
    entry["form"] = idAmong(kFormIds, form);
    writer_.add("weights", weights);
  }

  BundleWriter& writer_;
};

std::shared_ptr<const FeatureMap> readWaves(const Bundle& bundle, Index inputs,
                                            WaveMap::Form form) {
  Waves waves{bundle.matrix("frequencies", {inputs}), {}};
  if (waves.frequencies.cols() == 0) bundle.refuse("it has no frequencies");
  waves.phases = bundle.matrix("phases", {1, waves.frequencies.cols()});
  return std::make_shared<WaveMap>(form, std::move(waves));
}

std::shared_ptr<const FeatureMap> readGrids(const Bundle& bundle, Index inputs) {
  const Matrix inversePitches = bundle.matrix("inverse_pitches", {inputs});
  const Index count = inversePitches.cols();
  const Matrix shifts = bundle.matrix("shifts", {inputs, count});
  const UInt64Matrix multipliers = bundle.words("multipliers", {inputs, count});
  const UInt64Matrix cells = bundle.words("cells", {count, 1});
  const UInt64Matrix keys = bundle.words("keys", {std::nullopt, 1});
  std::vector<RandomGrid> grids;
  std::span<const std::uint64_t> left(keys.data(), keys.size());
  for (Index g = 0; g < count; ++g) {
    if (cells(g) == 0 || cells(g) > std::min<std::size_t>(left.size(), limits::kRows))
      bundle.refuse("its cells and keys do not agree");
    const auto of = [g](const auto& matrix) {
      return std::vector(matrix.col(g).begin(), matrix.col(g).end());
    };
    const auto own = left.first(static_cast<std::size_t>(cells(g)));
    grids.emplace_back(RandomGrid::Lattice{of(inversePitches), of(shifts), of(multipliers)},
                       std::vector(own.begin(), own.end()));
    left = left.subspan(own.size());
  }
  if (grids.empty() || !left.empty()) bundle.refuse("its cells and keys do not agree");
  return std::make_shared<GridMap>(std::move(grids));
}

std::shared_ptr<const FeatureMap> readCentres(const Bundle& bundle, Index inputs) {
  const JsonField map = bundle.manifest()["map"];
  const double lengthScale = map["length_scale"].number();
  if (lengthScale <= 0) map["length_scale"].refuse("should be positive");
  const OwnedRows centres = readSavedRows(bundle, "centres", inputs);
  std::shared_ptr<const Directions> directions;
  if (!map["directed"].absent() && map["directed"].flag()) {
    directions = std::make_shared<Directions>(
        Directions{bundle.matrix("kernel_directions", {std::nullopt, inputs})});
    if (!directions->isDiagonal() && directions->matrix.rows() != inputs)
      bundle.refuse("its directions do not suit its inputs");
  }
  try {
    return std::make_shared<KernelMap>(
        parseKernel(map["kernel"].text()).stretched(lengthScale).withDirections(directions),
        centres);
  } catch (const SettingsError& error) {
    map["kernel"].refuse(error);
  }
}

std::shared_ptr<const FeatureMap> readDrawn(const Bundle& bundle, Index inputs, Form form) {
  if (form == Form::None) return nullptr;
  if (form == Form::Grids) return readGrids(bundle, inputs);
  if (form == Form::Centres) return readCentres(bundle, inputs);
  if (form != Form::Neurons && form != Form::Products)
    return readWaves(bundle, inputs,
                     form == Form::WavePairs ? WaveMap::Form::Pairs : WaveMap::Form::Shifted);
  Matrix directions = bundle.matrix("directions", {inputs});
  if (directions.cols() == 0) bundle.refuse("it has no directions");
  RowVector biases = bundle.matrix("biases", {1, directions.cols()});
  if (form == Form::Neurons)
    return std::make_shared<NeuronMap>(std::move(directions), std::move(biases));
  const JsonField degree = bundle.manifest()["map"]["degree"];
  if (biases.size() % degree.whole(1, INT_MAX) != 0)
    degree.refuse("does not divide the directions");
  return std::make_shared<ProductMap>(std::move(directions), std::move(biases),
                                      degree.whole(1, INT_MAX));
}

}  // namespace

QJsonObject writeMap(const Model& model, BundleWriter& writer) {
  MapWriter visitor(writer);
  model.map->accept(visitor, model.weights);
  return visitor.entry;
}

Matrix inSavedForm(const FeatureMap& map, const Matrix& weights) {
  struct Keeper final : MapVisitor {
    void visit(const WaveMap& /*map*/, const Matrix& given) override { kept = given; }
    void visit(const GridMap& /*map*/, const Matrix& given) override { kept = given; }
    void visit(const KernelMap& /*map*/, const Matrix& given) override { kept = given; }
    void visit(const NeuronMap& /*map*/, const Matrix& given) override { kept = given; }
    void visit(const ProductMap& /*map*/, const Matrix& given) override { kept = given; }
    void visit(const SumParts& /*sum*/, const Matrix& given) override { kept = given; }
    Matrix kept;
  } keeper;
  map.accept(keeper, weights);
  return std::move(keeper.kept);
}

std::shared_ptr<const FeatureMap> readMap(const Bundle& bundle, Index inputs) {
  const JsonField map = bundle.manifest()["map"];
  const auto form = map["form"].oneOf<Form>(kFormIds);
  SumParts parts{readDrawn(bundle, inputs, form)};
  if (map["sum"].absent() && parts.drawn) return parts.drawn;
  parts.slope = map["sum"]["slope"].number();
  parts.bias = map["sum"]["bias"].number();
  parts.linearColumns = parts.bias != 0 ? inputs + 1 : 0;
  if (parts.drawn) parts.factors = bundle.matrix("factors", {parts.drawn->columns(), 1});
  if (form == Form::Centres || (parts.linearColumns > 0 ? form == Form::Grids : form == Form::None))
    map["sum"].refuse("does not suit the map's form");
  return sumMap(std::move(parts));
}

}  // namespace bochner
