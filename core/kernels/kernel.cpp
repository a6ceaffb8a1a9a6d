#include "core/kernels/kernel.h"

namespace bochner {
namespace {

void evaluateTerm(const KernelTerm& term, const ConstMatrixRef& x, const ConstMatrixRef& y,
                  MatrixRef out) {
  const Recipe recipe = term.recipe();
  const simd::View<double> values = simd::viewOf(out);
  simd::foldPairs(recipe.fold, simd::viewOf(x), simd::viewOf(y), recipe.scale / term.lengthScale,
                  values);
  recipe.applyDecay(values);
}

}  // namespace

void Recipe::applyDecay(simd::View<double> values) const {
  switch (decay) {
    case Decay::None:
      return;
    case Decay::Exponential:
      return simd::negativeExp(values);
    case Decay::OfRoot:
      return simd::polynomialTimesExpOfRoot(values, linear, quadratic);
    case Decay::ByFormula:
      return simd::applyFormula(values, formula);
  }
}

Kernel::Kernel(const KernelShape& shape, double lengthScale) : terms_{{&shape, {}, lengthScale}} {
  for (const KernelParameter& parameter : shape.parameters)
    terms_[0].parameters.push_back(parameter.standard);
}

const KernelTerm& Kernel::soleTerm() const {
  if (terms_.size() != 1) throw std::logic_error("A sum of kernels was taken for one term.");
  return terms_[0];
}

std::string Kernel::name() const {
  std::string names;
  for (const KernelTerm& term : terms_)
    names.append(names.empty() ? "" : " + ").append(term.shape->name);
  return names;
}

std::optional<double> Kernel::parameter(std::string_view key) const {
  for (const KernelTerm& term : terms_) {
    for (std::size_t p = 0; p < term.parameters.size(); ++p) {
      if (term.shape->parameters[p].key == key) return term.parameters[p];
    }
  }
  return std::nullopt;
}

void Kernel::setParameter(std::string_view key, std::optional<double> value) {
  for (KernelTerm& term : terms_) {
    for (std::size_t p = 0; p < term.parameters.size(); ++p) {
      const KernelParameter& described = term.shape->parameters[p];
      if (described.key == key) term.parameters[p] = value.value_or(described.standard);
    }
  }
}

Kernel Kernel::stretched(double factor) const {
  Kernel wider = *this;
  for (KernelTerm& term : wider.terms_) term.lengthScale *= factor;
  return wider;
}

void Kernel::evaluate(const ConstMatrixRef& x, const ConstMatrixRef& y, MatrixRef out) const {
  evaluateTerm(terms_[0], x, y, out);
  for (const KernelTerm& term : std::span(terms_).subspan(1)) {
    Matrix values(out.rows(), out.cols());
    evaluateTerm(term, x, y, values);
    out += values;
  }
}

Matrix Kernel::operator()(const ConstMatrixRef& x, const ConstMatrixRef& y) const {
  Matrix values(x.rows(), y.rows());
  evaluate(x, y, values);
  return values;
}

Vector Kernel::diagonal(const ConstMatrixRef& x) const {
  Vector values(x.rows());
  for (Index i = 0; i < x.rows(); ++i)
    evaluate(x.middleRows(i, 1), x.middleRows(i, 1), values.segment(i, 1));
  return values;
}

}  // namespace bochner
