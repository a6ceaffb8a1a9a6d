#include "core/io/models/onnx_kernels.h"

#include <map>
#include <numbers>

#include "core/kernels/kernel_table.h"

namespace bochner {
namespace {

using Value = OnnxGraph::Value;

Value formulaOf(OnnxGraph& graph, const Value& v, const Formula& formula) {
  using Operation = Formula::Operation;
  static const std::map<Operation, std::pair<const char*, int>> operators{
      {Operation::Add, {"Add", 2}},      {Operation::Subtract, {"Sub", 2}},
      {Operation::Multiply, {"Mul", 2}}, {Operation::Divide, {"Div", 2}},
      {Operation::Sqrt, {"Sqrt", 1}},    {Operation::Exp, {"Exp", 1}},
      {Operation::Log, {"Log", 1}}};
  std::vector<Value> stack;
  for (const auto& [operation, constant] : formula.steps()) {
    if (operation == Operation::Variable || operation == Operation::Constant) {
      stack.push_back(operation == Operation::Variable ? v : graph.scalar(constant));
      continue;
    }
    const auto [name, count] = operators.at(operation);
    const std::vector<Value> operands(stack.end() - count, stack.end());
    stack.resize(stack.size() - count);
    stack.push_back(graph.apply(name, operands));
  }
  return stack.back();
}

/// `differences` is [centres, inputs].
Value kernelValues(OnnxGraph& graph, const Value& differences, const Recipe& recipe) {
  const auto square = [&] { return graph.apply("Mul", {differences, differences}); };
  const auto size = [&] { return graph.apply("Abs", {differences}); };
  const auto folded = [&] {
    switch (recipe.fold) {
      case simd::Fold::SumOfSquares:
        return graph.reduce("ReduceSum", square(), 1);
      case simd::Fold::SumOfMagnitudes:
        return graph.reduce("ReduceSum", size(), 1);
      case simd::Fold::ProductOfCauchies:
        return graph.reduce(
            "ReduceProd",
            graph.apply("Reciprocal", {graph.apply("Add", {square(), graph.scalar(1)})}), 1);
      case simd::Fold::ProductOfHats:
        break;
    }
    return graph.reduce("ReduceProd",
                        graph.apply("Relu", {graph.apply("Sub", {graph.scalar(1), size()})}), 1);
  };
  const auto decayed = [&](const Value& v) {
    return graph.apply("Exp", {graph.apply("Neg", {v})});
  };
  Value v = folded();
  if (recipe.decay == Recipe::Decay::ByFormula) return formulaOf(graph, v, recipe.formula);
  if (recipe.decay != Recipe::Decay::OfRoot)
    return recipe.decay == Recipe::Decay::None ? v : decayed(v);
  const Value s = graph.apply("Sqrt", {v});
  const Value rising =
      graph.apply("Add", {graph.apply("Mul", {s, graph.scalar(recipe.linear)}),
                          graph.apply("Mul", {v, graph.scalar(recipe.quadratic)})});
  return graph.apply("Mul", {graph.apply("Add", {rising, graph.scalar(1)}), decayed(s)});
}

Value multipleOf(OnnxGraph& graph, const Value& value, double factor) {
  return graph.apply("Mul", {value, graph.scalar(factor)});
}

Value gaussianOf(OnnxGraph& graph, const Value& differences, double length) {
  const Recipe recipe = kGaussian.recipe({});
  return kernelValues(graph, multipleOf(graph, differences, recipe.scale / length), recipe);
}

/// sin φ − φ·cos φ, over π, with φ = π − θ. onnxruntime has Acos only for floats, so its angle is
/// corrected by the sine of its error, which is cos φ₀·sin φ − sin φ₀·cos φ.
Value reluOfCosine(OnnxGraph& graph, const Value& given) {
  const Value cosine =
      graph.apply("Min", {graph.apply("Max", {given, graph.scalar(-1)}), graph.scalar(1)});
  const Value sine = graph.apply(
      "Sqrt", {graph.apply("Sub", {graph.scalar(1), graph.apply("Mul", {cosine, cosine})})});
  const Value rough = graph.cast(
      graph.apply("Acos", {graph.cast(graph.apply("Neg", {cosine}), OnnxGraph::Type::Float)}),
      OnnxGraph::Type::Double);
  const Value roughCosine =
      graph.apply("Sin", {graph.apply("Add", {rough, graph.scalar(std::numbers::pi / 2)})});
  const Value error =
      graph.apply("Add", {graph.apply("Mul", {roughCosine, sine}),
                          graph.apply("Mul", {graph.apply("Sin", {rough}), cosine})});
  const Value angle = graph.apply("Add", {rough, error});
  return multipleOf(graph, graph.apply("Add", {sine, graph.apply("Mul", {angle, cosine})}),
                    std::numbers::inv_pi);
}

Value innerProductTerm(OnnxGraph& graph, const KernelTerm& term, const Value& row,
                       const Matrix& centres) {
  const Value u = multipleOf(graph, row, 1 / term.lengthScale);
  const Matrix v = centres / term.lengthScale;
  const auto plusOne = [&](const Value& value) {
    return graph.apply("Add", {value, graph.scalar(1)});
  };
  Value product = plusOne(graph.apply("MatMul", {graph.matrix(v), u}));
  if (term.shape->isLinear) return product;
  if (term.shape == &kPolynomial) {
    Value power = product;
    for (Index p = 1; p < nearestWhole(term.parameters[0]); ++p)
      power = graph.apply("Mul", {power, product});
    return power;
  }
  const Value squares =
      graph.apply("Reshape", {graph.matrix(v.rowwise().squaredNorm()), graph.wholes({-1})});
  const Value own = graph.reduce("ReduceSum", graph.apply("Mul", {u, u}), 0);
  const Value norms = graph.apply("Sqrt", {graph.apply("Mul", {plusOne(squares), plusOne(own)})});
  return graph.apply("Mul", {norms, reluOfCosine(graph, graph.apply("Div", {product, norms}))});
}

Value shiftInvariantTerm(OnnxGraph& graph, const KernelTerm& term, const Value& apart) {
  if (term.shape->recipe != nullptr)
    return kernelValues(graph, multipleOf(graph, apart, term.recipe().scale / term.lengthScale),
                        term.recipe());
  const Value halfAngles = multipleOf(graph, apart, std::numbers::pi / term.period().value());
  const Value sines = graph.apply("Sin", {halfAngles});
  if (term.shape == &kPeriodic)
    return graph.apply("Mul", {gaussianOf(graph, sines, term.lengthScale / 2),
                               gaussianOf(graph, apart, *term.find(KernelTerm::kDecayKey))});
  const Value cosines = graph.apply(
      "Sub", {graph.scalar(1), multipleOf(graph, graph.apply("Mul", {sines, sines}), 2)});
  return graph.apply(
      "Mul", {graph.reduce("ReduceProd", cosines, 1), gaussianOf(graph, apart, term.lengthScale)});
}

}  // namespace

OnnxGraph::Value kernelOfRow(OnnxGraph& graph, const Kernel& kernel, const OnnxGraph::Value& row,
                             const Matrix& centres) {
  Value apart;
  Value sum;
  for (const KernelTerm& term : kernel.terms()) {
    if (apart.empty() && term.shape->shiftInvariant())
      apart = graph.apply("Sub", {row, graph.matrix(centres)});
    const Value seen = term.directions
                           ? graph.apply(term.directions->isDiagonal() ? "Mul" : "MatMul",
                                         {apart, graph.matrix(term.directions->matrix)})
                           : apart;
    const Value part =
        multipleOf(graph,
                   term.shape->shiftInvariant() ? shiftInvariantTerm(graph, term, seen)
                                                : innerProductTerm(graph, term, row, centres),
                   term.amplitude * term.amplitude);
    sum = sum.empty() ? part : graph.apply("Add", {sum, part});
  }
  return sum;
}

}  // namespace bochner
