#pragma once

#include <string>

namespace bochner {

/// A change of one setting or import option that is likely to help.
struct Remedy {
  std::string label;  ///< "Use log scaling".
  std::string key;
  std::string value;  ///< As a flag takes it.

  bool operator==(const Remedy&) const = default;
};

}  // namespace bochner
