#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/settings/settings.h"

namespace bochner {

class Execution;
class Stages;
struct Fit;
struct Setup;

/// A change of one setting that is likely to help.
struct Remedy {
  std::string label;  ///< "Use log scaling".
  std::string key;
  std::string value;  ///< As a flag takes it.

  void applyTo(Settings& settings) const;
  bool operator==(const Remedy&) const = default;
};

/// A sign that a model is useless or suspect.
struct Doubt {
  enum class Kind {
    PointsAlone,
    PointsAlike,
    Outlier,
    SparseInputs,
    Unconverged,
    NoBetterThanConstant
  };
  static constexpr std::array<std::string_view, 6> kKindIds{
      "points-alone",  "points-alike", "outlier",
      "sparse-inputs", "unconverged",  "no-better-than-constant"};

  Kind kind = Kind::NoBetterThanConstant;
  std::string brief;  ///< A few words for the plot; empty if the fit's own warnings have them.
  std::string text;   ///< Sentences that give the likely cause.
  std::optional<Remedy> remedy{};  ///< It is absent if no one setting would help.

  bool isAboutOneFit() const {
    return kind == Kind::Unconverged || kind == Kind::NoBetterThanConstant;
  }
  bool operator==(const Doubt&) const = default;
};

/// The doubts about the data and the kernel, which all methods share.
std::vector<Doubt> doubtsAboutSetup(const Setup& setup, Stages& stages, const Execution& execution);

/// `shared`, and then the doubts about this fit. `exact` is exact ridge's fit, or null.
std::vector<Doubt> doubtsAboutFit(const Setup& setup, const Method& method, const Fit& fit,
                                  const Fit* exact, std::vector<Doubt> shared);

}  // namespace bochner
