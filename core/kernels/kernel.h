#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/kernels/kernel_shape.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// A shape, with values for its parameters and a length scale.
struct KernelTerm {
  const KernelShape* shape = nullptr;
  std::vector<double> parameters{};
  double lengthScale = 1;

  Recipe recipe() const { return shape->recipe(parameters); }

  /// The quantile of the grid pitch. The shape has one.
  double pitch(double u) const { return lengthScale * shape->pitch(parameters, u); }

  bool operator==(const KernelTerm&) const = default;
};

/// A kernel as a value: the sum of its terms.
class Kernel {
 public:
  /// One term, with the standard value of each parameter.
  Kernel(const KernelShape& shape, double lengthScale = 1);

  /// There is at least one term.
  explicit Kernel(std::vector<KernelTerm> terms) : terms_(std::move(terms)) {}

  const std::vector<KernelTerm>& terms() const { return terms_; }

  /// For what works on one term alone: the random maps, and saved models. Throws std::logic_error
  /// for a sum.
  const KernelTerm& soleTerm() const;

  /// A sum has none of these capabilities.
  bool hasSpectrum() const { return terms_.size() == 1 && terms_[0].shape->frequency != nullptr; }
  bool hasPitches() const { return terms_.size() == 1 && terms_[0].shape->pitch != nullptr; }
  bool isotropic() const { return terms_.size() == 1 && terms_[0].shape->isotropic; }
  bool separable() const { return terms_.size() == 1 && terms_[0].shape->separable; }
  bool is(const KernelShape& shape) const {
    return terms_.size() == 1 && terms_[0].shape == &shape;
  }

  /// "Gaussian (RBF)".
  std::string name() const;

  /// The value of the parameter with that key; absent if no term has one.
  std::optional<double> parameter(std::string_view key) const;

  /// Sets it wherever a term has it. An absent value is the standard one.
  void setParameter(std::string_view key, std::optional<double> value);

  /// The same kernel with every length scale multiplied by `factor`.
  Kernel stretched(double factor) const;

  /// out(i, j) ← k(xᵢ, yⱼ), for rows xᵢ of x and yⱼ of y.
  void evaluate(const ConstMatrixRef& x, const ConstMatrixRef& y, MatrixRef out) const;
  Matrix operator()(const ConstMatrixRef& x, const ConstMatrixRef& y) const;

  /// k(xᵢ, xᵢ) for each row.
  Vector diagonal(const ConstMatrixRef& x) const;

  bool operator==(const Kernel&) const = default;

 private:
  std::vector<KernelTerm> terms_;
};

}  // namespace bochner
