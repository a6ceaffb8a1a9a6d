#pragma once

#include <array>
#include <cmath>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/index.h"

namespace bochner {

/// The scaling of one input, fitted on the training rows: x ↦ (warp(x) − shift)/scale.
struct Transform {
  /// An increasing function that is applied first. Model files store these numbers, so they must
  /// not change.
  enum class Warp { None = 0, Asinh = 1, Knots = 2 };

  /// The median of the training values, before scaling. It stands in for a missing number.
  double median = 0;
  Warp warp = Warp::None;
  double shift = 0;
  double scale = 1;
  /// For Warp::Knots, the points between which the warp is interpolated linearly. Both coordinates
  /// increase, and the warp is constant beyond the ends.
  std::vector<Point> knots{};

  double scaled(double value) const {
    return ((warp == Warp::None ? value : warped(value)) - shift) / scale;
  }
  double unscaled(double scaledValue) const;
  double warped(double value) const;

  /// The warp through these knots, which is all but constant beyond them.
  static Transform throughKnots(std::vector<Point> knots);
};

/// An input's training values, with none missing.
struct TrainingValues {
  std::span<const double> listed;
  /// The number of further values that are 0, which a sparse column does not list.
  Index zeros = 0;
};

/// A method of scaling inputs, such as standardising.
struct Scaling {
  std::string_view id;

  /// Fits a transform to one input's values. The caller sets its `median`.
  Transform (*fit)(TrainingValues values) = nullptr;
};

extern const Scaling kStandardScaling;  ///< To mean 0 and population standard deviation 1.
extern const Scaling kMinMaxScaling;    ///< To [0, 1].
extern const Scaling kLogScaling;       ///< asinh, and then standard.

extern const Scaling kRankScaling;  ///< The rank among the training values, and then standard.
/// A scaling that is learned from the labels (see learned_scaling.h). Its `fit` only standardises,
/// which is where the learning starts.
extern const Scaling kLearnedScaling;
/// The scaling "none", for shift-invariant kernels. It subtracts the mean, which changes no value
/// of such a kernel, so that a large offset does not use up the digits of single precision.
extern const Scaling kNoScaling;
/// The scaling "none", for kernels that are not shift-invariant. It leaves the inputs unchanged.
extern const Scaling kUncentred;

inline constexpr std::array kScalings{&kStandardScaling, &kMinMaxScaling, &kLogScaling,
                                      &kNoScaling,       &kRankScaling,   &kLearnedScaling};

}  // namespace bochner
