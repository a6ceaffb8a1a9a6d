#pragma once

#include <string>

#include "core/analyses/fits.h"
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
  bool reached = false;  ///< Otherwise `draws` is the most that was tried.
  double value = 0;      ///< At that D, over three seeds.
  double exactValue = 0;
  Index exactRows = 0;  ///< If exact ridge was validated on a sample, its size.
  Task task = Task::Classification;
  Cost cost{};

  std::string describe(Closeness closeness) const;
};

/// The smallest D, to a tenth, at which the first feature map of the settings is that close.
/// Test rows are never read. Throws SettingsError if the settings have no such map.
Recommendation recommendDraws(const DataSource& source, const Settings& settings,
                              Closeness closeness, const Execution& execution);

}  // namespace bochner
