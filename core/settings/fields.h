#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/geometry.h"
#include "core/settings/learning_mode.h"
#include "core/settings/settings.h"

/// Each setting, described once for validation, flags, JSON and the window's controls.
namespace bochner {

struct Field {
  std::string_view key;  ///< The flag's long name, and the name in JSON and in messages.
  std::string_view label;
  std::string_view help;

  /// "ℓ", if the label ends in a symbol; otherwise the key.
  std::string_view symbol() const;
};

struct NumberField : Field {
  enum class Kind { Whole, Real };
  enum class Spacing { Linear, Logarithmic };

  Kind kind = Kind::Real;
  Interval allowed;
  Interval usual;  ///< What a slider covers.
  Spacing spacing = Spacing::Linear;
  bool mayBeAuto = false;

  std::optional<double> (*read)(const NumberField& self, const Settings& settings) = nullptr;
  void (*write)(const NumberField& self, Settings& settings, std::optional<double> value) = nullptr;

  /// Absent for auto, and for a parameter that the kernel lacks.
  std::optional<double> get(const Settings& settings) const { return read(*this, settings); }

  /// The value is not checked.
  void set(Settings& settings, std::optional<double> value) const { write(*this, settings, value); }

  /// A message with the setting, the value and the range, if the value is not allowed.
  std::optional<std::string> objection(double value) const;

  /// A number or "auto". Throws SettingsError unless it is allowed.
  std::optional<double> parse(std::string_view text) const;
};

struct ChoiceField : Field {
  /// Empty where the choices depend on the data.
  std::vector<std::string> (*choices)() = nullptr;

  std::optional<std::string> (*get)(const Settings& settings) = nullptr;

  /// Throws SettingsError, listing the choices, if `text` is none of them.
  void (*set)(Settings& settings, std::string_view text) = nullptr;

  /// Leaves the choice to the data. It is null where that cannot be done.
  void (*reset)(Settings& settings) = nullptr;
};

namespace fields {

extern const NumberField kPoints;
extern const NumberField kNoise;
extern const NumberField kTestFraction;
extern const NumberField kSplitSeed;
extern const NumberField kLengthScale;
extern const NumberField kDraws;
extern const NumberField kSeed;
extern const NumberField kLambda;
extern const NumberField kCost;
extern const NumberField kEpsilon;
extern const NumberField kThreshold;
extern const NumberField kExactRows;
extern const NumberField kThreads;

extern const NumberField kComponents;
extern const NumberField kClusters;
extern const NumberField kLabelledFraction;
extern const NumberField kSmoothness;

extern const ChoiceField kTask;
extern const ChoiceField kPositive;
extern const ChoiceField kSplit;
extern const ChoiceField kOrderBy;
extern const ChoiceField kScaling;
extern const ChoiceField kInputScales;
extern const ChoiceField kKernel;
extern const ChoiceField kMethods;
extern const ChoiceField kSolver;
extern const ChoiceField kMetric;

/// Another way to give λ, which is the square of the second over the first. They are not kept.
constexpr NumberField kSignal{{"signal-sd", "Signal SD",
                               "How far the function strays from its mean, before any data is "
                               "seen. λ is (noise SD / signal SD)²."},
                              NumberField::Kind::Real,
                              {1e-30, 1e30},
                              {}};
constexpr NumberField kNoiseDeviation{
    {"noise-sd", "Noise SD",
     "How far an observation strays from the function. Only the ratio of the two counts, as the "
     "fit scales both to suit the data."},
    NumberField::Kind::Real,
    {0, 1e30},
    {}};

/// The one setting that is simply on or off.
constexpr Field kProbabilities{"probabilities", "Probabilities",
                               "Calibrate each model on held-out training rows, so that it gives "
                               "each class a probability and predicts the likeliest."};

inline constexpr std::array kNumbers{
    &kPoints, &kNoise, &kTestFraction, &kSplitSeed, &kLengthScale, &kDraws,  &kSeed,
    &kLambda, &kCost,  &kEpsilon,      &kThreshold, &kExactRows,   &kThreads};
/// An ordinary fit reads none of these.
inline constexpr std::array kUnlabelled{&kComponents, &kClusters, &kLabelledFraction, &kSmoothness};
inline constexpr std::array kChoices{&kTask,        &kPositive, &kSplit,   &kOrderBy, &kScaling,
                                     &kInputScales, &kKernel,   &kMethods, &kSolver,  &kMetric};

/// One for each parameter of the kernels in the table. These have no flags or JSON fields of their
/// own, as the kernel's text holds their values.
std::span<const NumberField> kernelParameters();
/// The same, and the length scale, for each term of a sum alone: "2.period".
std::span<const NumberField> termParameters();
const NumberField& ofTerm(std::size_t position, std::string_view key);

bool isKernelParameter(const Field& field);

/// kNumbers, then the kernels' parameters: the numbers that a sweep can vary.
std::vector<const NumberField*> variableNumbers();

/// Those of kUnlabelled that the mode reads.
std::vector<const NumberField*> readOnlyFor(LearningMode mode);
/// kNumbers, then kUnlabelled.
std::vector<const NumberField*> allNumbers();

/// Among variableNumbers() and termParameters(), and among kChoices. Null if there is none with
/// this key.
const NumberField* findNumber(std::string_view key);
const ChoiceField* findChoice(std::string_view key);

}  // namespace fields
}  // namespace bochner
