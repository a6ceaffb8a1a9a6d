#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/data/transform.h"

namespace bochner {

enum class Task { Classification, Regression };
constexpr std::array<std::string_view, 2> kTaskIds{"classification", "regression"};

inline std::string_view idOf(Task task) {
  return kTaskIds.at(static_cast<std::size_t>(task));
}

/// How a data set becomes training and test rows.
struct DataSettings {
  std::optional<Task> task{};             ///< Absent: found from the target.
  std::optional<std::string> positive{};  ///< This class against the rest.
  double testFraction = 0.2;
  std::uint32_t splitSeed = 0;
  const Scaling* scaling = &kStandardScaling;

  bool wantsClasses() const { return task == Task::Classification || positive; }

  bool operator==(const DataSettings&) const = default;
};

}  // namespace bochner
