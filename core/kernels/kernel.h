#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/kernels/directions.h"
#include "core/kernels/kernel_shape.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// The most terms that a sum of kernels may have.
constexpr std::size_t kMostTerms = 8;

/// One term a²·k(x, y) of a kernel: a shape k, with values for its parameters, a length scale and
/// an amplitude a.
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
  /// Whether the term has a length scale of its own. If not, its length scale is called "open", and
  /// is set by the run's ℓ.
  bool ownLength = false;
  /// If it is set, the term compares rows along these directions. They are learned with the
  /// scaling, and are no part of the kernel's text.
  std::shared_ptr<const Directions> directions{};

  /// The steps that compute the term's shape. The shape must have a `recipe`.
  Recipe recipe() const { return shape->recipe(parameters); }

  /// Turns a uniform number u in (0, 1) into a random grid pitch (cell width) for binning, by the
  /// inverse of the pitch's distribution function. The shape must have a `pitch`.
  double pitch(double u) const { return lengthScale * shape->pitch(parameters, u); }

  /// Turns uniform numbers into a random frequency, as KernelShape::frequency does, but at this
  /// term's length scale and in turns per unit (ω/2π). The shape must have a spectrum.
  void drawFrequencyInTurns(std::span<const double> perInput, double shared,
                            std::span<double> turns) const;

  /// The stored value that `key` names: the length scale, the amplitude or one of the shape's
  /// parameters. Returns null if the term has no such key.
  const double* find(std::string_view key) const;

  /// The value that `key` names. It is absent if the term has no such key, and also for an open
  /// length scale and for an optional parameter that is left out.
  std::optional<double> get(std::string_view key) const;

  /// Sets the value that `key` names, if the term has that key. An absent `value` restores the
  /// default, which for the length scale means making it open.
  void set(std::string_view key, std::optional<double> value);

  /// The keys of the shape's parameters, and then those of the length scale and the amplitude.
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
  /// A kernel of one term, with the default value of each parameter.
  Kernel(const KernelShape& shape, double lengthScale = 1);

  /// The sum of `terms`, of which there must be at least one.
  explicit Kernel(std::vector<KernelTerm> terms) : terms_(std::move(terms)) {}

  const std::vector<KernelTerm>& terms() const { return terms_; }
  bool isSum() const { return terms_.size() > 1; }

  /// Whether the kernel is one term of amplitude 1 that takes the run's ℓ, as "gaussian" alone is.
  bool isPlain() const { return !isSum() && terms_[0].amplitude == 1 && !terms_[0].ownLength; }

  bool is(const KernelShape& shape) const {
    return isPlain() && !directions() && terms_[0].shape == &shape;
  }
  bool separable() const { return isPlain() && !directions() && terms_[0].shape->separable; }
  bool hasPitches() const { return !isSum() && terms_[0].shape->pitch != nullptr; }
  bool shiftInvariant() const;
  /// Whether any term takes its length scale from the run's ℓ.
  bool hasOpenLength() const;

  /// The name for display, such as "Gaussian (RBF)" or "Periodic + Linear".
  std::string name() const;

  /// The value of `key` in the first term that has one. A key may start with a term's number:
  /// "2.period" means the period of the second term alone.
  std::optional<double> parameter(std::string_view key) const;

  /// Sets `key` in every term that has it or, for a key such as "2.period", in that term alone. An
  /// absent `value` restores the default.
  void setParameter(std::string_view key, std::optional<double> value);

  /// A copy with its open length scales multiplied by `factor`. If none is open, all its length
  /// scales are multiplied instead, except the periodic kernel's, which has no units. Periods stay
  /// as they are.
  Kernel stretched(double factor) const;

  /// A copy in which every term keeps its present length scale as its own, so that none is open.
  Kernel withOwnLengths() const;

  /// A copy whose isotropic terms all have these directions, or have none if they are null.
  Kernel withDirections(const std::shared_ptr<const Directions>& directions) const;
  /// The directions that the isotropic terms share. They are usually null.
  std::shared_ptr<const Directions> directions() const;

  /// Roughly the shortest distance over which the kernel's value changes much, judged from its
  /// length scales and periods.
  double finestLength() const;

  /// out(i, j) ← k(xᵢ, yⱼ), for rows xᵢ of x and yⱼ of y.
  void evaluate(const Rows& x, const Rows& y, MatrixRef out) const;
  Matrix operator()(const Rows& x, const Rows& y) const;

  /// k(xᵢ, xᵢ) for each row.
  Vector diagonal(const Rows& x) const;

  /// The nominal flops of computing one kernel value between rows like these.
  double flopsPerValue(const Rows& rows) const;
  /// How many rows like these to give evaluate() at once, as each of x and y.
  Index tileSide(const Rows& rows) const;

  bool operator==(const Kernel&) const = default;

 private:
  simd::Fold slowestFold() const;

  std::vector<KernelTerm> terms_;
};

}  // namespace bochner
