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

/// A factor for each input column of a file, by which the column is multiplied after scaling. This
/// gives each column its own length scale: ℓ divided by its factor.
struct InputScales {
  std::vector<double> factors{};  ///< If this is empty, every factor is 1.
  /// Whether the factors are to be learned from the data when a run is prepared.
  bool toBeLearned = false;
  /// Whether the factors were learned from the training rows' labels. Validation must then learn
  /// them anew in each fold, or its errors would be too good.
  bool wereLearned = false;

  bool areEqual() const { return factors.empty() && !toBeLearned; }
  bool operator==(const InputScales&) const = default;
};

/// Whether the test rows are chosen at random, or are the last rows, as for a time series.
enum class SplitKind { Random, Last };
constexpr std::array<std::string_view, 2> kSplitIds{"random", "last"};

/// How a data set becomes training and test rows.
struct DataSettings {
  std::optional<Task> task{};  ///< If absent, the task is guessed from the target.
  /// If set, the task is to tell this class from all the rest.
  std::optional<std::string> positive{};
  double testFraction = 0.2;
  std::uint32_t splitSeed = 0;
  const Scaling* scaling = &kStandardScaling;
  InputScales inputScales{};
  SplitKind split = SplitKind::Random;
  /// For SplitKind::Last, the column by which the rows are sorted to find the last ones. If absent,
  /// the file's order is used.
  std::optional<std::string> orderBy{};

  bool wantsClasses() const { return task == Task::Classification || positive; }

  bool operator==(const DataSettings&) const = default;
};

}  // namespace bochner
