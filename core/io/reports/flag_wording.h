#pragma once

#include <string>
#include <string_view>

#include "core/base/message.h"

namespace bochner {

/// A message as the command line words it, in its errors, warnings and JSON: each setting that it
/// points at is named by its flag.
inline std::string withFlags(const Message& message) {
  return message.naming([](std::string_view key) { return " (--" + std::string(key) + ")"; });
}

}  // namespace bochner
