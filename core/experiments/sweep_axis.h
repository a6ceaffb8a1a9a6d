#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/settings/fields.h"

namespace bochner {

/// The values that one setting takes in a sweep: numbers, or choices.
struct SweepAxis {
  const NumberField* numberField = nullptr;
  std::vector<std::optional<double>> numbers{};  ///< Absent: auto.
  const ChoiceField* choiceField = nullptr;
  std::vector<std::string> choices{};

  /// `KEY=a,b,c` or `KEY=low:high:count`. Throws SettingsError, naming the fault.
  static SweepAxis parse(std::string_view text);

  /// From one end to the other, to that many significant digits; whole numbers are not repeated.
  static SweepAxis over(const NumberField& field, Interval range, Index count,
                        NumberField::Spacing spacing, int digits);

  const Field& field() const;
  Index size() const { return std::ssize(numbers) + std::ssize(choices); }
  std::string label(Index position) const;
  void apply(Settings& settings, Index position) const;

  bool operator==(const SweepAxis&) const = default;
};

/// A setting to sweep, with as much as the user has said about its values.
struct AxisChoice {
  const NumberField* numberField = nullptr;
  const ChoiceField* choiceField = nullptr;
  std::optional<Interval> range{};
  Index steps = 12;

  /// Fills in what is missing: a range around ℓ `automatic`, or every choice that there is.
  SweepAxis resolve(const Settings& settings, double automatic) const;

  bool operator==(const AxisChoice&) const = default;
};

}  // namespace bochner
