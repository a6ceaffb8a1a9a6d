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

/// A factor for each input column of a file, by which its scaled inputs are multiplied. The
/// column's own length scale is then ℓ over its factor.
struct InputScales {
  std::vector<double> factors{};  ///< With none, all are 1.
  bool toBeLearned = false;       ///< Preparing a run then finds the factors.

  bool areEqual() const { return factors.empty() && !toBeLearned; }
  bool operator==(const InputScales&) const = default;
};

enum class SplitKind { Random, Last };
constexpr std::array<std::string_view, 2> kSplitIds{"random", "last"};

/// How a data set becomes training and test rows.
struct DataSettings {
  std::optional<Task> task{};             ///< Absent: found from the target.
  std::optional<std::string> positive{};  ///< This class against the rest.
  double testFraction = 0.2;
  std::uint32_t splitSeed = 0;
  const Scaling* scaling = &kStandardScaling;
  InputScales inputScales{};
  SplitKind split = SplitKind::Random;
  std::optional<std::string>
      orderBy{};  ///< The column that says what is last. Absent: the file's order.

  bool wantsClasses() const { return task == Task::Classification || positive; }

  bool operator==(const DataSettings&) const = default;
};

}  // namespace bochner
