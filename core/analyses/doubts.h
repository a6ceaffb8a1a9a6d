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

/// Changes the setting that the remedy names. Its key must be a setting's, not an import option's.
void applyRemedy(const Remedy& remedy, Settings& settings);

/// A warning for the user: a sign that a model is useless or suspect.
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
    OtherPenalty
  };
  static constexpr std::array<std::string_view, 12> kKindIds{
      "points-alone",      "points-alike", "outlier",
      "sparse-inputs",     "unconverged",  "no-better-than-constant",
      "rare-class",        "missing-mark", "other-target",
      "gives-target-away", "identifier",   "other-penalty"};

  Kind kind = Kind::NoBetterThanConstant;
  std::string brief;  ///< A few words for the plot; empty if the fit's own warnings have them.
  std::string text;   ///< Sentences that give the likely cause.
  /// The change that would help, or nothing if no one setting would.
  std::optional<Remedy> remedy{};
  std::vector<std::string> columns{};  ///< The names of the columns that it is about, if any.

  /// Whether the test error may be too good to be true.
  bool isLeak() const { return kind >= Kind::GivesTargetAway; }
  bool isAboutOneFit() const {
    return kind == Kind::Unconverged || kind == Kind::OtherPenalty ||
           kind == Kind::NoBetterThanConstant;
  }
  bool operator==(const Doubt&) const = default;
};

/// The doubts about the data alone.
std::vector<Doubt> doubtsAboutData(const Setup& setup, Stages& stages, const Execution& execution);

/// The doubts about the data and the kernel, which all methods share.
std::vector<Doubt> doubtsAboutSetup(const Setup& setup, Stages& stages, const Execution& execution);

/// A notice that suggests judging by balanced error, if a class is rare and yet models are judged
/// by their plain error.
std::optional<Doubt> rareClassNotice(const Setup& setup);

/// Returns the `shared` doubts, from doubtsAboutSetup(), followed by the doubts about this one fit.
/// `exact` is exact ridge's fit, or null.
std::vector<Doubt> doubtsAboutFit(const Setup& setup, const Method& method, const Fit& fit,
                                  const Fit* exact, std::vector<Doubt> shared);

}  // namespace bochner
