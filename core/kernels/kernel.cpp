#include "core/kernels/kernel.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "core/kernels/kernel_table.h"
#include "core/linalg/row_pairs.h"

namespace bochner {
namespace {

void evaluateTerm(const KernelTerm& term, const Rows& x, const Rows& y, MatrixRef out) {
  if (term.shape->recipe == nullptr) {
    term.shape->direct.evaluate(term.parameters, term.lengthScale, x, y, out);
  } else {
    const Recipe recipe = term.recipe();
    const auto seen = [&](const Rows& rows) {
      return term.directions ? Rows(term.directions->project(rows)) : rows;
    };
    foldPairs(recipe.fold, seen(x), seen(y), recipe.scale / term.lengthScale, out);
    recipe.applyDecay(simd::viewOf(out));
  }
  if (term.amplitude != 1) out *= term.amplitude * term.amplitude;
}

/// The part of `key` that names a value of the term at `position`; empty if it is another term's.
std::string_view keyWithin(std::size_t position, std::string_view key) {
  if (key.size() < 2 || key[1] != '.') return key;
  return key[0] == static_cast<char>('1' + position) ? key.substr(2) : std::string_view();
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

void KernelTerm::drawFrequencyInTurns(std::span<const double> perInput, double shared,
                                      std::span<double> turns) const {
  const bool direct = shape->frequency == nullptr;
  if (direct) {
    shape->direct.frequency(parameters, lengthScale, perInput, turns);
  } else {
    shape->frequency(parameters, perInput, shared, turns);
  }
  Vector::Map(turns.data(), std::ssize(turns)) *=
      1 / (2 * std::numbers::pi * (direct ? 1 : lengthScale));
}

const double* KernelTerm::find(std::string_view key) const {
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    if (shape->parameters[p].key == key) return &parameters[p];
  }
  return key == kLengthKey ? &lengthScale : key == kAmplitudeKey ? &amplitude : nullptr;
}

std::optional<double> KernelTerm::get(std::string_view key) const {
  const double* value = find(key);
  if (value == nullptr || std::isinf(*value) || (key == kLengthKey && !ownLength))
    return std::nullopt;
  return *value;
}

void KernelTerm::set(std::string_view key, std::optional<double> value) {
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    const KernelParameter& described = shape->parameters[p];
    if (described.key == key) parameters[p] = value.value_or(described.standard);
  }
  if (key == kAmplitudeKey) amplitude = value.value_or(1);
  if (key != kLengthKey) return;
  lengthScale = value.value_or(1);
  ownLength = value.has_value();
}

std::vector<std::string_view> KernelTerm::keys() const {
  std::vector<std::string_view> all;
  for (const KernelParameter& parameter : shape->parameters) all.push_back(parameter.key);
  all.insert(all.end(), {kLengthKey, kAmplitudeKey});
  return all;
}

bool Kernel::shiftInvariant() const {
  return std::all_of(terms_.begin(), terms_.end(),
                     [](const KernelTerm& term) { return term.shape->shiftInvariant(); });
}

bool Kernel::hasOpenLength() const {
  return !std::all_of(terms_.begin(), terms_.end(), std::mem_fn(&KernelTerm::ownLength));
}

std::string Kernel::name() const {
  std::string names;
  for (const KernelTerm& term : terms_)
    names.append(names.empty() ? "" : " + ").append(term.shape->name);
  return names;
}

std::optional<double> Kernel::parameter(std::string_view key) const {
  for (std::size_t t = 0; t < terms_.size(); ++t) {
    if (const std::optional<double> value = terms_[t].get(keyWithin(t, key))) return value;
  }
  return std::nullopt;
}

void Kernel::setParameter(std::string_view key, std::optional<double> value) {
  for (std::size_t t = 0; t < terms_.size(); ++t) terms_[t].set(keyWithin(t, key), value);
}

Kernel Kernel::stretched(double factor) const {
  Kernel wider = *this;
  for (KernelTerm& term : wider.terms_) {
    if (hasOpenLength() ? !term.ownLength : term.shape->lengthHasUnits) term.lengthScale *= factor;
  }
  return wider;
}

Kernel Kernel::withOwnLengths() const {
  Kernel fixed = *this;
  for (KernelTerm& term : fixed.terms_) term.ownLength = true;
  return fixed;
}

Kernel Kernel::withDirections(const std::shared_ptr<const Directions>& directions) const {
  Kernel turned = *this;
  for (KernelTerm& term : turned.terms_) {
    if (term.shape->isotropic) term.directions = directions;
  }
  return turned;
}

std::shared_ptr<const Directions> Kernel::directions() const {
  for (const KernelTerm& term : terms_) {
    if (term.directions) return term.directions;
  }
  return nullptr;
}

double Kernel::finestLength() const {
  double finest = INFINITY;
  for (const KernelTerm& term : terms_) {
    const double radian = term.period().value_or(INFINITY) / (2 * std::numbers::pi);
    finest = std::min(finest, !term.shape->lengthHasUnits ? radian * std::min(term.lengthScale, 1.0)
                                                          : std::min(radian, term.lengthScale));
  }
  return finest;
}

void Kernel::evaluate(const Rows& x, const Rows& y, MatrixRef out) const {
  evaluateTerm(terms_[0], x, y, out);
  for (const KernelTerm& term : std::span(terms_).subspan(1)) {
    Matrix values(out.rows(), out.cols());
    evaluateTerm(term, x, y, values);
    out += values;
  }
}

Matrix Kernel::operator()(const Rows& x, const Rows& y) const {
  Matrix values(x.rows(), y.rows());
  evaluate(x, y, values);
  return values;
}

simd::Fold Kernel::slowestFold() const {
  for (const KernelTerm& term : terms_) {
    if (term.shape->recipe != nullptr && !term.shape->isotropic) return term.recipe().fold;
  }
  return simd::Fold::SumOfSquares;
}

double Kernel::flopsPerValue(const Rows& rows) const {
  constexpr double kFlopsPerDecay = 80;
  double flops = 0;
  for (const KernelTerm& term : terms_)
    flops += flopsPerFold(Kernel({term}).slowestFold(), rows) + kFlopsPerDecay;
  return flops;
}

Index Kernel::tileSide(const Rows& rows) const {
  return pairTileSide(slowestFold(), rows);
}

Vector Kernel::diagonal(const Rows& x) const {
  Vector values(x.rows());
  for (Index i = 0; i < x.rows(); ++i)
    evaluate(x.block({i, 1}), x.block({i, 1}), values.segment(i, 1));
  return values;
}

}  // namespace bochner
