#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/transform.h"

namespace bochner {

enum class Task { Classification, Regression };
constexpr std::array<std::string_view, 2> kTaskIds{"classification", "regression"};

inline std::string_view idOf(Task task) {
  return kTaskIds.at(static_cast<std::size_t>(task));
}

/// This stands in for a factor of 0. No kernel can tell the two apart, and yet a map can still
/// place the points.
constexpr double kLeastFactor = 1e-20;

/// A factor for each input column of a file, by which the column is multiplied after scaling. This
/// gives each column its own length scale: ℓ divided by its factor.
struct InputScales {
  std::vector<double> factors{};  ///< If this is empty, every factor is 1.
  /// Whether the factors are to be learned from the data when a run is prepared.
  bool toBeLearned = false;
  /// Whether the factors were learned from the training rows' labels. Validation must then learn
  /// them anew in each fold, or its errors would be too good.
  bool wereLearned = false;

  /// Scales that are equal, except that a column which these leave out stays out.
  InputScales equalButForZeros() const {
    InputScales equal{factors};
    for (double& factor : equal.factors) factor = factor > 0 ? 1 : 0;
    return equal;
  }

  bool areEqual() const { return factors.empty() && !toBeLearned; }
  bool operator==(const InputScales&) const = default;
};

/// Which rows are held out: random ones, the latest, or whole groups. Auto goes by the table.
enum class SplitKind { Auto, Random, Last, Groups };
constexpr std::array<std::string_view, 4> kSplitIds{"auto", "random", "last", "groups"};

/// Whether a regression is fitted to its target, or to the logarithm of its target.
enum class TargetScale { None, Log };
constexpr std::array<std::string_view, 2> kTargetScaleIds{"none", "log"};

/// How a data set becomes training and test rows.
struct DataSettings {
  std::optional<Task> task{};  ///< If absent, the task is guessed from the target.
  /// If set, the task is to tell this class from all the rest.
  std::optional<std::string> positive{};
  double testFraction = 0.2;
  std::uint32_t splitSeed = 0;
  const Scaling* scaling = &kStandardScaling;
  InputScales inputScales{};
  SplitKind split = SplitKind::Auto;
  /// For SplitKind::Last, the column by which the rows are sorted to find the last ones. If absent,
  /// it is the table's column of time, or else the file's order is used.
  std::optional<std::string> orderBy{};
  /// For SplitKind::Groups, the column that names each row's group. If absent, it is the table's
  /// column of subjects, or else a group is all the copies of a row.
  std::optional<std::string> groupBy{};
  TargetScale targetScale = TargetScale::None;
  /// Whether each column of dates also gives its place in the day, week, month and year.
  bool calendar = false;

  /// Whether anything about the inputs is learned from the labels, and so must be learned anew in
  /// each fold of validation.
  bool learnsFromLabels() const {
    return scaling == &kLearnedScaling || inputScales.toBeLearned || inputScales.wereLearned;
  }

  bool wantsClasses() const { return task == Task::Classification || positive; }

  bool operator==(const DataSettings&) const = default;
};

}  // namespace bochner
