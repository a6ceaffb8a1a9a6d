#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/kernels/kernel_shape.h"
#include "core/linalg/matrix.h"

namespace bochner {

constexpr std::size_t kMostTerms = 8;

/// a²·k: a shape, with values for its parameters, a length scale and an amplitude a.
struct KernelTerm {
  static constexpr std::string_view kLengthKey = "length-scale";
  static constexpr std::string_view kAmplitudeKey = "amplitude";
  /// Any shape may have parameters with these keys, and they mean the same in each.
  static constexpr std::string_view kPeriodKey = "period";
  static constexpr std::string_view kDecayKey = "decay";

  const KernelShape* shape = nullptr;
  std::vector<double> parameters{};
  double lengthScale = 1;
  double amplitude = 1;
  bool ownLength = false;  ///< Otherwise it is open, and takes the run's ℓ.

  /// The shape has one.
  Recipe recipe() const { return shape->recipe(parameters); }

  /// The quantile of the grid pitch. The shape has one.
  double pitch(double u) const { return lengthScale * shape->pitch(parameters, u); }

  /// Writes a frequency in turns per unit, as KernelShape::frequency does. The shape has a
  /// spectrum.
  void drawTurns(std::span<const double> perInput, double shared, std::span<double> turns) const;

  /// The length scale, the amplitude or one of the shape's parameters; null if it has no such
  /// thing.
  const double* find(std::string_view key) const;

  /// Absent also for an open length, and for a parameter that is left out.
  std::optional<double> get(std::string_view key) const;

  /// An absent value is the standard one, or an open length.
  void set(std::string_view key, std::optional<double> value);

  /// The keys of all that it has.
  std::vector<std::string_view> keys() const;

  /// The distance after which the term repeats. It is absent if the shape has no period.
  std::optional<double> period() const { return get(kPeriodKey); }

  /// Whether the value with that key is a distance along the inputs, and so has their units.
  bool isDistance(std::string_view key) const {
    return key == kPeriodKey || key == kDecayKey || (key == kLengthKey && shape->lengthHasUnits);
  }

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
  bool isSum() const { return terms_.size() > 1; }

  /// Whether it is one term of amplitude 1 that takes the run's ℓ, as a bare id is.
  bool isPlain() const { return !isSum() && terms_[0].amplitude == 1 && !terms_[0].ownLength; }

  bool is(const KernelShape& shape) const { return isPlain() && terms_[0].shape == &shape; }
  bool separable() const { return isPlain() && terms_[0].shape->separable; }
  bool hasPitches() const { return !isSum() && terms_[0].shape->pitch != nullptr; }
  bool shiftInvariant() const;
  bool hasOpenLength() const;

  /// "Gaussian (RBF)".
  std::string name() const;

  /// The value with that key in the first term that has one. The key "2.period" is of the second
  /// term alone.
  std::optional<double> parameter(std::string_view key) const;

  /// Sets it wherever the key applies. An absent value is the standard one.
  void setParameter(std::string_view key, std::optional<double> value);

  /// The same kernel with its open length scales multiplied by `factor`. If none is open, that goes
  /// for every length that has units. Periods stay as they are.
  Kernel stretched(double factor) const;

  /// The same kernel, with every length scale its term's own.
  Kernel withOwnLengths() const;

  /// About the least distance over which it changes.
  double finestLength() const;

  /// out(i, j) ← k(xᵢ, yⱼ), for rows xᵢ of x and yⱼ of y.
  void evaluate(const Rows& x, const Rows& y, MatrixRef out) const;
  Matrix operator()(const Rows& x, const Rows& y) const;

  /// k(xᵢ, xᵢ) for each row.
  Vector diagonal(const Rows& x) const;

  /// For rows like these: the nominal work of one value, and how many to evaluate at once.
  double flopsPerValue(const Rows& rows) const;
  Index tileSide(const Rows& rows) const;

  bool operator==(const Kernel&) const = default;

 private:
  simd::Fold slowestFold() const;

  std::vector<KernelTerm> terms_;
};

}  // namespace bochner
