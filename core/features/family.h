#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/features/design.h"
#include "core/features/feature_map.h"
#include "core/kernels/kernel.h"

namespace bochner {

/// What to draw a feature map from: the kernel, the number of draws D and the seed. Draw j depends
/// only on the seed and j, so raising D keeps the earlier draws.
struct DrawSettings {
  Kernel kernel;
  Index draws = 0;
  std::uint32_t seed = 0;

  /// The position of the kernel term that a draw comes from. The terms take turns.
  std::size_t termOf(Index draw) const {
    return static_cast<std::size_t>(draw) % kernel.terms().size();
  }

  bool operator==(const DrawSettings&) const = default;
};

/// A feature map that has been drawn, with its design matrix on the training rows.
struct DrawnFeatures {
  std::shared_ptr<const FeatureMap> map;
  std::unique_ptr<const Design> design;  ///< Refers to the rows, which must outlive it.
  std::vector<std::string> warnings{};
};

/// The predicted cost of a feature map, found without drawing it.
struct Forecast {
  DesignCosts design;
  Work drawing{};     ///< Drawing the map.
  Work scoringRow{};  ///< Computing the score of one row.
  double bytes = 0;   ///< The memory of the map and its design.
};

/// A kind of feature map, such as Fourier or binning: how to draw one, and what is known about it.
struct Family {
  std::string_view id;
  std::string_view name;
  std::string_view help;
  std::string_view drawName;   ///< The word for one draw, such as "frequency".
  std::string_view drawsName;  ///< The word for several, such as "frequencies".
  /// What `takes` requires a kernel to have, as a noun for messages, such as "spectrum to draw
  /// from".
  std::string_view requirement;

  /// Whether the family can approximate a kernel of this shape.
  bool (*takes)(const KernelShape& shape) = nullptr;
  /// Draws the map; call it through draw(). Unless the family is `adaptive`, this function is never
  /// given a linear term and ignores the terms' amplitudes, as draw() deals with both.
  DrawnFeatures (*drawMap)(const DrawSettings& settings, const Rows& trainingRows,
                           const Execution& execution) = nullptr;

  /// The variance of one draw's estimate of k(Δ), given k(Δ) and k(2Δ). Null if it is not known.
  double (*variance)(double k, double kAtDouble) = nullptr;

  /// The width of the interval in which one draw's estimate of k(Δ) lies, for Hoeffding's bound. It
  /// is absent if the bound does not apply, as when the draws are not independent.
  std::optional<double> drawEstimateRange{};

  /// Predicts the cost of drawMap; call it through forecast(). It is quick for any D and any number
  /// of rows.
  Forecast (*forecastMap)(const DrawSettings& settings, const Rows& trainingRows) = nullptr;

  /// Whether the estimate of k(x, y) depends on the other training rows.
  bool adaptive = false;
  /// Whether the family's maps are dense, so that a linear term's columns can be appended to them.
  bool dense = true;

  /// Whether gradient descent can move the family's draws.
  bool learns = false;

  /// supports(), draw() and forecast() extend `takes`, `drawMap` and `forecastMap` to a sum of
  /// kernels. The features of a sum are those of its terms side by side, each times its amplitude.
  bool supports(const Kernel& kernel) const;
  DrawnFeatures draw(const DrawSettings& settings, const Rows& trainingRows,
                     const Execution& execution) const;
  Forecast forecast(const DrawSettings& settings, const Rows& trainingRows) const;
};

/// The theoretical variance of the estimate z(xᵢ)·z(yⱼ) of the kernel, for every row i of x and row
/// j of y.
class EstimateVariance {
 public:
  EstimateVariance(const Kernel& kernel, const Rows& x, const Rows& y,
                   const Execution& execution = Execution());

  /// The variance for each pair of rows when `family` makes `draws` draws. The family's `variance`
  /// must not be null.
  Matrix of(const Family& family, Index draws) const;

 private:
  struct DrawnTerm {
    double amplitude = 1;
    Matrix values;
    Matrix atDouble;  ///< k(2Δ).
  };
  Matrix zeros_;
  std::vector<DrawnTerm> terms_;
};

}  // namespace bochner
