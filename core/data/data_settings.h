#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bochner {

enum class Task { Classification, Regression };
constexpr std::array<std::string_view, 2> kTaskIds{"classification", "regression"};

enum class Scaling {
  Standard,  ///< Mean 0, population standard deviation 1.
  MinMax,    ///< To [0, 1].
  Log,       ///< asinh, then Standard.
  None,      ///< Only centred, which no kernel here can tell, so that floats keep their digits.
};
constexpr std::array<std::string_view, 4> kScalingIds{"standard", "minmax", "log", "none"};

inline std::string_view idOf(Task task) {
  return kTaskIds.at(static_cast<std::size_t>(task));
}

inline std::string_view idOf(Scaling scaling) {
  return kScalingIds.at(static_cast<std::size_t>(scaling));
}

/// How a data set becomes training and test rows.
struct DataSettings {
  std::optional<Task> task{};             ///< Absent: found from the target.
  std::optional<std::string> positive{};  ///< This class against the rest.
  double testFraction = 0.2;
  std::uint32_t splitSeed = 0;
  Scaling scaling = Scaling::Standard;

  bool wantsClasses() const { return task == Task::Classification || positive; }

  bool operator==(const DataSettings&) const = default;
};

}  // namespace bochner
