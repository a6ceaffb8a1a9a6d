#pragma once

#include <array>
#include <cmath>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/index.h"

namespace bochner {

/// What was fitted to one input on the training rows: x ↦ (warp(x) − shift)/scale.
struct Transform {
  /// A rising function that is applied first. The values are those of model files.
  enum class Warp { None = 0, Asinh = 1, Rank = 2 };

  double median = 0;  ///< Of the training rows, unscaled. It stands in for a missing number.
  Warp warp = Warp::None;
  double shift = 0;
  double scale = 1;
  /// The rank is linear between these points (value, rank), in which both rise, and is level
  /// beyond.
  std::vector<Point> knots{};

  double scaled(double value) const {
    return ((warp == Warp::None ? value : warped(value)) - shift) / scale;
  }
  double unscaled(double scaledValue) const;
  double warped(double value) const;
};

/// An input's training values, with none missing.
struct TrainingValues {
  std::span<const double> listed;
  Index zeros = 0;  ///< So many more, which a sparse column does not list.
};

/// A way to fit a transform.
struct Scaling {
  std::string_view id;

  /// The median is left to the caller.
  Transform (*fit)(TrainingValues values) = nullptr;
};

extern const Scaling kStandardScaling;  ///< To mean 0 and population standard deviation 1.
extern const Scaling kMinMaxScaling;    ///< To [0, 1].
extern const Scaling kLogScaling;       ///< asinh, and then standard.

extern const Scaling kRankScaling;  ///< The rank among the training values, and then standard.
/// It only centres, which a shift-invariant kernel cannot tell, so that floats keep their digits.
extern const Scaling kNoScaling;
extern const Scaling kUncentred;  ///< What "none" is for any other kernel.

inline constexpr std::array kScalings{&kStandardScaling, &kMinMaxScaling, &kLogScaling, &kNoScaling,
                                      &kRankScaling};

}  // namespace bochner
