#pragma once

#include <string>
#include <string_view>

#include "core/analyses/doubts.h"
#include "core/base/message.h"
#include "core/platform/shell.h"

namespace bochner {

/// A message as the command line words it, in its errors, warnings and JSON: each setting that it
/// points at is named by its flag.
inline std::string withFlags(const Message& message) {
  return message.naming([](std::string_view key) { return " (--" + std::string(key) + ")"; });
}

/// A doubt as the command line words it: its cause, and then the flag or subcommand to try.
inline std::string withFlags(const Doubt& doubt) {
  if (doubt.remedy)
    return doubt.text + " Try --" + doubt.remedy->key + " " +
           platform::quotedForShell(doubt.remedy->value) + ".";
  return doubt.text + (doubt.kind == Doubt::Kind::NoBetterThanConstant ? " Try bochner tune." : "");
}

}  // namespace bochner
