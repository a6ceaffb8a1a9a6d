#pragma once

#include <string>

namespace bochner {

/// A change of one setting or import option that is likely to help.
struct Remedy {
  std::string label;  ///< The words offered to the user, such as "Use log scaling".
  std::string key;    ///< The key of the setting or option to change.
  std::string value;  ///< The new value, written as on the command line.

  bool operator==(const Remedy&) const = default;
};

}  // namespace bochner
