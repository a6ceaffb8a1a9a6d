#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/settings/fields.h"

namespace bochner {

/// The values that one setting takes in a sweep: numbers, or choices.
struct SweepAxis {
  struct Numbers {
    const NumberField* field = nullptr;
    std::vector<std::optional<double>> values{};  ///< An absent value is auto.

    bool operator==(const Numbers&) const = default;
  };
  struct Choices {
    const ChoiceField* field = nullptr;
    std::vector<std::string> values{};

    bool operator==(const Choices&) const = default;
  };

  std::variant<Numbers, Choices> taken;

  /// Reads `KEY=a,b,c` or `KEY=low:high:count`. Throws SettingsError, naming the fault.
  static SweepAxis parse(std::string_view text);

  /// Steps from one end of the range to the other, rounded to that many significant digits. Whole
  /// numbers are not repeated.
  static SweepAxis over(const NumberField& field, Interval range, Index count,
                        NumberField::Spacing spacing, int digits);

  const Field& field() const;
  bool varies(const Field& other) const { return &field() == &other; }
  /// Null on an axis of choices.
  const NumberField* numberField() const;
  /// Each is empty on an axis of the other kind.
  std::span<const std::optional<double>> numbers() const;
  std::span<const std::string> choices() const;

  Index size() const { return std::ssize(numbers()) + std::ssize(choices()); }
  std::string label(Index position) const;
  void apply(Settings& settings, Index position) const;
  /// The axis with only the value at that position.
  SweepAxis only(Index position) const;

  bool operator==(const SweepAxis&) const = default;
};

/// A setting to sweep, with as much as the user has said about its values.
struct AxisChoice {
  std::variant<const NumberField*, const ChoiceField*> setting;
  std::optional<Interval> range{};
  Index steps = 12;

  const Field& field() const;
  /// Null if the setting is a choice.
  const NumberField* numberField() const;

  /// Fills in what is missing: a range around ℓ `automatic`, or every choice that there is.
  SweepAxis resolve(const Settings& settings, double automatic) const;

  bool operator==(const AxisChoice&) const = default;
};

/// The settings with a standard value in place of each one that the plan varies. A sweep does not
/// depend on those, so it stays current when one of its cells is chosen.
Settings withoutVaried(Settings settings, const std::vector<AxisChoice>& plan);

/// Five values of a setting around `present`, far enough apart for their fits to differ visibly.
AxisChoice fiveValuesAround(const NumberField& field, double present);

/// The axis with its range centred on `centre` and made `factor` times as long, in the spacing of
/// its setting. The range stays within what the setting allows.
AxisChoice rescaled(AxisChoice axis, Interval range, double centre, double factor);

}  // namespace bochner
