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

/// What to draw. Draw j depends on (seed, j) and never on the count.
struct DrawSettings {
  Kernel kernel;
  Index draws = 0;
  std::uint32_t seed = 0;

  /// The term that draw j is from. The draws are dealt to the terms in turn.
  std::size_t termOf(Index draw) const {
    return static_cast<std::size_t>(draw) % kernel.terms().size();
  }

  bool operator==(const DrawSettings&) const = default;
};

struct DrawnFeatures {
  std::shared_ptr<const FeatureMap> map;
  std::unique_ptr<const Design> design;  ///< Refers to the rows, which must outlive it.
  std::vector<std::string> warnings{};
};

/// What a draw will cost, foreseen without making it.
struct Forecast {
  DesignCosts design;
  Work drawing{};
  Work scoringRow{};
  double bytes = 0;  ///< Of the map and its design.
};

/// A way of drawing feature maps.
struct Family {
  std::string_view id;
  std::string_view name;
  std::string_view help;
  std::string_view drawName;     ///< What one draw is…
  std::string_view drawsName;    ///< …and several.
  std::string_view requirement;  ///< What `takes` asks of a shape, as a noun.

  bool (*takes)(const KernelShape& shape) = nullptr;
  /// Unless the family is adaptive, it is given no linear term, and it ignores the amplitudes.
  DrawnFeatures (*drawMap)(const DrawSettings& settings, const Rows& trainingRows,
                           const Execution& execution) = nullptr;

  /// The variance of one draw's estimate of k(Δ), given k(Δ) and k(2Δ). Null if it is not known.
  double (*variance)(double k, double kAtDouble) = nullptr;

  /// The length of the range of one draw's estimate. Absent unless the draws are independent.
  std::optional<double> termRange{};

  /// Quick for any D and any number of rows.
  Forecast (*forecastMap)(const DrawSettings& settings, const Rows& trainingRows) = nullptr;

  /// Whether the estimate of k(x, y) depends on the other training rows.
  bool adaptive = false;
  bool dense =
      true;  ///< Whether its maps are dense, so that a linear term's columns can join them.

  /// These take any sum, whose features are its terms' side by side, each times its amplitude.
  bool supports(const Kernel& kernel) const;
  DrawnFeatures draw(const DrawSettings& settings, const Rows& trainingRows,
                     const Execution& execution) const;
  Forecast forecast(const DrawSettings& settings, const Rows& trainingRows) const;
};

/// The variance of a family's estimate of the kernel, for some pairs of points.
class EstimateVariance {
 public:
  EstimateVariance(const Kernel& kernel, const Rows& x, const Rows& y,
                   const Execution& execution = Execution());

  /// For each pair, with so many draws. The family's variance is known.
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
