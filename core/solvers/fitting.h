#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/linalg/matrix.h"

namespace bochner {

/// What a row with the label y = ±1 and the score f costs. Every fit makes the sum of the rows'
/// losses, plus λ‖w‖²/2, least.
enum class Loss {
  Squared,   ///< (f − y)²/2, which also serves a regression.
  Logistic,  ///< log(1 + exp(−yf)) or, with more than two classes, the softmax's cross-entropy.
  Hinge,     ///< max(0, 1 − yf), for each class against the rest.
};
constexpr std::array<std::string_view, 3> kLossIds{"squared", "logistic", "hinge"};

inline std::string_view idOf(Loss loss) {
  return kLossIds.at(static_cast<std::size_t>(loss));
}

/// How the weights of a feature map, or of the exact kernel, are found.
struct Fitting {
  Loss loss = Loss::Squared;
  /// If set, this many steps of gradient descent from zero take the place of solving.
  std::optional<Index> steps{};
  /// The length of a step, as a multiple of one over the objective's largest curvature.
  double stepSize = 1;
  bool trainsFeatures = false;  ///< Whether descent moves the frequencies or neurons too.

  bool isRidge() const { return loss == Loss::Squared && !steps; }

  bool operator==(const Fitting&) const = default;
};

}  // namespace bochner
