#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/remedy.h"
#include "core/settings/settings.h"

namespace bochner {

class Execution;
class Stages;
struct Fit;
struct Setup;

/// The remedy's key must be a setting's.
void applyRemedy(const Remedy& remedy, Settings& settings);

/// A sign that a model is useless or suspect.
struct Doubt {
  enum class Kind {
    PointsAlone,
    PointsAlike,
    Outlier,
    SparseInputs,
    Unconverged,
    NoBetterThanConstant,
    RareClass,
    MissingMark,
    OtherTarget,
    GivesTargetAway,
    Identifier,
    RepeatedRows,
    TimeOrder
  };
  static constexpr std::array<std::string_view, 13> kKindIds{
      "points-alone",      "points-alike", "outlier",
      "sparse-inputs",     "unconverged",  "no-better-than-constant",
      "rare-class",        "missing-mark", "other-target",
      "gives-target-away", "identifier",   "repeated-rows",
      "time-order"};

  Kind kind = Kind::NoBetterThanConstant;
  std::string brief;  ///< A few words for the plot; empty if the fit's own warnings have them.
  std::string text;   ///< Sentences that give the likely cause.
  std::optional<Remedy> remedy{};      ///< It is absent if no one setting would help.
  std::vector<std::string> columns{};  ///< Those that it is about, if any.

  /// Whether the test error may be too good to be true.
  bool isLeak() const { return kind >= Kind::GivesTargetAway; }
  bool isAboutOneFit() const {
    return kind == Kind::Unconverged || kind == Kind::NoBetterThanConstant;
  }
  bool operator==(const Doubt&) const = default;
};

/// The doubts about the data alone.
std::vector<Doubt> doubtsAboutData(const Setup& setup, Stages& stages, const Execution& execution);

/// The doubts about the data and the kernel, which all methods share.
std::vector<Doubt> doubtsAboutSetup(const Setup& setup, Stages& stages, const Execution& execution);

/// If a class is rare and yet models are judged by their error: that, and a measure that would
/// suit.
std::optional<Doubt> rareClassNotice(const Setup& setup);

/// `shared`, and then the doubts about this fit. `exact` is exact ridge's fit, or null.
std::vector<Doubt> doubtsAboutFit(const Setup& setup, const Method& method, const Fit& fit,
                                  const Fit* exact, std::vector<Doubt> shared);

}  // namespace bochner
