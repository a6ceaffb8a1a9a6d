#pragma once

#include <string>

#include "core/training/cost.h"

namespace bochner {

/// How near to exact is near enough.
struct Closeness {
  enum class Of { ValidationError, KernelError };

  Of measure = Of::ValidationError;

  /// The RMS kernel error; or how far the validation error may lie above exact ridge's, as a share
  /// of the rows for classes and as a share of exact's RMSE for regression.
  double distance = 0.01;

  bool operator==(const Closeness&) const = default;
};

struct Recommendation {
  const Method* method = nullptr;
  Index draws = 0;
  bool reached = false;  ///< Whether that D is close enough. If not, it is the most that was tried.
  double value = 0;      ///< The measure at that D, as the mean over three seeds.
  double exactValue = 0;  ///< The validation error of exact ridge.
  Index exactRows = 0;    ///< The rows that exact ridge was limited to, or 0 if it took them all.
  Task task = Task::Classification;
  Cost cost{};

  std::string describe(Closeness closeness) const;
};

/// The smallest D, to a tenth, at which the first feature map of the settings is that close.
/// Test rows are never read. Throws SettingsError if the settings have no such map.
Recommendation recommendDraws(const DataSource& source, const Settings& settings,
                              Closeness closeness, const Execution& execution);

}  // namespace bochner
