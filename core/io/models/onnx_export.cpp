#include <QJsonDocument>
#include <bit>
#include <numbers>

#include "core/base/random.h"
#include "core/features/grid_map.h"
#include "core/features/kernel_map.h"
#include "core/features/neuron_map.h"
#include "core/features/product_map.h"
#include "core/features/sum_map.h"
#include "core/features/wave_map.h"
#include "core/io/models/model_export.h"
#include "core/io/models/onnx_graph.h"
#include "core/io/models/onnx_inputs.h"
#include "core/io/models/onnx_kernels.h"
#include "core/io/models/onnx_regression.h"
#include "core/io/models/transform_table.h"
#include "core/linalg/blas.h"
#include "core/model/pairwise.h"

// Everything is computed in double. onnxruntime lacks Cos and Asinh for that, so they are written
// out.

namespace bochner {
namespace {

using Value = OnnxGraph::Value;
using Type = OnnxGraph::Type;
using Wholes = OnnxGraph::Wholes;

/// sign(x)·log(|x| + √(x² + 1)), which is x to rounding where that formula loses its digits.
Value arcSinh(OnnxGraph& graph, const Value& x) {
  const Value size = graph.apply("Abs", {x});
  const Value root =
      graph.apply("Sqrt", {graph.apply("Add", {graph.apply("Mul", {x, x}), graph.scalar(1)})});
  const Value far = graph.apply(
      "Mul", {graph.apply("Sign", {x}), graph.apply("Log", {graph.apply("Add", {size, root})})});
  return graph.apply("Where", {graph.apply("Less", {size, graph.scalar(1e-5)}), x, far});
}

/// ONNX has no search in a sorted list, so this is a binary search, unrolled, for all inputs at
/// once. An input without knots gets a number that is not used.
Value betweenKnots(OnnxGraph& graph, const Value& x, const TransformTable& table) {
  OnnxGraph::Wholes firsts;
  OnnxGraph::Wholes lasts;
  for (Index begin = 0; const double count : table.knotCounts) {
    firsts.push_back(count > 0 ? begin : 0);
    begin += nearestWhole(count);
    lasts.push_back(count > 0 ? begin - 2 : 0);
  }
  const auto listOf = [&](Index column) {
    return graph.apply("Reshape", {graph.matrix(table.knots.col(column)), graph.wholes({-1})});
  };
  const Value values = listOf(0);
  const Value shares = listOf(1);
  const Value last = graph.wholes(lasts);
  Value low = graph.wholes(firsts);
  for (auto step = std::bit_floor(static_cast<std::uint64_t>(table.knotCounts.maxCoeff()));
       step > 0; step /= 2) {
    const Value next = graph.apply(
        "Min", {graph.apply("Add", {low, graph.wholes({static_cast<std::int64_t>(step)})}), last});
    low = graph.apply("Where",
                      {graph.apply("Less", {x, graph.apply("Gather", {values, next})}), low, next});
  }
  const Value high = graph.apply("Add", {low, graph.wholes({1})});
  const auto start = [&](const Value& list) { return graph.apply("Gather", {list, low}); };
  const auto length = [&](const Value& list) {
    return graph.apply("Sub", {graph.apply("Gather", {list, high}), start(list)});
  };
  const Value along = graph.apply("Div", {graph.apply("Sub", {x, start(values)}), length(values)});
  const Value within =
      graph.apply("Min", {graph.apply("Max", {along, graph.scalar(0)}), graph.scalar(1)});
  return graph.apply("Add", {start(shares), graph.apply("Mul", {within, length(shares)})});
}

Value scaledInputs(OnnxGraph& graph, Value x, const Encoder& encoder) {
  const TransformTable table(encoder.inputs());
  const auto each = [&](TransformTable::Column column) {
    return graph.matrix(table.scaling.col(column).transpose());
  };
  x = graph.apply("Where", {graph.apply("Equal", {x, x}), x, each(TransformTable::kMedian)});
  for (const Transform::Warp warp : {Transform::Warp::Asinh, Transform::Warp::Knots}) {
    const int code = static_cast<int>(warp);
    if ((table.scaling.col(TransformTable::kWarp).array() != code).all()) continue;
    x = graph.apply(
        "Where",
        {graph.apply("Equal", {each(TransformTable::kWarp), graph.scalar(code)}),
         warp == Transform::Warp::Knots ? betweenKnots(graph, x, table) : arcSinh(graph, x), x});
  }
  return graph.apply(
      "Div", {graph.apply("Sub", {x, each(TransformTable::kShift)}), each(TransformTable::kScale)});
}

/// Grids and centres go row by row, as all rows at once would need rows × draws × inputs values.
class Sums final : public MapVisitor {
 public:
  Sums(OnnxGraph& graph, Value x) : graph_(graph), x_(std::move(x)) {}

  // Each column is sin 2π(f·x + phase), with a quarter turn more for a cosine.
  void visit(const WaveMap& map, const Matrix& weights) override {
    const bool pairs = map.form() == WaveMap::Form::Pairs;
    Matrix frequencies(map.waves().frequencies.rows(), map.columns());
    RowVector phases(map.columns());
    for (Index j = 0; j < map.columns(); ++j) {
      frequencies.col(j) = map.waves().frequencies.col(pairs ? j / 2 : j);
      phases(j) = !pairs ? map.waves().phases(j) + 0.25 : j % 2 == 0 ? 0.25 : 0;
    }
    constexpr double kTurn = 2 * std::numbers::pi;
    const Value angles = affine(kTurn * frequencies, kTurn * phases);
    value = graph_.apply("MatMul",
                         {graph_.apply("Sin", {angles}), graph_.matrix(map.amplitude() * weights)});
  }

  // One table serves all the grids, whose keys are set apart by adding a random word to each
  // grid's.
  void visit(const GridMap& map, const Matrix& weights) override {
    const Index count = std::ssize(map.grids());
    const Index inputs = std::ssize(map.grids()[0].lattice().offsets);
    Matrix inversePitches(count, inputs);
    Matrix offsets(count, inputs);
    Wholes multipliers;
    Wholes salts;
    Wholes keys;
    RandomStream random(Purpose::Probe, 0);
    for (Index g = 0; g < count; ++g) {
      const RandomGrid::Lattice& lattice = map.grids()[g].lattice();
      inversePitches.row(g) = RowVector::Map(lattice.inversePitches.data(), inputs);
      offsets.row(g) = RowVector::Map(lattice.offsets.data(), inputs);
      multipliers.insert(multipliers.end(), lattice.multipliers.begin(), lattice.multipliers.end());
      const std::uint64_t salt = random.bits();
      salts.push_back(static_cast<std::int64_t>(salt));
      for (const std::uint64_t key : map.grids()[g].keys())
        keys.push_back(static_cast<std::int64_t>(key + salt));
    }
    Matrix padded = Matrix::Zero(weights.rows() + 1, weights.cols());
    padded.topRows(weights.rows()) = weights / std::sqrt(count);
    value = graph_.forEachRow(x_, [&](OnnxGraph& body, const Value& row) {
      const Value position = body.apply(
          "Sub", {body.apply("Mul", {row, body.matrix(inversePitches)}), body.matrix(offsets)});
      const Value terms =
          body.apply("Mul", {body.cast(body.apply("Floor", {position}), Type::Whole),
                             body.wholes(multipliers, {count, inputs})});
      // MatMul wraps around modulo 2⁶⁴, which ReduceSum may not.
      const Value key = body.apply(
          "Add",
          {body.apply("MatMul", {terms, body.wholes(Wholes(inputs, 1))}), body.wholes(salts)});
      const Value column = body.lookUp(key, keys, OnnxGraph::upTo(weights.rows()), weights.rows());
      return body.reduce("ReduceSum", body.apply("Gather", {body.matrix(padded), column}), 0);
    });
  }

  void visit(const KernelMap& map, const Matrix& weights) override {
    requireOnnxSize(sizeof(float) *
                    static_cast<double>(wideProduct(map.columns(), map.centres().cols())));
    // A machine with no support vectors gets one of no weight.
    const bool none = map.columns() == 0;
    const Matrix centres =
        none ? Matrix::Zero(1, map.centres().cols()) : Matrix(map.centres().dense());
    value = graph_.forEachRow(x_, [&](OnnxGraph& body, const Value& row) {
      return body.apply("MatMul", {kernelOfRow(body, map.kernel(), row, centres),
                                   body.matrix(none ? Matrix::Zero(1, weights.cols()) : weights)});
    });
  }

  void visit(const NeuronMap& map, const Matrix& weights) override {
    const Value active = graph_.apply("Relu", {affine(map.directions(), map.biases())});
    value = graph_.apply("MatMul", {active, graph_.matrix(map.amplitude() * weights)});
  }

  void visit(const ProductMap& map, const Matrix& weights) override {
    Value product;
    for (Index first = 0; first < map.biases().size(); first += map.columns()) {
      const Value factor = affine(map.directions().middleCols(first, map.columns()),
                                  map.biases().segment(first, map.columns()));
      product = first == 0 ? factor : graph_.apply("Mul", {product, factor});
    }
    value = graph_.apply("MatMul", {product, graph_.matrix(map.amplitude() * weights)});
  }

  void visit(const SumParts& sum, const Matrix& weights) override {
    if (sum.drawn) sum.drawn->accept(*this, sum.onDrawn(weights));
    if (sum.linearColumns == 0) return;
    const Matrix onInputs = sum.onInputs(weights);
    const Value linear = affine(onInputs.topRows(sum.linearColumns - 1), onInputs.bottomRows(1));
    value = sum.drawn ? graph_.apply("Add", {value, linear}) : linear;
  }

  Value value;

 private:
  Value affine(const Matrix& factors, const Matrix& offsets) {
    return graph_.apply(
        "Add", {graph_.apply("MatMul", {x_, graph_.matrix(factors)}), graph_.matrix(offsets)});
  }
  OnnxGraph& graph_;
  Value x_;
};

/// As pairwise::classScores.
Value classScores(OnnxGraph& graph, const Value& decisions, Index classes) {
  Wholes pairs;
  Matrix signs(classes, classes - 1);
  for (Index c = 0; c < classes; ++c) {
    for (Index k = 0; k + 1 < classes; ++k) {
      pairs.push_back(k < c ? pairwise::column(k, c, classes)
                            : pairwise::column(c, k + 1, classes));
      signs(c, k) = k < c ? 1 : -1;
    }
  }
  const Value ofClass = graph.apply(
      "Gather", {decisions, graph.wholes(pairs, {classes, classes - 1})}, {{"axis", 1}});
  const Value sign = graph.matrix(signs);
  const Value worst = graph.reduce("ReduceMin", graph.apply("Mul", {ofClass, sign}), 2);
  const Value forSecond = graph.apply("Where", {graph.apply("Less", {ofClass, graph.scalar(0)}),
                                                graph.scalar(-1), graph.scalar(1)});
  const Value lead = graph.reduce("ReduceSum", graph.apply("Mul", {forSecond, sign}), 2);
  const Value wins = graph.apply("Equal", {graph.apply("ArgMax", {lead}, {{"axis", 1}}),
                                           graph.wholes(OnnxGraph::upTo(classes))});
  return graph.apply(
      "Where", {wins, graph.apply("Max", {worst, graph.scalar(pairwise::kJustAhead)}), worst});
}

Value probabilitiesOf(OnnxGraph& graph, const Value& scores, const Calibration& calibration) {
  const Value pastKnot =
      graph.apply("Relu", {graph.apply("Sub", {scores, graph.scalar(calibration.knot)})});
  const Value rising =
      graph.apply("Add", {graph.apply("Mul", {scores, graph.scalar(calibration.slope)}),
                          graph.apply("Mul", {pastKnot, graph.scalar(calibration.bend)})});
  Value logits = graph.apply("Add", {rising, graph.matrix(calibration.biases)});
  if (calibration.biases.size() == 1)
    logits = graph.apply("Mul", {logits, graph.matrix(RowVector{{0, 1}})});
  return graph.apply("Softmax", {logits}, {{"axis", 1}});
}

/// The position of each row's class, from its probabilities if the model has them, or else its
/// scores.
Value decisionsOf(OnnxGraph& graph, const Value& evidence, const Model& model) {
  if (model.schema->outcome.outputs() > 1) return graph.apply("ArgMax", {evidence}, {{"axis", 1}});
  if (!model.calibration)
    return graph.cast(graph.apply("Greater", {evidence, graph.scalar(0)}), Type::Whole);
  const Value second = graph.apply("Gather", {evidence, graph.wholes({1})}, {{"axis", 1}});
  return graph.cast(
      graph.apply("Not",
                  {graph.apply("Less", {second, graph.scalar(model.calibration->threshold)})}),
      Type::Whole);
}

}  // namespace

std::string exportOnnx(const SavedModel& saved, OnnxInput input) {
  const Model& model = saved.model;
  const Outcome& outcome = model.schema->outcome;
  OnnxGraph graph("bochner/");
  const Encoder& encoder = model.schema->encoder;
  const OnnxInputs inputs =
      addInputs(graph, saved, input == OnnxInput::Float64 ? Type::Double : Type::Float);
  // Scan cannot run over no rows, so a row is added here, and taken off each output.
  Sums sums(graph, graph.apply("Concat",
                               {scaledInputs(graph, inputs.unscaled, encoder),
                                graph.matrix(Matrix::Zero(1, std::ssize(encoder.inputs())))},
                               {{"axis", 0}}));
  // A graph cannot warn, so a row with a text that it does not know gets no answer.
  const Value none = inputs.unknownText ? graph.scalar(NAN) : Value();
  const auto answer = [&](const Value& value, const Value& otherwise) {
    const Value kept =
        graph.apply("Slice", {value, graph.wholes({0}), graph.wholes({-1}), graph.wholes({0})});
    return inputs.unknownText ? graph.apply("Where", {*inputs.unknownText, otherwise, kept}) : kept;
  };
  if (model.pairwise)
    requireOnnxSize(sizeof(double) *
                    static_cast<double>(wideProduct(model.weights.rows(), model.offsets.size())));
  model.map->accept(sums, model.pairwise
                              ? pairwise::weightsByPair(model.weights, model.supportClasses)
                              : model.weights);
  Value scores = graph.apply("Add", {sums.value, graph.matrix(model.offsets)});
  if (model.pairwise) scores = classScores(graph, scores, outcome.classCount());
  const Value given = answer(inTargetUnits(graph, scores, outcome), none);
  graph.output("scores", given, Type::Double, outcome.outputs());
  if (saved.intervals && saved.intervals->reaches(kUsualLevel)) {
    const auto [lower, upper] = intervalEnds(graph, given, inputs.unscaled, saved);
    graph.output("lower", lower, Type::Double, 1);
    graph.output("upper", upper, Type::Double, 1);
  }
  if (outcome.task == Task::Classification) {
    const Value evidence =
        model.calibration ? probabilitiesOf(graph, scores, *model.calibration) : scores;
    std::vector<std::string> labels = outcome.classes;
    labels.emplace_back();
    const Value decisions =
        answer(decisionsOf(graph, evidence, model),
               inputs.unknownText ? graph.wholes({outcome.classCount()}) : Value());
    graph.output("label", graph.textAt(decisions, labels), Type::Text, 1);
    if (model.calibration)
      graph.output("probabilities", answer(evidence, none), Type::Double, outcome.classCount());
  }
  return graph.finish(QJsonDocument(saved.provenance).toJson().toStdString());
}

}  // namespace bochner
