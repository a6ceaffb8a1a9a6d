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

  /// The setting's value. It is absent for auto, and for a parameter that the kernel lacks.
  std::optional<double> get(const Settings& settings) const { return read(*this, settings); }

  /// Sets the value without checking it.
  void set(Settings& settings, std::optional<double> value) const { write(*this, settings, value); }

  /// A message with the setting, the value and the range, if the value is not allowed.
  std::optional<std::string> objection(double value) const;

  /// Reads a number or "auto". Throws SettingsError unless the value is allowed.
  std::optional<double> parse(std::string_view text) const;
};

struct ChoiceField : Field {
  /// Lists the choices. The list is empty where they depend on the data.
  std::vector<std::string> (*choices)() = nullptr;

  std::optional<std::string> (*get)(const Settings& settings) = nullptr;

  /// Throws SettingsError, listing the choices, if `text` is none of them.
  void (*set)(Settings& settings, std::string_view text) = nullptr;

  /// Leaves the choice to the data. It is null where that cannot be done.
  void (*reset)(Settings& settings) = nullptr;
};

/// A setting that is on or off.
struct SwitchField : Field {
  bool (*get)(const Settings& settings) = nullptr;
  void (*set)(Settings& settings, bool on) = nullptr;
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
extern const NumberField kSteps;
extern const NumberField kStepSize;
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
extern const ChoiceField kGroupBy;
extern const ChoiceField kTargetScale;
extern const ChoiceField kScaling;
extern const ChoiceField kInputScales;
extern const ChoiceField kKernel;
extern const ChoiceField kMethods;
extern const ChoiceField kLoss;
extern const ChoiceField kSolver;
extern const ChoiceField kMetric;

extern const SwitchField kProbabilities;
extern const SwitchField kLearnedScales;
extern const SwitchField kCalendar;
extern const SwitchField kTrainFeatures;

/// These two are another way to give λ, which is (noise SD / signal SD)². Only λ is kept.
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

inline constexpr std::array kNumbers{&kPoints,      &kNoise,     &kTestFraction, &kSplitSeed,
                                     &kLengthScale, &kDraws,     &kSeed,         &kLambda,
                                     &kSteps,       &kStepSize,  &kCost,         &kEpsilon,
                                     &kThreshold,   &kExactRows, &kThreads};
/// The numbers for learning with few labels or none. An ordinary fit does not read them.
inline constexpr std::array kUnlabelled{&kComponents, &kClusters, &kLabelledFraction, &kSmoothness};
inline constexpr std::array kChoices{&kTask,        &kPositive, &kSplit,       &kOrderBy, &kGroupBy,
                                     &kTargetScale, &kScaling,  &kInputScales, &kKernel,  &kMethods,
                                     &kLoss,        &kSolver,   &kMetric};
inline constexpr std::array kSwitches{&kProbabilities, &kLearnedScales, &kCalendar,
                                      &kTrainFeatures};

/// A field for each parameter of the kernels in the table. These have no flags or JSON fields of
/// their own, as the kernel's text holds their values.
std::span<const NumberField> kernelParameters();
/// A field for each parameter and the length scale of each term of a sum, such as "2.period".
std::span<const NumberField> termParameters();
const NumberField& ofTerm(std::size_t position, std::string_view key);

bool isKernelParameter(const Field& field);

/// The numbers that a sweep can vary: kNumbers, and then the kernels' parameters.
std::vector<const NumberField*> variableNumbers();

/// The fields of kUnlabelled that this way of learning reads.
std::vector<const NumberField*> numbersOfMode(LearningMode mode);
/// kNumbers, then kUnlabelled.
std::vector<const NumberField*> allNumbers();

/// Each gives the field of its type with this key, or null. Numbers are looked for among
/// variableNumbers() and termParameters().
const NumberField* findNumber(std::string_view key);
const ChoiceField* findChoice(std::string_view key);
const SwitchField* findSwitch(std::string_view key);

}  // namespace fields
}  // namespace bochner
